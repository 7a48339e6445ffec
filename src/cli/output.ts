// Writes a command's output files. It follows symbolic links, and writes directly to devices and
// pipes.
import {
  closeSync,
  lstatSync,
  openSync,
  readlinkSync,
  realpathSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, isAbsolute, join, sep } from 'node:path';
import { isatty } from 'node:tty';
import {
  type FileOutput,
  type Output,
  rejectExistingFile,
  writeFilesAtomically,
} from './atomic-write.ts';
import { createDirectoryError, withFileContext } from './errors.ts';
import { isStandardStream, STANDARD_OUTPUT } from './paths.ts';
import { withDeferredSignals } from './signals.ts';
import { writeStandardOutput } from './terminal.ts';

interface WriteOptions {
  overwrite: boolean;
}

/**
 * Returns the real path of a regular file, which need not exist; `undefined` for a device or pipe.
 */
function resolveDestination(path: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.isDirectory() || path.endsWith('/')) throw createDirectoryError();
  if (stats?.isBlockDevice()) throw new Error('is a block device; expected a file or a pipe');
  if (stats) return stats.isFile() ? realpathSync.native(path) : undefined;
  const directory = realpathSync.native(dirname(path));
  if (!lstatSync(path, { throwIfNoEntry: false })) return join(directory, basename(path));
  // `join` would remove a ".." lexically, which is incorrect after a symbolic link.
  const target = readlinkSync(path);
  return resolveDestination(isAbsolute(target) ? target : directory + sep + target);
}

/**
 * Returns the result of `resolveDestination` for each of `paths`. It throws the same errors as
 * {@link writeOutputs}, so a command can call it before it prompts for a passphrase.
 */
export async function resolveOutputs(paths: string[], { overwrite }: WriteOptions) {
  const destinations: (string | undefined)[] = [];
  for (const path of paths) {
    const destination = await withFileContext(path, () => {
      if (isStandardStream(path, STANDARD_OUTPUT)) return undefined;
      const realPath = resolveDestination(path);
      if (!overwrite) rejectExistingFile(path);
      if (realPath && destinations.includes(realPath)) {
        throw new Error(`resolves to the same file as ${paths[destinations.indexOf(realPath)]}`);
      }
      return realPath;
    });
    destinations.push(destination);
  }
  return destinations;
}

async function writeToStream({ path, content }: Output): Promise<void> {
  const descriptor = isStandardStream(path, STANDARD_OUTPUT)
    ? STANDARD_OUTPUT
    : openSync(path, 'w');
  try {
    if (typeof content !== 'string' && isatty(descriptor)) {
      throw new Error('cannot write binary output to a terminal; redirect it to a file or a pipe');
    }
    if (descriptor === STANDARD_OUTPUT) await writeStandardOutput(content);
    else writeFileSync(descriptor, content);
  } finally {
    if (descriptor !== STANDARD_OUTPUT) closeSync(descriptor);
  }
}

/** Writes the devices and pipes among `outputs`, and then the regular files as one atomic group. */
export async function writeOutputs(outputs: Output[], options: WriteOptions): Promise<void> {
  const destinations = await resolveOutputs(
    outputs.map(({ path }) => path),
    options,
  );
  const files: FileOutput[] = [];
  for (const [index, output] of outputs.entries()) {
    const destination = destinations[index];
    if (destination) files.push({ ...output, destination });
    else await withFileContext(output.path, () => writeToStream(output));
  }
  if (files.length === 0) return;
  await withDeferredSignals(() => writeFilesAtomically(files, options.overwrite));
}
