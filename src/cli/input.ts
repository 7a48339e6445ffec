// Reads files, pipes and standard input.
import {
  type BigIntStats,
  closeSync,
  fstatSync,
  openSync,
  read,
  readSync,
  writeSync,
} from 'node:fs';
import { Socket } from 'node:net';
import { promisify } from 'node:util';
import { createDirectoryError, UsageError, withFileContext } from './errors.ts';
import { getFileId, getFileStats, isStandardStream, STANDARD_INPUT } from './paths.ts';
import { formatByteProgress, ProgressLine } from './progress.ts';
import { redactSecret } from './secrets.ts';

export const CHUNK_BYTES = 1 << 20;

/** Each chunk is valid only until the next chunk is requested. */
type Chunks = Iterable<Uint8Array> | AsyncIterable<Uint8Array>;

/**
 * Rejects a pipe or standard input that occurs twice in `paths`: the second read would be empty.
 */
export function rejectRepeatedStreams(paths: readonly string[]): void {
  const inputStats = getFileStats('-', STANDARD_INPUT);
  const streamIds = new Set<string>();
  for (const path of paths) {
    const stats = getFileStats(path, STANDARD_INPUT);
    if (!stats || stats.isDirectory()) continue;
    if (stats.isFile() && !isStandardStream(path, STANDARD_INPUT)) continue;
    const id = getFileId(stats);
    if (streamIds.has(id)) {
      const name =
        inputStats && getFileId(inputStats) === id ? 'standard input' : redactSecret(path);
      throw new UsageError(`${name} is specified twice, but can be read only once`);
    }
    streamIds.add(id);
  }
}

/** Reads synchronously, because a thread pool call is slower than reading a small file. */
export function* readChunks(descriptor: number, buffer: Uint8Array): Iterable<Uint8Array> {
  for (let length; (length = readSync(descriptor, buffer)) > 0;) yield buffer.subarray(0, length);
}

/** Prefetches the next chunk while the caller hashes. `cleanup` awaits a pending read. */
async function* readChunksWithPrefetch(
  descriptor: number,
  cleanup: AsyncDisposableStack,
): AsyncIterable<Uint8Array> {
  let settledRead: Promise<void> | undefined;
  cleanup.defer(() => settledRead);
  const startRead = (buffer: Uint8Array) => {
    const promise = promisify(read)(descriptor, buffer, 0, buffer.length, null);
    // Prevents an unhandled rejection if the caller stops before this chunk.
    settledRead = promise.then(
      () => undefined,
      () => undefined,
    );
    return promise;
  };
  let idleBuffer: Uint8Array = new Uint8Array(CHUNK_BYTES);
  for (let pendingRead = startRead(new Uint8Array(CHUNK_BYTES)); ;) {
    const { buffer, bytesRead } = await pendingRead;
    if (bytesRead === 0) return;
    pendingRead = startRead(idleBuffer);
    yield buffer.subarray(0, bytesRead);
    idleBuffer = buffer;
  }
}

/**
 * Node reopens a closed standard input as /dev/null in read-write mode. The redirection
 * `< /dev/null` is read-only, so a successful write identifies a closed standard input.
 */
function isStandardInputClosed(inputStats: BigIntStats): boolean {
  const nullStats = getFileStats('/dev/null', STANDARD_INPUT);
  if (!nullStats || getFileId(nullStats) !== getFileId(inputStats)) return false;
  try {
    return writeSync(STANDARD_INPUT, '\n') > 0;
  } catch {
    return false;
  }
}

/** Returns `maxLength`, or less for a small file. A file in /proc has content but a size of 0. */
const getBufferLength = (stats: BigIntStats, maxLength: number) =>
  stats.isFile() && stats.size > 0n ? Math.min(Number(stats.size), maxLength) : maxLength;

function openChunks(descriptor: number, stats: BigIntStats, cleanup: AsyncDisposableStack): Chunks {
  if (stats.isDirectory()) throw createDirectoryError();
  const readSequentialChunks = () =>
    readChunks(descriptor, new Uint8Array(getBufferLength(stats, CHUNK_BYTES)));
  if (descriptor !== STANDARD_INPUT) {
    const isLarge = stats.isFile() && stats.size > 4 * CHUNK_BYTES;
    return isLarge ? readChunksWithPrefetch(descriptor, cleanup) : readSequentialChunks();
  }
  if (isStandardInputClosed(stats)) throw new Error('standard input is closed');
  // A pipe or a terminal may be non-blocking, and so requires `process.stdin`. For a descriptor
  // type that Node does not support, `process.stdin` is an empty stream.
  return process.stdin instanceof Socket ? process.stdin : readSequentialChunks();
}

/**
 * Throws if the size or mtime of the file `descriptor` differs from `before`, its metadata before
 * the first read.
 */
export function rejectChangedFile(descriptor: number, before: BigIntStats): void {
  const after = fstatSync(descriptor, { bigint: true });
  if (before.isFile() && (after.size !== before.size || after.mtimeNs !== before.mtimeNs)) {
    throw new Error('the file changed while it was being read');
  }
}

/**
 * Passes the content of `path` to `consume`, and rejects if the file was modified during the read.
 */
function withInput<T>(path: string, consume: (chunks: Chunks, stats: BigIntStats) => Promise<T>) {
  return withFileContext(path, async () => {
    await using cleanup = new AsyncDisposableStack();
    const descriptor = isStandardStream(path, STANDARD_INPUT)
      ? STANDARD_INPUT
      : cleanup.adopt(openSync(path, 'r'), closeSync);
    const stats = fstatSync(descriptor, { bigint: true });
    const result = await consume(openChunks(descriptor, stats, cleanup), stats);
    rejectChangedFile(descriptor, stats);
    return result;
  });
}

/**
 * Passes the content of `path` to `parse`, and then wipes the content, which may be a secret key.
 * Reading stops at `maxBytes + 1` bytes, a length that `parse` must reject.
 */
export function readBoundedFile<T>(
  path: string,
  maxBytes: number,
  parse: (bytes: Uint8Array) => T,
): Promise<T> {
  return withInput(path, async (chunks, stats) => {
    // Avoids `Buffer`, which may be a view into Node's shared pool. Unwritten pages use no memory.
    let buffer = new Uint8Array(getBufferLength(stats, maxBytes + 1));
    let length = 0;
    try {
      for await (const chunk of chunks) {
        if (length + chunk.length > buffer.length && buffer.length <= maxBytes) {
          // The file is longer than its reported size.
          const smallBuffer = buffer;
          buffer = new Uint8Array(maxBytes + 1);
          buffer.set(smallBuffer);
          smallBuffer.fill(0);
        }
        const copyLength = Math.min(chunk.length, buffer.length - length);
        buffer.set(chunk.subarray(0, copyLength), length);
        length += copyLength;
        chunk.fill(0);
        if (length > maxBytes) break;
      }
      return parse(buffer.subarray(0, length));
    } finally {
      buffer.fill(0, 0, length);
    }
  });
}

/**
 * Streams the file `path`, of any size, to `consume`, and displays the progress passed to
 * `onProgress`.
 */
export function streamFile<T>(
  path: string,
  consume: (source: Chunks, onProgress: (bytesRead: number) => void) => Promise<T>,
): Promise<T> {
  return withInput(path, async (chunks, stats) => {
    const totalBytes = stats.isFile() ? Number(stats.size) : undefined;
    using progress = new ProgressLine();
    return await consume(chunks, (bytesRead) =>
      progress.update(() => formatByteProgress(bytesRead, totalBytes)),
    );
  });
}
