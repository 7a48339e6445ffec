// Resolves the algorithm ids and family names on the command line.
import { type Algorithm, type AlgorithmId, algorithms } from '../entries/index.ts';
import { createValueError, UsageError } from './errors.ts';
import { printDiagnostic } from './terminal.ts';

export type AlgorithmInfo = Algorithm<AlgorithmId>;

export const DEFAULT_ALGORITHM = 'mqom3-cat1-gf16-fast-ot+ed25519' satisfies AlgorithmId;

export const NON_HYBRID_ALGORITHMS: AlgorithmInfo[] = Object.values(algorithms);

export const isHybrid = (id: string) => id.endsWith('+ed25519');

/**
 * Throws `UsageError` if `id` is a hybrid: `option` targets the C library, which has no Ed25519.
 */
export function rejectHybrid(option: string, id: string): void {
  if (!isHybrid(id)) return;
  throw new UsageError(
    `${option} requires a non-hybrid key, because the C library has no Ed25519; received the algorithm ${id}`,
  );
}

/** Returns the algorithm or hybrid whose id is `id`, or `undefined`. */
export function findAlgorithm(id: string): AlgorithmInfo | undefined {
  const algorithm = (algorithms as Partial<Record<string, AlgorithmInfo>>)[id];
  return algorithm?.id === id ? algorithm : undefined;
}

/** `name` is case-insensitive, because the docs refer to the family `mirith` as MiRitH. */
export const getFamilyAlgorithms = (name: string) =>
  NON_HYBRID_ALGORITHMS.filter(({ family }) => family === name.toLowerCase());

/** Each of `names` is an algorithm id or a family name. */
export function resolveAlgorithms(names: string[]): AlgorithmInfo[] {
  return names.flatMap((name) => {
    const matches = findAlgorithm(name) ?? getFamilyAlgorithms(name);
    if (!Array.isArray(matches) || matches.length > 0) return matches;
    throw createValueError('an operand', 'an id or a family of "headsign list"', name);
  });
}

/**
 * Returns the ids in `subset`, or their common prefix if `subset` has more than 3 algorithms. The
 * prefix is preceded by a count if it also matches other algorithms in `all`.
 */
function describeSubset(subset: readonly AlgorithmInfo[], all: readonly AlgorithmInfo[]): string {
  if (subset.length <= 3) return subset.map(({ id }) => id).join(', ');
  let prefix: string = subset[0]!.id;
  while (!subset.every(({ id }) => id.startsWith(prefix))) prefix = prefix.slice(0, -1);
  const matchCount = all.filter(({ id }) => id.startsWith(prefix)).length;
  return `${matchCount === subset.length ? '' : `${subset.length} of the ${matchCount} `}${prefix}*`;
}

/**
 * Prints each distinct caution of `selection` once, on standard error so that standard output stays
 * parseable.
 */
export function printCautions(selection: readonly AlgorithmInfo[]): void {
  for (const [caution, subset] of Map.groupBy(selection, ({ caution }) => caution)) {
    if (caution) printDiagnostic(`caution for ${describeSubset(subset, selection)}: ${caution}`);
  }
}
