// Implements the `Backend` of one pool call, which dispatches post-quantum operations as worker
// tasks.
import { copyBytes } from '../core.ts';
import type { Backend } from '../keys/backend.ts';
import type { Call } from './call.ts';
import { digestInPool } from './digest.ts';
import { toSentKey } from './protocol.ts';
import { verifyInBatches } from './verify-batches.ts';

export function createPoolBackend(
  call: Call,
  workerCount: number,
  onVerified?: (count: number) => void,
): Backend {
  return {
    generateKeyPair: (loader, id, seed) =>
      call.runTask(loader, { kind: 'generate', id, secret: copyBytes(seed) }),

    async sign(key, secretKey, header, bytes) {
      // The secret is copied last, so that a failed allocation leaves no unwiped copy.
      const task = { kind: 'sign', key: toSentKey(key), header, body: copyBytes(bytes) } as const;
      return copyBytes(await call.runTask(key.loader, { ...task, secret: copyBytes(secretKey) }));
    },

    verify: (inputs) => verifyInBatches(call, inputs, workerCount, onVerified),
    computeDigest: (key, source, settings) => digestInPool(call, key, source, settings),
  };
}
