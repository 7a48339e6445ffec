import { countSpongePermutations, defineMetadata, type PermutationCounts } from './metadata.ts';
import { parameterSets } from './parameters/rainier.ts';
import { countPartyPermutations } from './rainier-banquet.ts';

type ParameterSet = (typeof parameterSets)[keyof typeof parameterSets];

function countPermutations({ r, n, N, tau }: ParameterSet): PermutationCounts {
  const B = n / 8;
  const rate = n === 128 ? 168 : 136;

  const h1 = countSpongePermutations(rate, 65 + 2 * B + tau * B * (3 * N + 2 * r + 2));
  const h2 = countSpongePermutations(rate, 33 + 2 * B + tau * 3 * B * (N + 1));
  const sharedCount = h1 + h2 + countSpongePermutations(rate, 2 * B, tau * B) + 1;
  const seeds = countSpongePermutations(rate, 34 + 3 * B, 32 + tau * B);
  const [all, opened] = countPartyPermutations(
    N,
    countSpongePermutations(rate, 36 + B, (2 * r + 4) * B),
  );

  return [sharedCount + seeds + tau * all, sharedCount + tau * opened];
}

export const getMetadata = defineMetadata(parameterSets, {
  leafCount: ({ N, tau }) => N * tau,
  variant: ({ r }) => `${r} rounds`,
  // This parameter set's N is not a power of two, so its GGM trees are incomplete.
  extraRepresentatives: ['rainier4-128-n31'],
  permutations: countPermutations,
});
