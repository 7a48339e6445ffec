import { countSpongePermutations, defineMetadata, type PermutationCounts } from './metadata.ts';
import { parameterSets } from './parameters/mirith.ts';

type ParameterSet = (typeof parameterSets)[keyof typeof parameterSets];

/** Returns the parameters of `id`, named by the specification's symbols. */
export const getMirithParameters = (id: string): ParameterSet =>
  parameterSets[id as keyof typeof parameterSets];

function countPermutations({
  hypercube,
  L,
  n,
  k,
  r,
  s,
  tau,
  D,
  N,
}: ParameterSet): PermutationCounts {
  const getMatrixBytes = (rows: number, columns: number) => Math.ceil(rows / 2) * columns;
  const countHashPermutations = (bytes: number) =>
    countSpongePermutations(200 - 4 * L, 2 * L + bytes);
  const countPrgPermutations = (bytes: number) => countSpongePermutations(136, 3 * L, bytes);
  const aux = getMatrixBytes(k, 1) + getMatrixBytes(r, n - r) + getMatrixBytes(s, n - r);
  const leaf = countPrgPermutations(getMatrixBytes(s, r) + aux) + countHashPermutations(8 + L);
  const digests = hypercube
    ? countHashPermutations(4 + N * 2 * L) + D * countHashPermutations(4 + 2 * getMatrixBytes(s, n))
    : 0;
  const repetition =
    N * (1 + leaf) + countHashPermutations(8 + L + aux) - countHashPermutations(8 + L) + digests;
  const h1 = countHashPermutations(32 + tau * 2 * L * (hypercube ? 1 : N));
  const h2 = countHashPermutations(
    32 + tau * (hypercube ? D * 2 * L : N * getMatrixBytes(s, n)) + 2 * L,
  );
  const sign =
    tau * repetition +
    h1 +
    h2 +
    countPrgPermutations(tau * getMatrixBytes(s, n)) +
    countPrgPermutations(4 * tau);

  return [sign, sign - tau * (1 + D + leaf)];
}

export const getMetadata = defineMetadata(parameterSets, {
  leafCount: ({ N, tau }) => N * tau,
  variant: ({ hypercube }) => (hypercube ? 'hypercube' : 'flat'),
  // This parameter set's GGM trees are expanded in several chunks.
  extraRepresentatives: ['mirith-hypercube-Ib-short'],
  permutations: countPermutations,
});
