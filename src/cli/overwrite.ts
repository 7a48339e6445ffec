// Decides whether `sign` may replace an existing file with a signature.
import { FileFormatError, identifyFile, MAX_FILE_BYTES } from '../files/index.ts';
import { FileError } from './errors.ts';
import { readBoundedFile } from './input.ts';
import {
  getFileId,
  getFileStats,
  isStandardStream,
  STANDARD_INPUT,
  STANDARD_OUTPUT,
} from './paths.ts';

interface OverwritePolicy {
  /** The paths of the key file and of the files to sign. */
  inputPaths: readonly string[];
  /** The id of the signing key. */
  kid: string;
  force: boolean;
}

export function tryIdentifyFile(bytes: Uint8Array) {
  try {
    return identifyFile(bytes);
  } catch (error) {
    if (error instanceof FileFormatError) return undefined;
    throw error;
  }
}

/**
 * Returns a function that rejects unless its `path` is absent, empty or a signature file of `kid`.
 * With `force` it rejects only an input or a key file.
 */
export function createOverwriteCheck({ inputPaths, kid, force }: OverwritePolicy) {
  const inputIds = new Set(
    inputPaths.flatMap((path) => getFileStats(path, STANDARD_INPUT) ?? []).map(getFileId),
  );
  return async (path: string): Promise<void> => {
    const stats = getFileStats(path, STANDARD_OUTPUT);
    if (!stats?.isFile()) return;
    if (inputIds.has(getFileId(stats))) {
      throw new FileError(path, 'is the key or a signed file, which sign never replaces');
    }
    if (isStandardStream(path, STANDARD_OUTPUT) || stats.size === 0n) return;
    const file = await readBoundedFile(path, MAX_FILE_BYTES, tryIdentifyFile);
    if (file && file.kind !== 'signature') {
      throw new FileError(path, 'is a key file, which sign never replaces');
    }
    if (force || file?.kid === kid) return;
    const reason = file?.kid
      ? `is a signature file with the key id ${file.kid}; expected ${kid}`
      : `exists, and is not a signature file that names the key ${kid}`;
    throw new FileError(path, `${reason}; pass --force to replace it`);
  };
}
