// Writes a group of regular files atomically: a failure leaves every file unchanged.
import { randomBytes } from 'node:crypto';
import {
  closeSync,
  constants,
  copyFileSync,
  fsyncSync,
  linkSync,
  lstatSync,
  openSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { describeError, FileError, getErrorCode, withFileContext } from './errors.ts';
import { pathExists } from './paths.ts';
import { printDiagnostic } from './terminal.ts';

export interface Output {
  /** The path as passed on the command line. `-` is standard output. */
  path: string;
  content: string | Uint8Array;
  mode?: number;
}

export interface FileOutput extends Output {
  /** `path` with its symbolic links resolved. */
  destination: string;
}

interface StagedFile extends FileOutput {
  temporaryPath: string;
  /** The path of a backup of `destination`, if a rollback may be required. */
  backupPath: string | undefined;
}

export function rejectExistingFile(path: string): void {
  if (!lstatSync(path, { throwIfNoEntry: false })) return;
  throw new Error('already exists; pass --force to replace it');
}

/** Never throws, because a cleanup error would mask the original error. */
function removeTemporaryFile(path: string): void {
  try {
    if (pathExists(path)) rmSync(path);
  } catch (error) {
    printDiagnostic(`${path}: cannot remove this temporary file: ${describeError(error)}`);
  }
}

const createTemporaryPath = (destination: string) =>
  join(dirname(destination), `.headsign-${randomBytes(8).toString('hex')}.tmp`);

/** Creates `path`, and returns when `content` is on disk. */
function writeFileDurably(path: string, { content, mode }: Output): void {
  const { O_WRONLY, O_CREAT, O_EXCL, O_SYNC } = constants;
  // `node --permission` disables `fsync` even for writable files, so `O_SYNC` replaces it.
  const canFsync = process.permission === undefined;
  const descriptor = openSync(path, O_WRONLY | O_CREAT | O_EXCL | (canFsync ? 0 : O_SYNC), mode);
  try {
    writeFileSync(descriptor, content);
    if (canFsync) fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

function syncDirectory(path: string): void {
  try {
    const descriptor = openSync(path, 'r');
    try {
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
  } catch {
    // Not every platform can open or sync a directory, and the files are already committed.
  }
}

/** Excludes other processes from `destination` until `cleanup` is disposed. */
function acquireLock(destination: string, cleanup: DisposableStack): void {
  const lockPath = `${destination}.lock`;
  try {
    closeSync(openSync(lockPath, 'wx'));
  } catch (error) {
    if (getErrorCode(error) !== 'EEXIST') throw error;
    throw new Error(`locked by another process; if none is running, remove ${lockPath}`);
  }
  cleanup.adopt(lockPath, removeTemporaryFile);
}

function stageFile(file: FileOutput, needsBackup: boolean, cleanup: DisposableStack): StagedFile {
  const reserveTemporaryPath = () =>
    cleanup.adopt(createTemporaryPath(file.destination), removeTemporaryFile);
  const temporaryPath = reserveTemporaryPath();
  writeFileDurably(temporaryPath, file);
  const backupPath =
    needsBackup && pathExists(file.destination) ? reserveTemporaryPath() : undefined;
  if (backupPath) copyFileSync(file.destination, backupPath, constants.COPYFILE_EXCL);
  return { ...file, temporaryPath, backupPath };
}

function commitFile({ temporaryPath, destination }: StagedFile, overwrite: boolean): void {
  if (overwrite) return renameSync(temporaryPath, destination);
  try {
    // Unlike `renameSync`, `linkSync` fails if another process has created `destination`.
    linkSync(temporaryPath, destination);
  } catch {
    // If `destination` does not exist, the file system does not support hard links.
    rejectExistingFile(destination);
    renameSync(temporaryPath, destination);
  }
}

/** Undoes `commitFile`, after `cause` has prevented the commit of another file. */
function rollBackFile({ path, destination, backupPath }: StagedFile, cause: unknown): void {
  try {
    if (!backupPath) return rmSync(destination);
    try {
      renameSync(backupPath, destination);
    } catch {
      // The cause of the failed commit may also prevent `renameSync` here, so copy the backup.
      copyFileSync(backupPath, destination);
    }
  } catch (error) {
    const reason = `${describeError(error)}; the file was not restored after ${describeError(cause)}`;
    throw new FileError(path, reason);
  }
}

/**
 * Writes each of `files` under a temporary name, and then commits them in reverse order. `files[0]`
 * is committed last, so it is never rolled back: pass the irreplaceable file first.
 */
export async function writeFilesAtomically(files: FileOutput[], overwrite: boolean): Promise<void> {
  using cleanup = new DisposableStack();
  const staged: StagedFile[] = [];
  for (const [index, file] of files.entries()) {
    await withFileContext(file.path, () => {
      // The renames of two processes could interleave. A single rename is atomic without a lock.
      if (files.length > 1) acquireLock(file.destination, cleanup);
      staged.push(stageFile(file, overwrite && index > 0, cleanup));
    });
  }
  const committed: StagedFile[] = [];
  try {
    for (const file of staged.toReversed()) {
      await withFileContext(file.path, () => commitFile(file, overwrite));
      committed.push(file);
    }
  } catch (error) {
    for (const file of committed) rollBackFile(file, error);
    throw error;
  }
  // The directory is synced after the removal of the locks, so that no lock survives a power
  // failure.
  cleanup.dispose();
  for (const { destination } of files) syncDirectory(dirname(destination));
}
