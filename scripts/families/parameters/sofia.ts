// Written by `npm run build:wasm` from native/schemes/sofia. Do not edit.
// prettier-ignore
export const parameterSets = {
  'sofia-4-128': { n: 128, r: 438, lowMemoryBytes: 108879 },
};
