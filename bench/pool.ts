// Compares `verifyMany` on two workers with the same verifications on one thread.
import { setTimeout as sleep } from 'node:timers/promises';
import type * as Workers from '../src/entries/workers.ts';
import { DEFAULT_ID } from './algorithms.ts';
import { assertValid } from './sample.ts';
import { getEntryUrl, type Tree } from './tree.ts';

const SIGNATURE_COUNT = 1000;
const LATENCY_ROUNDS = 5;

async function timeVerification(verifyAll: () => Promise<boolean[]>): Promise<number> {
  const start = performance.now();
  const results = await verifyAll();
  const ms = performance.now() - start;
  assertValid(results.filter(Boolean).length === SIGNATURE_COUNT);
  return ms;
}

/** Returns the longest interval of a 1 ms timer, an upper bound on event-loop blocking. */
async function measureLongestBlock(verifyAll: () => Promise<boolean[]>): Promise<number> {
  // Waits for the event loop's pending tasks, so that their time is not attributed to the pool.
  await sleep(200);
  let lastTickMs = performance.now();
  let longestMs = 0;
  const recordTick = () => {
    const now = performance.now();
    longestMs = Math.max(longestMs, now - lastTickMs);
    lastTickMs = now;
  };
  const timer = setInterval(recordTick, 1);
  await timeVerification(verifyAll).finally(() => clearInterval(timer));
  recordTick();
  return longestMs;
}

/**
 * The times are the minima of `timedRounds` alternating rounds. `longestBlockMs` is measured in
 * separate rounds, because its timer adds overhead. The first of those rounds starts the workers.
 */
export async function measurePool(
  { headsign, root }: Tree,
  timedRounds = 15,
): Promise<{
  signatures: number;
  singleMs: number;
  poolMs: number;
  longestBlockMs: number;
}> {
  const { createPool } = (await import(getEntryUrl(root, 'workers'))) as typeof Workers;

  const { publicKey, secretKey } = await headsign.generateKeyPair(DEFAULT_ID);
  const items: Workers.VerifyManyItem[] = [];
  for (let i = 0; i < SIGNATURE_COUNT; i++) {
    const message = crypto.getRandomValues(new Uint8Array(32));
    items.push({ publicKey, message, signature: await secretKey.sign(message) });
  }
  const verifyOnMainThread = async () => {
    const results: boolean[] = [];
    for (const { message, signature } of items) {
      results.push(await publicKey.verify({ message, signature }));
    }
    return results;
  };

  const pool = createPool({ size: 2 });
  try {
    const verifyInPool = () => pool.verifyMany(items);
    const blockTimes = [];
    for (let round = 0; round < LATENCY_ROUNDS; round++)
      blockTimes.push(await measureLongestBlock(verifyInPool));
    const singleTimes = [];
    const poolTimes = [];
    for (let round = 0; round < timedRounds; round++) {
      singleTimes.push(await timeVerification(verifyOnMainThread));
      poolTimes.push(await timeVerification(verifyInPool));
    }
    return {
      signatures: SIGNATURE_COUNT,
      singleMs: Math.min(...singleTimes),
      poolMs: Math.min(...poolTimes),
      longestBlockMs: Math.max(...blockTimes),
    };
  } finally {
    await pool.close();
  }
}
