// Reads a source to its end in constant memory, with progress reports and cancellation.
import { viewRange } from '../engine/bytes.ts';
import type { HashName } from '../types.ts';
import { addAbortListener, readSignal } from './abort.ts';
import {
  createDetachedError,
  createTypeError,
  ENCODE_TEXT_HINT,
  readBytes,
  readHash,
} from './arguments.ts';
import { yieldToEventLoop } from './event-loop.ts';
import { openSource, type ReadResult } from './source.ts';

export const STREAM_OPTIONS = ['hash', 'signal', 'onProgress'] as const;

/** The maximum length of a block that `readSource` passes to `absorb`. */
export const BLOCK_BYTES = 1 << 20;
/**
 * The interval between event-loop yields, which let a timer or event abort a synchronous source.
 */
const BYTES_BETWEEN_YIELDS = 8 << 20;
/** Added to `bytesSinceYield` for each block, so that small chunks also cause a yield. */
const BLOCK_OVERHEAD_BYTES = 2048;

const CHUNK_NAME = 'A chunk of source';

export interface StreamSettings {
  readonly hash: HashName;
  readonly signal: AbortSignal | undefined;
  readonly onProgress: ((count: number) => void) | undefined;
  /** Throws `KEY_DESTROYED` if the secret key has been destroyed, which stops `readSource`. */
  readonly checkKey: (() => unknown) | undefined;
}

export function readProgress(value: unknown): StreamSettings['onProgress'] {
  if (value === undefined || typeof value === 'function') {
    return value as StreamSettings['onProgress'];
  }
  throw createTypeError('onProgress', 'a function', value);
}

export function readStreamOptions(
  options: Partial<Record<(typeof STREAM_OPTIONS)[number], unknown>>,
  checkKey?: () => unknown,
): StreamSettings {
  const { hash = 'SHAKE256', signal, onProgress } = options;
  return {
    hash: readHash(hash),
    signal: readSignal(signal),
    onProgress: readProgress(onProgress),
    checkKey,
  };
}

/** Passes all of `source` to `absorb`, which must consume or copy each block before it returns. */
export async function readSource(
  source: unknown,
  { signal, onProgress, checkKey }: StreamSettings,
  absorb: (block: Uint8Array) => unknown,
): Promise<void> {
  const throwIfCancelled = () => (signal?.throwIfAborted(), checkKey?.());
  throwIfCancelled();
  const reader = openSource(source);

  /** Defined while a read is pending. */
  let rejectRead: ((reason: unknown) => void) | undefined;
  const removeAbortListener = addAbortListener(signal, (reason) => rejectRead?.(reason));
  const readChunk = () =>
    new Promise<ReadResult>((resolve, reject) => {
      rejectRead = reject;
      Promise.resolve(reader.read()).then(resolve, reject);
    });

  let bytesRead = 0;
  let bytesSinceYield = 0;
  try {
    for (let result = await readChunk(); !result.done; result = await readChunk()) {
      rejectRead = undefined;
      const stringHint = `read it with no encoding, or ${ENCODE_TEXT_HINT}`;
      const chunk = readBytes(result.value, CHUNK_NAME, stringHint);
      const { length } = chunk;
      let offset = 0;
      do {
        if (chunk.length !== length) throw createDetachedError(CHUNK_NAME);
        const blockLength = Math.min(length - offset, BLOCK_BYTES);
        await absorb(viewRange(chunk, offset, blockLength));
        offset += blockLength;
        if (offset === length) onProgress?.(bytesRead + length);
        bytesSinceYield += blockLength + BLOCK_OVERHEAD_BYTES;
        if (signal && bytesSinceYield >= BYTES_BETWEEN_YIELDS) {
          bytesSinceYield = 0;
          await yieldToEventLoop();
        }
        throwIfCancelled();
      } while (offset < length);
      bytesRead += length;
    }
  } catch (error) {
    // A stalled source may never finish cancelling, and its failure must not replace `error`.
    Promise.try(() => reader.cancel(error, rejectRead !== undefined)).catch(() => undefined);
    throw error;
  } finally {
    removeAbortListener();
    reader.release?.();
  }
}
