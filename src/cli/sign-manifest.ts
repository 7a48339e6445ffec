// Implements `sign --manifest`: hashes a directory tree, and writes its manifest and the manifest's
// signature.
import { timingSafeEqual } from 'node:crypto';
import { signFile, type SignFileOptions } from '../entries/files.ts';
import type { SecretKey } from '../entries/index.ts';
import { keyId } from '../entries/jose.ts';
import { describeError, FileError, withFileContext } from './errors.ts';
import { EXIT_ERROR, EXIT_SUCCESS } from './exit-status.ts';
import { readBoundedFile } from './input.ts';
import { getSourcePaths, type KeySource, readSecretKey } from './keys.ts';
import {
  checkFileCount,
  checkManifestSize,
  formatManifestLine,
  MAX_MANIFEST_BYTES,
  parseManifest,
} from './manifest-format.ts';
import { type HashedFile, TreeHasher } from './manifest-hasher.ts';
import {
  getDisplayPath,
  isManifestFile,
  listFiles,
  resolveOperands,
  type Tree,
} from './manifest-tree.ts';
import { writeOutputs } from './output.ts';
import { createOverwriteCheck, tryIdentifyFile } from './overwrite.ts';
import { getFileId, getFileStats, pathExists, STANDARD_INPUT } from './paths.ts';
import { printDiagnostic, printLines } from './terminal.ts';

/** The size limit for key file detection: several times the size of the largest secret key file. */
const MAX_SECRET_KEY_FILE_BYTES = 8192;
const PLACEHOLDER_DIGEST = '0'.repeat(128);

interface ManifestOptions extends Pick<SignFileOptions, 'hash' | 'comment'> {
  force: boolean;
}

/**
 * Returns the tree paths that `operands` select, and an error for each path that cannot be listed.
 */
function selectFiles(tree: Tree, operands: string[]) {
  const operandsByPath = resolveOperands(tree, operands);
  const { files, absentPaths } = listFiles(tree, [...operandsByPath.keys()]);
  const errors = files.flatMap(({ path, error }) =>
    error ? [new FileError(getDisplayPath(tree, path), error)] : [],
  );
  for (const path of errors.length === 0 ? absentPaths : []) {
    errors.push(new FileError(operandsByPath.get(path)!, 'no such file or directory'));
  }
  const paths = files.map(({ path }) => path).filter((path) => !isManifestFile(tree, path));
  return { paths, errors };
}

function checkLimits(paths: string[]): void {
  if (paths.length === 0) throw new Error('the operands contain no file to list');
  checkFileCount(paths.length);
  let byteCount = 0;
  for (const path of paths) {
    byteCount += Buffer.byteLength(formatManifestLine({ path, digest: PLACEHOLDER_DIGEST }));
    checkManifestSize(byteCount);
  }
}

/**
 * Throws if `manifest.path` exists and is not a manifest, even with `force`: the shell expands
 * `--manifest dist/*` so that `manifest.path` is a release file.
 */
async function checkManifestOverwrite({ manifest }: Tree, force: boolean): Promise<void> {
  if (!getFileStats(manifest.path, STANDARD_INPUT)?.size) return;
  await readBoundedFile(manifest.path, MAX_MANIFEST_BYTES, (bytes) => {
    try {
      parseManifest(bytes);
    } catch (cause) {
      const reason = 'exists and is not a manifest, so --manifest never replaces it';
      throw new Error(`${reason} (${describeError(cause)})`, { cause });
    }
    if (force || getFileStats(manifest.signaturePath, STANDARD_INPUT)?.size) return;
    throw new Error('is a manifest without a signature; pass --force to replace it');
  });
}

function compareAndWipe(first: Uint8Array, second: Uint8Array): boolean {
  const isEqual = first.length === second.length && timingSafeEqual(first, second);
  first.fill(0);
  second.fill(0);
  return isEqual;
}

/** Returns a predicate that matches the file of `source` and any other key file of `key`. */
async function createSigningKeyDetector(source: KeySource, key: SecretKey) {
  const { publicKey } = key;
  const kid = await keyId(publicKey);
  const { pub } = publicKey.toJwk();
  const sourceIds = getSourcePaths([source])
    .flatMap((path) => getFileStats(path, STANDARD_INPUT) ?? [])
    .map(getFileId);
  return ({ stats, lastChunk }: HashedFile): boolean => {
    if (sourceIds.includes(getFileId(stats))) return true;
    const file = stats.size <= MAX_SECRET_KEY_FILE_BYTES ? tryIdentifyFile(lastChunk) : undefined;
    if (file?.kind === 'pkcs8') return compareAndWipe(file.bytes, key.toBytes());
    if (file?.kind === 'secret') return file.jwk.pub === pub;
    return file?.kind === 'protected' && file.kid === kid;
  };
}

function createManifest(tree: Tree, paths: string[], isSigningKey: (file: HashedFile) => boolean) {
  using hasher = new TreeHasher(tree, paths.length);
  const lines = paths.map((path) => {
    try {
      const file = hasher.hashFile(path);
      if (!isSigningKey(file)) return formatManifestLine({ path, digest: file.digest });
      throw new Error('is the signing key, which must not be published; move it out of the tree');
    } catch (error) {
      throw new FileError(getDisplayPath(tree, path), error);
    }
  });
  return Buffer.from(lines.join(''));
}

/** Writes the manifest of `operands` and its signature, or neither. Resolves to the exit status. */
export async function signManifest(
  tree: Tree,
  operands: string[],
  keySource: KeySource,
  { force, ...signOptions }: ManifestOptions,
): Promise<number> {
  const { path, signaturePath, name } = tree.manifest;
  const { paths, errors } = await withFileContext(path, () => selectFiles(tree, operands));
  for (const error of errors) printDiagnostic(describeError(error));
  if (errors.length > 0) return EXIT_ERROR;
  await withFileContext(path, () => checkLimits(paths));

  using key = await readSecretKey(keySource);
  const checkSignatureOverwrite = createOverwriteCheck({
    inputPaths: getSourcePaths([keySource]),
    kid: await keyId(key.publicKey),
    force,
  });
  const checkOverwrite = async () => {
    await checkManifestOverwrite(tree, force);
    await checkSignatureOverwrite(signaturePath);
  };
  await checkOverwrite();
  const content = createManifest(tree, paths, await createSigningKeyDetector(keySource, key));
  const signature = await signFile(key, [content], { ...signOptions, name });
  // The outputs may have changed while the tree was read.
  const overwrite = force || pathExists(path) || pathExists(signaturePath);
  await checkOverwrite();
  const outputs = [
    { path, content },
    { path: signaturePath, content: signature },
  ];
  await writeOutputs(outputs, { overwrite });
  printLines(`${path}: written`, `  files: ${paths.length}`, `${signaturePath}: written`);
  return EXIT_SUCCESS;
}
