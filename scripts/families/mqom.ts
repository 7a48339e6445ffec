import { defineMetadata } from './metadata.ts';
import { parameterSets } from './parameters/mqom.ts';

export const getMetadata = defineMetadata(parameterSets, {
  leafCount: ({ N, tau }) => N * tau,
  variant: ({ T_open }) => (T_open === 0 ? 'correlated trees' : 'one tree'),
  // This parameter set uses GF(2^16), and its GGM trees are expanded in several chunks.
  extraRepresentatives: ['mqom3-cat1-gf16-short-ct'],
});
