// Converts the result of `verify` for one file to an exit status, text or JSON.
import type { VerifiedFile } from '../entries/files.ts';
import { keyId } from '../entries/jose.ts';
import { quoteName } from '../files/signature-file.ts';
import { addFileContext, describeError, getErrorCode } from './errors.ts';
import { EXIT_ERROR, EXIT_INVALID, EXIT_SUCCESS } from './exit-status.ts';
import type { LoadedKey } from './keys.ts';
import { redactSecret } from './secrets.ts';
import type { SignedFile } from './signed-files.ts';

export interface FileResult {
  status: number;
  lines: string[];
  /** A message for standard error, which is printed in both formats. */
  diagnostic?: string;
  json: {
    file: string;
    valid: boolean;
    kid?: string;
    name?: string | undefined;
    comment?: string | undefined;
    reason?: string;
  };
}

export async function createValidResult(
  file: SignedFile,
  { key, name: signedName, comment }: VerifiedFile,
  trustedKeys: LoadedKey[],
): Promise<FileResult> {
  const kid = await keyId(key);
  const { sourceName, isFromSet } = trustedKeys.find((loaded) => loaded.key === key)!;
  // If the input has no name to compare, the signed name is reported instead.
  const name = file.name === undefined ? signedName : undefined;
  const lines = [`${file.path}: valid`];
  // Scripts rely on one line per file when there is a single key and no comment.
  if (trustedKeys.length > 1 || isFromSet || comment || process.stdout.isTTY) {
    lines.push(`  key: ${kid} (${sourceName})`);
    if (name) lines.push(`  name: ${name}`);
    if (comment) lines.push(`  comment: ${comment}`);
  }
  return {
    status: EXIT_SUCCESS,
    lines,
    ...(name && {
      diagnostic: `${file.path}: the signed name is ${quoteName(name)}; pass --name to compare it`,
    }),
    json: { file: file.path, valid: true, kid, name, comment },
  };
}

export function createInvalidResult(file: string, reason: string, description: string): FileResult {
  const lines = [`${file}: ${description}`];
  return { status: EXIT_INVALID, lines, json: { file, valid: false, reason } };
}

/**
 * Returns the result for the file `path`, which could not be checked. `hint` is appended to the
 * message of `error`.
 */
export function createErrorResult(path: string, error: unknown, hint = ''): FileResult {
  const diagnostic = describeError(addFileContext(path, error)) + hint;
  const json = { file: redactSecret(path), valid: false, reason: getErrorCode(error) };
  return { status: EXIT_ERROR, lines: [], diagnostic, json };
}
