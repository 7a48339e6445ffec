import { countSpongePermutations, defineMetadata, type PermutationCounts } from './metadata.ts';
import { parameterSets } from './parameters/mesquite.ts';

type ParameterSet = (typeof parameterSets)[keyof typeof parameterSets];

/**
 * Returns the expected number of internal nodes that are ancestors of at least one of `tau` random
 * leaves, in a tree of `M` leaves.
 */
function estimateAncestorCount(M: number, tau: number): number {
  const countLeaves = (k: number): number =>
    k >= M ? 1 : countLeaves(2 * k) + countLeaves(2 * k + 1);
  let expected = 0;
  for (let k = 1; k < M; k++) {
    const otherLeafCount = M - countLeaves(k);
    let missProbability = 1;
    for (let i = 0; i < tau; i++) missProbability *= Math.max(0, otherLeafCount - i) / (M - i);
    expected += 1 - missProbability;
  }
  return expected;
}

function countPermutations({ S, n, N, M, tau }: ParameterSet): PermutationCounts {
  const [D, V] = [2 * S, n / 4];

  // The state that has absorbed t and the message is shared between calls, so it is not counted.
  const countHashPermutations = (data: number, output = D) =>
    countSpongePermutations(S === 16 ? 168 : 136, V + 32 + 8 + data, output);
  const views = (N - 1) * countHashPermutations(S) + countHashPermutations(S + V);
  const preprocessing =
    (N - 1) * countHashPermutations(S) + N * countHashPermutations(S, 2 * V) + views;
  const hiddenWork =
    Math.log2(N) * countHashPermutations(S) + countHashPermutations(S, 2 * V) + views / N;
  const [leaf, merkleNode] = [countHashPermutations(N * V), countHashPermutations(2 * D)];
  const common =
    M * preprocessing + countHashPermutations((M * N + 1) * D) + countHashPermutations(D, 14 * tau);
  const ancestorCount = estimateAncestorCount(M, tau);

  return [
    1 + common + M * (countHashPermutations(S) + leaf) + (M - 1) * merkleNode,
    Math.round(
      common +
        tau * (leaf - hiddenWork) +
        (M - 1 - ancestorCount) * countHashPermutations(S) +
        ancestorCount * merkleNode,
    ),
  ];
}

export const getMetadata = defineMetadata(parameterSets, {
  leafCount: ({ N, M }) => N * M,
  permutations: countPermutations,
});
