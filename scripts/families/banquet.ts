import { countSpongePermutations, defineMetadata, type PermutationCounts } from './metadata.ts';
import { parameterSets } from './parameters/banquet.ts';
import { countPartyPermutations } from './rainier-banquet.ts';

type ParameterSet = (typeof parameterSets)[keyof typeof parameterSets];

function countPermutations({ kappa, B, beta, w, m1, m2, N, tau }: ParameterSet): PermutationCounts {
  const rate = kappa === 16 ? 168 : 136;
  const witness = kappa + m1 * m2 * beta;

  const h1 = countSpongePermutations(rate, 65 + 2 * B + tau * (N * (2 * kappa + B) + witness));
  const h2 = countSpongePermutations(rate, 33 + 2 * kappa + tau * (m2 + 1) * w);
  const h3 = countSpongePermutations(rate, 33 + 2 * kappa + tau * (2 * m1 + 1) * (N + 1) * w);
  const streams =
    countSpongePermutations(rate, 2 * kappa, tau * m1 * w) +
    countSpongePermutations(rate, 2 * kappa, tau * w) +
    1;
  const sharedCount = h1 + h2 + h3 + streams;
  const seeds = countSpongePermutations(rate, 34 + kappa + 2 * B, 32 + tau * kappa);
  const tape = countSpongePermutations(rate, 36 + kappa, witness + (2 * m1 + m2 + 1) * w);
  const [all, opened] = countPartyPermutations(N, tape);

  return [sharedCount + seeds + tau * all, sharedCount + tau * opened];
}

export const getMetadata = defineMetadata(parameterSets, {
  leafCount: ({ N, tau }) => N * tau,
  variant: ({ evenMansour, beta }) => `${evenMansour ? 'em' : ''}${beta > 1 ? 'ls' : ''}aes`,
  // This parameter set uses the larger extension field for the multiplication check.
  extraRepresentatives: ['banquet-emaes-128-n107'],
  permutations: countPermutations,
});
