// File system queries that never throw: an inaccessible path is reported when it is opened.
import { type BigIntStats, fstatSync, lstatSync, statSync } from 'node:fs';

export const STANDARD_INPUT = 0;
export const STANDARD_OUTPUT = 1;
type StandardStream = typeof STANDARD_INPUT | typeof STANDARD_OUTPUT;

/**
 * Whether `path` is an alias of `stream`. An alias is not opened by path, because `open` fails on a
 * socket, and Node connects a child process's standard streams to sockets.
 */
export const isStandardStream = (path: string, stream: StandardStream) =>
  ['-', ['/dev/stdin', '/dev/stdout'][stream], `/dev/fd/${stream}`].includes(path);

/** Returns the metadata of `path`, following symbolic links. The path `-` denotes `stream`. */
export function getFileStats(path: string, stream: StandardStream): BigIntStats | undefined {
  try {
    return isStandardStream(path, stream)
      ? fstatSync(stream, { bigint: true })
      : statSync(path, { bigint: true });
  } catch {
    return undefined;
  }
}

/** Returns an id that is equal for all paths of one file. */
export const getFileId = ({ dev, ino }: BigIntStats) => `${dev}:${ino}`;

/** Whether `path` exists. Returns true for a dangling symbolic link. */
export function pathExists(path: string): boolean {
  try {
    lstatSync(path);
    return true;
  } catch {
    return false;
  }
}
