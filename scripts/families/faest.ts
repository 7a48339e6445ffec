import { defineMetadata } from './metadata.ts';
import { parameterSets } from './parameters/faest.ts';

export const getMetadata = defineMetadata(parameterSets, {
  leafCount: ({ L }) => L,
  variant: ({ em }) => (em ? 'Even-Mansour' : 'AES'),
  // This parameter set's element size is not a multiple of the vector size, and its OWF encrypts
  // two blocks.
  extraRepresentatives: ['faest3-192f'],
});
