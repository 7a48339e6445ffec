// Selects representative algorithms for checks that are too slow to run on every algorithm.
import { getMetadata } from './index.ts';

interface AlgorithmInfo {
  readonly id: string;
  readonly family: string;
  readonly maxSignatureBytes: number;
}

export const getLeafCount = (algorithm: AlgorithmInfo) => getMetadata(algorithm).leafCount;

/** Whether `algorithm` signs within a few seconds under an emulator. */
export const isLowCost = (algorithm: AlgorithmInfo) => getLeafCount(algorithm) <= 6_000;

/** Whether only the long tests run `algorithm`. */
export const isSlow = (algorithm: AlgorithmInfo) => getLeafCount(algorithm) > 110_000;

/** Groups `all` by `getKey`, and returns the lowest-cost algorithm of each group. */
export function selectLowestCost<A extends AlgorithmInfo>(
  all: readonly A[],
  getKey: (algorithm: A) => string,
): A[] {
  const sorted = [...all].sort((a, b) => getLeafCount(a) - getLeafCount(b));
  return all.filter((each) => each === sorted.find((other) => getKey(other) === getKey(each)));
}

export const getVariantKey = (algorithm: AlgorithmInfo) =>
  `${algorithm.family} ${getMetadata(algorithm).variant}`;

export const selectRepresentatives = <A extends AlgorithmInfo>(all: readonly A[]): A[] => [
  ...selectLowestCost(all, getVariantKey),
  ...all.filter((algorithm) => getMetadata(algorithm).isExtraRepresentative),
];

/**
 * The Cortex-M4 board has 256,000 bytes of RAM. `lowMemoryBytes` is measured on a 64-bit host, so
 * it is an upper bound for the board.
 */
export const fitsInM4Memory = (algorithm: AlgorithmInfo) =>
  getMetadata(algorithm).lowMemoryBytes + algorithm.maxSignatureBytes <= 250_000;
