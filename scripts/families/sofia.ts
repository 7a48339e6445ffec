import { countSpongePermutations, defineMetadata, type PermutationCounts } from './metadata.ts';
import { parameterSets } from './parameters/sofia.ts';

type ParameterSet = (typeof parameterSets)[keyof typeof parameterSets];

const RATE = 168;

function countPermutations({ r }: ParameterSet): PermutationCounts {
  // A round adds 2 commitments and 5 blinded responses (320 bytes), each from one permutation.
  const transcript = countSpongePermutations(RATE, 64 + 320 * r + 32);
  const challenges = 2;
  const masks = countSpongePermutations(RATE, 32 + 32, 96 * r);
  return [1 + masks + 7 * r + transcript + challenges, 3 * r + transcript + challenges];
}

export const getMetadata = defineMetadata(parameterSets, {
  leafCount: ({ r }) => 2 * r,
  permutations: countPermutations,
});
