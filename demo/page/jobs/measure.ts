// Times an algorithm as the benchmark does: after warm-up, with a 32-byte message and a loaded key.
import { type AlgorithmId, algorithms, generateKeyPair, type SecretKey } from 'headsign';
import { assertValid, collectSamples } from '../../../bench/sample.ts';
import type { Times } from '../choose/benchmark-data.ts';

const ROUND_MS = 40;
/**
 * Minimum warm-up time. A new module runs baseline code until the optimising compiler has finished.
 */
const WARM_UP_MS = { module: 800, set: 160 };
/** Warm-up continues while a round is faster than the previous minimum by this factor. */
const WARM_UP_SPEEDUP = 1.05;
const MEAN_SAMPLE_MINIMUM = { messages: 16, ms: 800 };

const warmFamilies = new Set<string>();

const measureMinimumTime = async (operation: () => Promise<unknown>) =>
  Math.min(...(await collectSamples(ROUND_MS, operation)));

/** With grinding, the minimum time would measure only the message with the fewest iterations. */
async function measureMeanSignTime(secretKey: SecretKey): Promise<number> {
  const start = performance.now();
  let messageCount = 0;
  while (
    messageCount < MEAN_SAMPLE_MINIMUM.messages ||
    performance.now() - start < MEAN_SAMPLE_MINIMUM.ms
  ) {
    await secretKey.sign(Uint32Array.of(messageCount++, 0, 0, 0, 0, 0, 0, 0));
  }
  return (performance.now() - start) / messageCount;
}

export async function measureAlgorithm({
  id,
  usesGrinding,
}: {
  id: AlgorithmId;
  usesGrinding: boolean;
}): Promise<Times> {
  const { family } = algorithms[id];
  const { publicKey, secretKey } = await generateKeyPair(id);
  const message = new Uint8Array(32);
  let signature = new Uint8Array(0);
  const best = { sign: Infinity, verify: Infinity };
  const warmUpDeadline =
    performance.now() + WARM_UP_MS[warmFamilies.has(family) ? 'set' : 'module'];
  for (let isImproving = true; isImproving || performance.now() < warmUpDeadline;) {
    const sign = await measureMinimumTime(async () => (signature = await secretKey.sign(message)));
    const verify = await measureMinimumTime(async () =>
      assertValid(await publicKey.verify({ message, signature })),
    );
    isImproving =
      verify * WARM_UP_SPEEDUP < best.verify ||
      (!usesGrinding && sign * WARM_UP_SPEEDUP < best.sign);
    best.sign = Math.min(best.sign, sign);
    best.verify = Math.min(best.verify, verify);
  }
  warmFamilies.add(family);
  if (usesGrinding) best.sign = await measureMeanSignTime(secretKey);
  secretKey.destroy();
  return best;
}
