// `signFile` and `verifyFile` start to read their source before their first `await`. A Node stream
// with no reader terminates the process on an 'error' event, and discards its data when its child
// process exits.
import { createArgumentError, getTypeTag } from '../keys/arguments.ts';
import { type ChunkReader, openSource } from '../keys/source.ts';
import type { Source } from '../types.ts';
import { findNameError, MAX_NAME_BYTES } from './signature-file.ts';

/**
 * Returns the option `name` in NFC. It defaults to the base name of a `source` that is a `File`.
 */
export function readName(value: unknown, source: unknown): string | undefined {
  if (value === undefined && getTypeTag(source) === 'File') {
    value = (source as File).name.split('/').pop() || undefined;
  }
  if (value === undefined) return undefined;
  // Normalisation takes quadratic time at worst, and shrinks a string by a factor of at most 4.
  const isShort = typeof value === 'string' && value.length <= 4 * MAX_NAME_BYTES;
  const name = isShort ? (value as string).normalize('NFC') : value;
  const error = findNameError(name);
  if (error) throw createArgumentError(`name ${error}`);
  return name as string;
}

function closeReader(reader: ChunkReader, reason: unknown, isPending: boolean): unknown {
  const cancellation = reader.cancel(reason, isPending);
  reader.release?.();
  return cancellation;
}

/** Closes `source` after one read. Destroying an HTTP request stream would prevent the response. */
export function discardSource(source: unknown, reason: unknown): void {
  Promise.try(async () => {
    const reader = openSource(source);
    await reader.read();
    await closeReader(reader, reason, false);
  }).catch(() => undefined);
}

/** Starts the first read of `source`, and returns a source with the same chunks. */
export function prefetchSource(source: unknown): Source {
  const reader = openSource(source);
  let isPending = false;
  const readChunk = async () => {
    isPending = true;
    const result = await reader.read();
    isPending = false;
    if (result.done) reader.release?.();
    return result;
  };
  const prefetched = [readChunk()];
  prefetched[0]!.catch(() => undefined);
  const iterator = {
    next: () => prefetched.pop() ?? readChunk(),
    return: () => closeReader(reader, undefined, isPending),
  };
  return { [Symbol.asyncIterator]: () => iterator } as Source;
}
