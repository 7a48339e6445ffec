import { getSystemErrorMap } from 'node:util';
import { type ErrorCode, HeadsignError } from '../entries/index.ts';
import { redactSecret } from './secrets.ts';

/** The command line is invalid. `main` appends a reference to `--help`. */
export class UsageError extends Error {}

/** Returns the usage error "`name` must be `expected`; received `value`". */
export const createValueError = (name: string, expected: string, value: string) =>
  new UsageError(`${name} must be ${expected}; received ${redactSecret(value)}`);

/** An error whose message starts with the path of its file. */
export class FileError extends Error {
  constructor(path: string, cause: unknown) {
    super(`${redactSecret(path)}: ${describeError(cause)}`, { cause });
  }
}

export const createDirectoryError = (hint = '') =>
  Object.assign(new Error(`is a directory; expected a file${hint}`), { code: 'EISDIR' });

/**
 * Returns the message of `error`. For a system error, it omits the system call and the path,
 * because the path may be a secret.
 */
export function describeError(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const { errno, code, permission } = error as NodeJS.ErrnoException & { permission?: string };
  if (code === 'ERR_ACCESS_DENIED' && permission) {
    const flag = permission === 'FileSystemRead' ? '--allow-fs-read' : '--allow-fs-write';
    return `access denied by node --permission; grant ${flag} for the directory`;
  }
  return (errno === undefined ? undefined : getSystemErrorMap().get(errno)?.[1]) ?? error.message;
}

/** Returns the `code` of `error` or of a `FileError`'s cause, by default `INVALID_ARGUMENT`. */
export function getErrorCode(error: unknown): string {
  const { code } = (error instanceof FileError ? error.cause : error) as { code?: unknown };
  return typeof code === 'string' ? code : 'INVALID_ARGUMENT';
}

/** Failures of the runtime, which are unrelated to the file being processed. */
const RUNTIME_ERROR_CODES: readonly ErrorCode[] = [
  'WASM_UNAVAILABLE',
  'WEBCRYPTO_UNAVAILABLE',
  'OUT_OF_MEMORY',
  'NO_RANDOMNESS',
];

/** Wraps `error` in a `FileError` for `path`, unless it is a `FileError` or a runtime failure. */
export function addFileContext(path: string, error: unknown): Error {
  const isRuntimeError = error instanceof HeadsignError && RUNTIME_ERROR_CODES.includes(error.code);
  return isRuntimeError || error instanceof FileError ? error : new FileError(path, error);
}

/** Runs `operation`, and prefixes the message of its error with `path`. */
export async function withFileContext<T>(
  path: string,
  operation: () => T | Promise<T>,
): Promise<T> {
  try {
    return await operation();
  } catch (error) {
    throw addFileContext(path, error);
  }
}
