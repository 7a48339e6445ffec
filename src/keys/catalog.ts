// Indexes an entry point's algorithms and their hybrids by id.
import { type Loader, selectedBuild } from '../engine/loader.ts';
import { HeadsignError } from '../errors.ts';
import type { Algorithm, Build } from '../types.ts';
import { createTypeError } from './arguments.ts';
import type { Family } from './family.ts';
import { describeHybrid } from './hybrid.ts';

export interface CatalogEntry {
  readonly algorithm: Algorithm;
  /** The algorithm that the module runs: `algorithm`, or a hybrid's post-quantum component. */
  readonly postQuantum: Algorithm;
  readonly loaders: Readonly<Record<Build, Loader>>;
}

export interface Catalog {
  readonly entries: ReadonlyMap<string, CatalogEntry>;
  /** @throws `UNKNOWN_ALGORITHM` if the catalog has no entry for `id`. */
  readonly getEntry: (id: unknown) => CatalogEntry;
}

export const getLoader = (entry: CatalogEntry) => entry.loaders[selectedBuild()];
export const isHybrid = (entry: CatalogEntry) => entry.algorithm !== entry.postQuantum;

function computeEditDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) {
      next.push(Math.min(next[j]! + 1, row[j + 1]! + 1, row[j]! + (a[i] === b[j] ? 0 : 1)));
    }
    row = next;
  }
  return row[b.length]!;
}

/** Returns an error hint. It never quotes `id`, which may be a key passed by mistake. */
function suggestAlgorithm(id: string, entries: Iterable<CatalogEntry>): string {
  const requested = id.slice(0, 64).toLowerCase();
  const algorithms = Array.from(entries, ({ algorithm }) => algorithm);
  // At equal edit distance, an algorithm without `caution` is preferred.
  const distances = algorithms.map(
    ({ id, caution }) => computeEditDistance(requested, id.toLowerCase()) + (caution ? 0.5 : 0),
  );
  const minDistance = Math.min(...distances);
  const nearest = algorithms[distances.indexOf(minDistance)]!;
  // A typo changes at most a third of the id, not counting the suffix that all hybrids share.
  const isTypo =
    3 * Math.floor(minDistance) <= nearest.id.split('+')[0]!.length ||
    requested.includes(nearest.family);
  if (isTypo) return `the nearest available id is '${nearest.id}'`;
  return `the available families are ${[...new Set(algorithms.map(({ family }) => family))].join(', ')}`;
}

export function createCatalog(families: readonly Family[]): Catalog {
  const entries = new Map<string, CatalogEntry>();
  for (const { algorithms, loaders } of families) {
    for (const postQuantum of algorithms) {
      for (const algorithm of [postQuantum, describeHybrid(postQuantum)]) {
        entries.set(algorithm.id, { algorithm, postQuantum, loaders });
      }
    }
  }
  const getEntry = (id: unknown) => {
    if (typeof id !== 'string') throw createTypeError('The algorithm id', 'a string', id);
    const entry = entries.get(id);
    if (entry) return entry;
    const message = `Unknown algorithm; ${suggestAlgorithm(id, entries.values())}`;
    throw new HeadsignError('UNKNOWN_ALGORITHM', message);
  };
  return { entries, getEntry };
}
