import { createHash } from 'node:crypto';

const BLOCK_COUNT = 2000;
const input = Buffer.alloc(136 * BLOCK_COUNT);

/** Returns K, the minimum time of one Keccak-f[1600] in Node's OpenSSL, in milliseconds. */
export function measureKeccakUnit(): number {
  let minimumMs = Infinity;
  for (let i = 0; i < 20; i++) {
    const start = performance.now();
    createHash('sha3-256').update(input).digest();
    minimumMs = Math.min(minimumMs, performance.now() - start);
  }
  return minimumMs / BLOCK_COUNT;
}
