// Lists the algorithms and targets that the native tests cover, derived from the algorithm table.
import {
  selectLowestCost,
  fitsInM4Memory,
  selectRepresentatives,
  getVariantKey,
} from '../../scripts/families/selection.ts';
import { hasAvx512 } from '../../scripts/lib/native.ts';
import { allSets } from './library.ts';

/** The lowest-cost parameter set of each variant in each NIST category. */
export const levelSets = selectLowestCost(
  allSets,
  (set) => `${getVariantKey(set)} ${set.category}`,
);

export const variantSets = selectRepresentatives(allSets);

/** The `levelSets` that are not in `variantSets`. They are slow under emulation. */
export const higherSets = levelSets.filter((set) => !variantSets.includes(set));

/** AVX-512 is selected at run time in the `avx2` build, and QEMU cannot emulate it. */
export const hostTargets = ['ref', 'avx2', ...((await hasAvx512()) ? ['avx512'] : [])];
export const emulatedTargets = ['neon', 'neon-sha3', 'm4'];
export const nativeNames = [...hostTargets, ...emulatedTargets];
export const allTargets = ['wasm-simd', 'wasm-scalar', ...nativeNames];

export const buildCases = (targets, sets) =>
  sets.flatMap((set) =>
    targets
      .filter((target) => target !== 'm4' || fitsInM4Memory(set))
      .map((target) => ({ target, id: set.id, set })),
  );
