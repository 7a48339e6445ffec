// Computes the cost of forging a signature by guessing its Fiat-Shamir challenges, from the
// parameters in the C tables. It does not cover attacks on a scheme's one-way function or seeds.
import { getMetadata } from '../families/index.ts';
import { formatTable } from '../lib/table.ts';

interface Algorithm {
  readonly id: string;
  readonly family: string;
  readonly category: number;
}

export interface ForgingCost {
  readonly id: string;
  readonly family: string;
  /** The binary logarithm of the expected number of hash or cipher calls of a classical forger. */
  readonly costBits: number;
  /** The AES key length of the claimed NIST category. */
  readonly targetBits: number;
}

const TARGET_BITS_BY_CATEGORY = new Map([
  [1, 128],
  [3, 192],
  [5, 256],
]);

/** Returns the integers from `first` to `last`, inclusive. */
const listRange = (first: number, last: number) =>
  Array.from({ length: last - first + 1 }, (_, i) => first + i);

const computeBinomial = (n: number, k: number) =>
  listRange(1, k).reduce((product, i) => (product * (n - k + i)) / i, 1);

/** The probability of at least `minCount` successes in `n` trials of probability `p`. */
const computeBinomialTail = (minCount: number, n: number, p: number) =>
  listRange(minCount, n).reduce(
    (sum, i) => sum + computeBinomial(n, i) * p ** i * (1 - p) ** (n - i),
    0,
  );

/**
 * The cost of the Kales-Zaverucha attack on `tau` repetitions. For each challenge `i`, the forger
 * retries until a false proof passes in some repetitions, each with probability
 * `cheatProbabilities[i]`. In the remaining repetitions, the forger guesses which of the `N`
 * parties is hidden.
 */
function computeSplitAttackCost(N: number, tau: number, cheatProbabilities: number[]): number {
  const [p, ...laterProbabilities] = cheatProbabilities;
  if (p === undefined) return N ** tau;
  return Math.min(
    ...listRange(0, tau).map(
      (count) =>
        1 / computeBinomialTail(count, tau, p) +
        computeSplitAttackCost(N, tau - count, laterProbabilities),
    ),
  );
}

type Formula<Name extends string> = (parameters: Record<Name, number>) => number;

/** Each formula receives the parameters from its family's metadata.c. */
const FORMULAS: Record<string, Formula<string> | undefined> = {
  mirith: ({ N, tau, s }: Record<'N' | 'tau' | 's', number>) =>
    computeSplitAttackCost(N, tau, [16 ** -s]),
  // Cut-and-choose: the forger corrupts e of the M setups, and all e must be among the tau unopened
  // setups.
  mesquite: ({ N, tau, M }: Record<'N' | 'tau' | 'M', number>) =>
    Math.min(
      ...listRange(0, tau).map(
        (e) => (computeBinomial(M, tau) * N ** (tau - e)) / computeBinomial(M - e, tau - e),
      ),
    ),
  // One digest selects both challenges of all r rounds, and a forger can respond to 4 of a round's
  // 6 challenge pairs.
  sofia: ({ r }: Record<'r', number>) => (6 / 4) ** r,
  rainier: ({ N, tau, r, n }: Record<'N' | 'tau' | 'r' | 'n', number>) =>
    computeSplitAttackCost(N, tau, [(2 * r) / (2 ** n - r)]),
  banquet: ({ N, tau, w, m2 }: Record<'N' | 'tau' | 'w' | 'm2', number>) =>
    computeSplitAttackCost(N, tau, [2 ** (-8 * w), (2 * m2) / (2 ** (8 * w) - m2)]),
  // A false degree-2 proof passes at 2 of the N points of a repetition, and grinding costs 2^w.
  mqom: ({ N, tau, w }: Record<'N' | 'tau' | 'w', number>) => (N / 2) ** tau * 2 ** w,
  // A false degree-d_zk proof passes at d_zk of the 2^lambda values of chall_3, and the forger
  // chooses values that satisfy the w_grind and T_open conditions (report FAEST-6 on ngcc.dev).
  faest: ({ lambda, d_zk }: Record<'lambda' | 'd_zk', number>) => 2 ** lambda / d_zk,
};

function computeForgingCost(algorithm: Algorithm): ForgingCost {
  const { id, family, category } = algorithm;
  const formula = FORMULAS[family];
  if (!formula) {
    const families = Object.keys(FORMULAS).join(', ');
    throw new Error(`The family "${family}" has no forging formula; expected one of ${families}`);
  }
  const targetBits = TARGET_BITS_BY_CATEGORY.get(category);
  if (!targetBits) throw new Error(`The category of ${id} is ${category}; expected 1, 3 or 5`);
  const costBits = Math.log2(formula(getMetadata(algorithm).parameters));
  // A renamed parameter yields NaN, and `NaN < targetBits` is false, which would hide a weakness.
  if (!Number.isFinite(costBits)) {
    throw new Error(`The forging cost of ${id} is 2^${costBits}; expected a finite exponent`);
  }
  return { id, family, costBits, targetBits };
}

/** Returns one row for each of `algorithms`. Throws if a family has no formula. */
export const listForgingCosts = (algorithms: readonly Algorithm[]): ForgingCost[] =>
  algorithms.map(computeForgingCost);

/** Returns a Markdown table of the `costs` below `targetBits`. Equal costs share one row. */
export function formatForgingCostTable(costs: readonly ForgingCost[]): string {
  const formatCost = ({ costBits }: ForgingCost) => `2^${costBits.toFixed(2)}`;
  const groups = Map.groupBy(
    costs.filter(({ costBits, targetBits }) => costBits < targetBits),
    (cost) => `${cost.family} ${formatCost(cost)}`,
  );
  return formatTable(
    ['Parameter sets', 'Cost', 'Target'],
    [...groups.values()].map((group) => [
      group.map(({ id }) => `\`${id}\``).join(', '),
      formatCost(group[0]!),
      `2^${group[0]!.targetBits}`,
    ]),
  );
}
