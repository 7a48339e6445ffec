// Resolves the FILE operands of `sign` and `verify`.
import { statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { findNameError } from '../files/index.ts';
import { type Arguments, getFileOperands, rejectConflictingOptions } from './command.ts';
import { createDirectoryError, createValueError, UsageError, withFileContext } from './errors.ts';
import { getFileId, getFileStats, isStandardStream, STANDARD_INPUT } from './paths.ts';
import { redactSecret } from './secrets.ts';
import { printDiagnostic } from './terminal.ts';

export interface SignedFile {
  path: string;
  signaturePath: string;
  /** The name that the signature covers. */
  name: string | undefined;
}

/** Matches standard input and the paths of a shell's process substitution, which name no file. */
const DESCRIPTOR_PATH = /^(-|\/dev\/stdin|\/(dev|proc\/self)\/fd\/\d+)$/;

/**
 * Returns the value of `option`, which is signed as UTF-8, after validating it with `findError`.
 */
export function getTextOption(
  { options }: Arguments,
  option: string,
  findError: typeof findNameError,
) {
  const text = options.get(option);
  if (text === undefined) return undefined;
  // Node decodes each invalid byte sequence of an argument as U+FFFD.
  const error = text.includes('\ufffd')
    ? 'must be UTF-8; received an invalid byte sequence or U+FFFD'
    : findError(text);
  if (error) throw new UsageError(`--${option} ${error}`);
  return text;
}

/**
 * Identifies the directory entry of `path`. A symbolic link is distinct from its target, so that a
 * link from one operand's signature to another operand does not cause the target operand to be
 * skipped.
 */
function getEntryId(path: string): string {
  const directoryStats = getFileStats(`${dirname(path)}/.`, STANDARD_INPUT);
  return directoryStats ? `${getFileId(directoryStats)}/${basename(path)}` : path;
}

/** Filters out each of `paths` that is the signature file of another, unskipped path. */
function skipSignatureFiles(paths: string[]): string[] {
  const pathsBySignature = new Map(paths.map((path) => [getEntryId(`${path}.sig`), path]));
  const findSignedPath = (path: string): string | undefined => {
    const signedPath = pathsBySignature.get(getEntryId(path));
    // If `signedPath` is itself skipped, nothing uses `path` as a signature.
    return signedPath && !findSignedPath(signedPath) ? signedPath : undefined;
  };
  return paths.filter((path) => {
    const signedPath = findSignedPath(path);
    if (signedPath) {
      printDiagnostic(
        `${redactSecret(path)}: skipped, because it is the signature of ${redactSecret(signedPath)}`,
      );
    }
    return !signedPath;
  });
}

/** `signatureOption` is the option that overrides the signature's path for a single FILE. */
export function getSignedFiles(args: Arguments, signatureOption: string): SignedFile[] {
  const paths = getFileOperands(args);
  for (const option of [signatureOption, 'name']) {
    if (args.options.has(option) && paths.length > 1) {
      throw new UsageError(`--${option} requires exactly one FILE; received ${paths.length}`);
    }
  }
  const signaturePath = args.options.get(signatureOption);
  if (!signaturePath && paths.some((path) => isStandardStream(path, STANDARD_INPUT))) {
    throw new UsageError(`--${signatureOption} is required when FILE is standard input`);
  }
  const name = getTextOption(args, 'name', findNameError);
  return skipSignatureFiles(paths).map((path) => ({
    path,
    signaturePath: signaturePath ?? `${path}.sig`,
    name: name ?? (DESCRIPTOR_PATH.test(path) ? undefined : basename(path)),
  }));
}

/** Returns the `SignedFile` for `--manifest`. Rejects `signatureOption` and `--raw`. */
export function getManifestOption(args: Arguments, signatureOption: string): SignedFile {
  for (const option of [signatureOption, 'raw']) rejectConflictingOptions(args, 'manifest', option);
  const path = getTextOption(args, 'manifest', () => undefined)!;
  if (DESCRIPTOR_PATH.test(path) || path.endsWith('/')) {
    throw createValueError('--manifest', 'the path of a regular file', path);
  }
  const name = getTextOption(args, 'name', findNameError) ?? basename(path);
  return { path, signaturePath: `${path}.sig`, name };
}

/** Throws if the operand `path` is absent or a directory. */
export function checkFileOperand(path: string): Promise<void> {
  return withFileContext(path, () => {
    if (isStandardStream(path, STANDARD_INPUT) || !statSync(path).isDirectory()) return;
    throw createDirectoryError(' (for a directory, pass --manifest PATH)');
  });
}
