// Verifies signatures in batches. A batch uses one module, and one buffer that is transferred to
// its worker.
import { createAllocationError } from '../core.ts';
import type { Loader } from '../engine/loader.ts';
import type { RawVerifyInput } from '../keys/backend.ts';
import type { Call } from './call.ts';
import { type SentKey, toSentKey } from './protocol.ts';

const MAX_BATCH_SIZE = 64;
const MAX_BATCH_BYTES = 4 << 20;

interface Batch {
  loader: Loader;
  indices: number[];
  limit: number;
  bytes: number;
}

/** Large batches amortise `postMessage`. Later batches are smaller, for load balancing. */
function createBatches(items: readonly RawVerifyInput[], workerCount: number): Batch[] {
  const batches: Batch[] = [];
  const openBatches = new Map<Loader, Batch>();
  items.forEach(({ key: { loader }, body, signature }, index) => {
    let batch = openBatches.get(loader);
    if (!batch || batch.indices.length === batch.limit || batch.bytes > MAX_BATCH_BYTES) {
      const limit = Math.min(MAX_BATCH_SIZE, Math.ceil((items.length - index) / (3 * workerCount)));
      openBatches.set(loader, (batch = { loader, indices: [], limit, bytes: 0 }));
      batches.push(batch);
    }
    batch.indices.push(index);
    batch.bytes += body.length + signature.length;
  });
  return batches;
}

function packBatch(
  items: readonly RawVerifyInput[],
  { indices, bytes }: Batch,
): RawVerifyInput<SentKey>[] {
  let buffer: Uint8Array;
  try {
    buffer = new Uint8Array(bytes);
  } catch (cause) {
    throw createAllocationError(bytes, cause);
  }
  let end = 0;
  const appendBytes = (part: Uint8Array) => {
    buffer.set(part, end);
    return buffer.subarray(end, (end += part.length));
  };
  return indices.map((index) => {
    const { key, header, body, signature } = items[index]!;
    return {
      key: toSentKey(key),
      header,
      body: appendBytes(body),
      signature: appendBytes(signature),
    };
  });
}

/** Copies `items` before the first await, so that the caller may reuse their buffers. */
export async function verifyInBatches(
  call: Call,
  items: readonly RawVerifyInput[],
  workerCount: number,
  onProgress?: (verifiedCount: number) => void,
): Promise<boolean[]> {
  const allResults = new Array<boolean>(items.length).fill(false);
  const packedBatches = createBatches(items, workerCount).map((batch) => ({
    ...batch,
    inputs: packBatch(items, batch),
  }));
  let verifiedCount = 0;
  await Promise.all(
    packedBatches.map(async ({ loader, indices, inputs }) => {
      const results = await call.runTask(loader, { kind: 'verify', inputs });
      indices.forEach((index, i) => (allResults[index] = results[i] === true));
      verifiedCount += indices.length;
      if (!call.signal.aborted) onProgress?.(verifiedCount);
    }),
  );
  return allResults;
}
