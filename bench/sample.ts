// Collects timing samples and computes their statistics, in Node and in browsers.
export const OPERATIONS = [
  'keygen',
  'sign',
  'verify',
  'signFresh',
  'verifyFresh',
  'signWithPreparedState',
] as const;
export type Operation = (typeof OPERATIONS)[number];

/** Milliseconds per call. `permutation` is the time of one Keccak permutation in a full batch. */
export type Samples = Partial<Record<Operation | 'permutation', number[]>> & {
  /** Replaces `sign` for a scheme with grinding: one time for each message of a fixed list. */
  signEach?: number[];
  memoryBytes?: number;
};

export interface Timing {
  /** The minimum sample. */
  ms: number;
  /** The median sample divided by the minimum, minus 1. */
  spread: number;
}

/**
 * Minimum duration of a sample. Calls are batched up to this duration, because browser clocks have
 * a low resolution.
 */
const MIN_SAMPLE_MS = 2;

/** Times `operation` for about `budgetMs`. `createInput` runs before each call and is not timed. */
export async function collectSamples<T>(
  budgetMs: number,
  operation: (input: T) => unknown,
  createInput?: () => Promise<T>,
): Promise<number[]> {
  const samples: number[] = [];
  const deadline = performance.now() + budgetMs;
  for (let callCount = 1; samples.length === 0 || performance.now() < deadline;) {
    const inputs: T[] = [];
    for (let i = 0; i < callCount; i++) inputs.push((await createInput?.()) as T);
    const start = performance.now();
    for (const input of inputs) await operation(input);
    const elapsedMs = performance.now() - start;
    if (elapsedMs >= MIN_SAMPLE_MS) samples.push(elapsedMs / callCount);
    else callCount *= 2;
  }
  return samples;
}

export const computeSum = (values: readonly number[]) => values.reduce((sum, value) => sum + value);

export const computeMedian = (values: readonly number[]) =>
  values.toSorted((a, b) => a - b)[values.length >> 1]!;

const computeMean = (values: readonly number[]) => computeSum(values) / values.length;

const createTiming = (ms: number, samples: number[]): Timing => ({
  ms,
  spread: computeMedian(samples) / ms - 1,
});

/** Reduces the samples of all `rounds` to one timing for each operation. */
export function summarizeSamples(rounds: readonly Samples[]): Partial<Record<Operation, Timing>> {
  const timings: Partial<Record<Operation, Timing>> = {};
  for (const operation of OPERATIONS) {
    const samples = rounds.flatMap((round) => round[operation] ?? []);
    if (samples.length > 0) timings[operation] = createTiming(Math.min(...samples), samples);
  }
  // The overall minimum would select the message with the least grinding. The mean of the
  // per-message minima removes only the noise.
  const passes = rounds.flatMap(({ signEach }) => (signEach ? [signEach] : []));
  const minima = passes[0]?.map((_, i) => Math.min(...passes.map((pass) => pass[i]!)));
  if (minima) timings.sign = createTiming(computeMean(minima), passes.map(computeMean));
  return timings;
}

export interface Overhead {
  algorithm: string;
  call: 'sign' | 'verify' | 'signJwt' | 'verifyJwt' | 'verifyRequest';
  wholeMs: number;
  /** The component times: the non-hybrid call and, for a hybrid key, WebCrypto's Ed25519 call. */
  partsMs: number[];
}

export const computeOverheadRatio = ({ wholeMs, partsMs }: Overhead) =>
  wholeMs / computeSum(partsMs);

/**
 * Returns the trial with the median ratio of `wholeMs` to `partsMs`. Separate minima of the two
 * fields could be measured under different system loads.
 */
export const selectMedianOverhead = (trials: readonly Overhead[]) =>
  trials.toSorted((a, b) => computeOverheadRatio(a) - computeOverheadRatio(b))[trials.length >> 1]!;

export function assertValid(isValid: boolean): void {
  if (!isValid) throw new Error('verify returned false for a benchmark signature; expected true');
}
