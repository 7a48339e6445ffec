// Hashes a source in the pool. The calling thread buffers one block while a worker hashes the
// previous block. The hash state is sent with each block, so any worker can continue the hash.
import { BLOCK_BYTES, readSource, type StreamSettings } from '../core.ts';
import type { LoadedKey } from '../keys/backend.ts';
import type { Call } from './call.ts';

export async function digestInPool(
  call: Call,
  { loader, id }: LoadedKey,
  source: unknown,
  settings: StreamSettings,
): Promise<Uint8Array> {
  // The capacity is two blocks, so that an incoming block is copied before the first await.
  const buffer = new Uint8Array(2 * BLOCK_BYTES);
  let bufferedBytes = 0;
  let hashedBytes = 0;
  let previousResult = Promise.resolve<Uint8Array | undefined>(undefined);

  async function hashBlock(state: Uint8Array | undefined, body: Uint8Array, isLast: boolean) {
    const { length } = body;
    const result = await call.runTask(loader, {
      kind: 'hash',
      id,
      hash: settings.hash,
      state,
      body,
      isLast,
    });
    call.signal.throwIfAborted();
    if (length > 0) settings.onProgress?.((hashedBytes += length));
    return result;
  }

  async function flushBuffer(bytes: number, isLast: boolean): Promise<void> {
    previousResult = hashBlock(await previousResult, buffer.slice(0, bytes), isLast);
    previousResult.catch((error: unknown) => call.cancel(error));
    buffer.copyWithin(0, bytes, bufferedBytes);
    bufferedBytes -= bytes;
  }

  await readSource(source, { ...settings, signal: call.signal, onProgress: undefined }, (block) => {
    buffer.set(block, bufferedBytes);
    bufferedBytes += block.length;
    return bufferedBytes >= BLOCK_BYTES && flushBuffer(BLOCK_BYTES, false);
  });
  await flushBuffer(bufferedBytes, true);
  return (await previousResult)!;
}
