import { getExpectedDigest } from '../../scripts/kat/targets.ts';
import { defineDigestTests, defineVectorTests } from '../support/known-answers.ts';
import { fastSets } from '../support/library.ts';
import {
  buildCases,
  emulatedTargets,
  higherSets,
  hostTargets,
  variantSets,
} from '../support/targets.ts';

const coveredSets = [...variantSets, ...higherSets];
const cases = [
  ...buildCases(['wasm-simd', 'wasm-scalar', ...hostTargets], coveredSets),
  ...buildCases(emulatedTargets, variantSets),
];

defineDigestTests(
  cases.filter(({ id }) => getExpectedDigest(id, 1)),
  1,
);
defineVectorTests([
  ...buildCases(hostTargets.slice(1), fastSets),
  ...buildCases(['ref'], coveredSets),
  ...buildCases(emulatedTargets, variantSets),
]);
// The long tests cover the remaining records and the digests of `higherSets`.
defineVectorTests(buildCases(emulatedTargets, higherSets), 1);
