// Implements `verify --manifest`: verifies a manifest's signature, then each listed file's digest.
import { withFileContext } from './errors.ts';
import { combineStatuses, EXIT_SUCCESS } from './exit-status.ts';
import { readBoundedFile } from './input.ts';
import type { LoadedKey } from './keys.ts';
import {
  checkManifestSize,
  type ManifestEntry,
  MAX_MANIFEST_BYTES,
  parseManifest,
} from './manifest-format.ts';
import { TreeHasher } from './manifest-hasher.ts';
import {
  getDisplayPath,
  getEnclosingPaths,
  isManifestFile,
  listFiles,
  resolveOperands,
  toNfc,
  type Tree,
} from './manifest-tree.ts';
import { redactSecret } from './secrets.ts';
import { createErrorResult, createInvalidResult, type FileResult } from './verify-result.ts';
import { readSignatureFile, verifySource } from './verify-signature.ts';

const MISMATCH_DESCRIPTIONS = {
  FILE_CHANGED: 'CHANGED: its SHA-512 differs from the manifest',
  FILE_MISSING: 'MISSING: no such file',
  FILE_UNLISTED: 'UNLISTED: it is not in the manifest',
};

const createMismatchResult = (file: string, reason: keyof typeof MISMATCH_DESCRIPTIONS) =>
  createInvalidResult(file, reason, MISMATCH_DESCRIPTIONS[reason]);

/**
 * Whether each segment of `path` is unchanged from `listedPath`, or is its NFC or NFD form. The
 * paths are equal in NFC, but NFC equality also accepts a rename from "K" to U+212A KELVIN SIGN.
 */
function isNormalizationOf(listedPath: string, path: string): boolean {
  const listedNames = listedPath.split('/');
  return path
    .split('/')
    .every((name, i) => [listedNames[i], toNfc(name), name.normalize('NFD')].includes(name));
}

/** Assigns each of `paths` to at most one entry. An exact match takes precedence. */
function matchEntries(entries: ManifestEntry[], paths: string[]) {
  const unlistedPaths = new Set(paths);
  const exactEntries = new Set(entries.filter(({ path }) => unlistedPaths.delete(path)));
  const pathsByNfc = Map.groupBy(unlistedPaths, toNfc);
  const findPath = (entry: ManifestEntry) =>
    exactEntries.has(entry)
      ? entry.path
      : pathsByNfc
          .get(toNfc(entry.path))
          ?.find((path) => isNormalizationOf(entry.path, path) && unlistedPaths.delete(path));
  return { matches: entries.map((entry) => ({ entry, path: findPath(entry) })), unlistedPaths };
}

function checkFile(tree: Tree, hasher: TreeHasher, path: string, digest: string): FileResult {
  const file = getDisplayPath(tree, path);
  try {
    if (hasher.hashFile(path).digest !== digest) return createMismatchResult(file, 'FILE_CHANGED');
    return { status: EXIT_SUCCESS, lines: [], json: { file, valid: true } };
  } catch (error) {
    return createErrorResult(file, error);
  }
}

/** Checks the files of `operands` or, if there is no operand, all of `entries`. */
function checkTree(tree: Tree, entries: ManifestEntry[], operands: string[]): FileResult[] {
  const operandsByPath = resolveOperands(tree, operands);
  const hasOperands = operands.length > 0;
  const { files, absentPaths } = listFiles(
    tree,
    hasOperands ? [...operandsByPath.keys()] : entries.map(({ path }) => toNfc(path)),
  );
  const failedFiles = files.filter(({ error }) => error);
  const failedPaths = new Set(failedFiles.map(({ path }) => toNfc(path)));
  // A path at or below one of `failedPaths` already has an error, so it is not `FILE_MISSING`.
  const hasFailed = (path: string) =>
    failedPaths.size > 0 && getEnclosingPaths(path).some((parent) => failedPaths.has(parent));
  const selectedEntries = entries.filter(({ path }) => {
    if (!hasOperands) return true;
    const operandPaths = getEnclosingPaths(path).filter((parent) => operandsByPath.has(parent));
    // A missing operand that has manifest entries is reported once for each entry instead.
    for (const operandPath of operandPaths) absentPaths.delete(operandPath);
    return operandPaths.length > 0;
  });
  const { matches, unlistedPaths } = matchEntries(
    selectedEntries,
    files.filter(({ error }) => !error).map(({ path }) => path),
  );

  const results = failedFiles.map(({ path, error }) =>
    createErrorResult(getDisplayPath(tree, path), error),
  );
  using hasher = new TreeHasher(tree, matches.filter(({ path }) => path).length);
  for (const { entry, path } of matches) {
    if (path) results.push(checkFile(tree, hasher, path, entry.digest));
    else if (!hasFailed(entry.path)) {
      results.push(createMismatchResult(getDisplayPath(tree, entry.path), 'FILE_MISSING'));
    }
  }
  if (!hasOperands) return results;
  for (const path of absentPaths) {
    if (hasFailed(path)) continue;
    results.push(createMismatchResult(redactSecret(operandsByPath.get(path)!), 'FILE_MISSING'));
  }
  for (const path of unlistedPaths) {
    if (isManifestFile(tree, path)) continue;
    results.push(createMismatchResult(getDisplayPath(tree, path), 'FILE_UNLISTED'));
  }
  if (results.length === 0) throw new Error('the operands contain no file to check');
  return results;
}

/** Returns the manifest's result, which is valid only if all of `fileResults` are valid. */
function summarizeResults(
  signatureResult: FileResult,
  fileResults: FileResult[],
  scopeNote: string,
): FileResult {
  const status = combineStatuses(fileResults.map((result) => result.status));
  const { lines, json } = signatureResult;
  if (status === EXIT_SUCCESS) {
    return { status, lines: [...lines, `  files: ${fileResults.length}${scopeNote}`], json };
  }
  const failureCount = fileResults.filter((result) => result.status !== EXIT_SUCCESS).length;
  const description = `FAILED: ${failureCount} of ${fileResults.length} files`;
  return { ...createInvalidResult(json.file, 'FILES_FAILED', description), status };
}

/** Resolves to the result for each checked file, and then the result for the manifest. */
export async function verifyManifest(
  tree: Tree,
  operands: string[],
  trustedKeys: LoadedKey[],
): Promise<FileResult[]> {
  const { manifest } = tree;
  // The file is read once, so that the bytes that are parsed are the bytes that were verified.
  const content = await readBoundedFile(manifest.path, MAX_MANIFEST_BYTES, (bytes) => {
    checkManifestSize(bytes.length);
    return bytes.slice();
  });
  const signature = await readSignatureFile(manifest.signaturePath, trustedKeys);
  const result = await verifySource(manifest, { source: [content], signature }, trustedKeys);
  if (result.status !== EXIT_SUCCESS) return [result];
  return withFileContext(manifest.path, () => {
    const entries = parseManifest(content);
    const fileResults = checkTree(tree, entries, operands);
    const scopeNote =
      operands.length > 0
        ? ` of ${entries.length} listed`
        : ' listed; pass the directory as an operand to detect added files';
    return [...fileResults, summarizeResults(result, fileResults, scopeNote)];
  });
}
