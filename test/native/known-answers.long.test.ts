import { getLeafCount } from '../../scripts/families/selection.ts';
import { getExpectedDigest } from '../../scripts/kat/targets.ts';
import { defineDigestTests, defineVectorTests } from '../support/known-answers.ts';
import { allSets } from '../support/library.ts';
import {
  allTargets,
  buildCases,
  higherSets,
  hostTargets,
  nativeNames,
} from '../support/targets.ts';

const selectParameterSetsWithDigest = (records) =>
  allSets.filter(({ id }) => getExpectedDigest(id, records));
/** The SHA3 extension changes one kernel, so one parameter set per category is sufficient. */
const excludeSha3 = (targets) => targets.filter((target) => target !== 'neon-sha3');
const sha3Cases = buildCases(['neon-sha3'], higherSets);

defineDigestTests(
  [
    ...buildCases(excludeSha3(allTargets), selectParameterSetsWithDigest(1)),
    ...sha3Cases.filter(({ id }) => getExpectedDigest(id, 1)),
  ],
  1,
);
defineDigestTests(
  buildCases(
    ['avx2', 'wasm-simd'],
    // MQOM's category 5 short parameter sets have the largest leaf count that this filter accepts,
    // 51,200.
    selectParameterSetsWithDigest(100).filter((set) => getLeafCount(set) <= 51_200),
  ),
  100,
);

// On emulated targets, MiRitH is checked by `defineDigestTests` above instead of `defineVectorTests`.
const isMirith = ({ family }) => family === 'mirith';
defineVectorTests([
  ...buildCases(hostTargets, allSets.filter(isMirith)),
  ...buildCases(
    excludeSha3(nativeNames),
    allSets.filter((set) => !isMirith(set)),
  ),
  ...sha3Cases.filter(({ set }) => !isMirith(set)),
]);
