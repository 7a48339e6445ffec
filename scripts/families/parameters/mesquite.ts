// Written by `npm run build:wasm` from native/schemes/mesquite. Do not edit.
// prettier-ignore
export const parameterSets = {
  'mesquite-I-fast': { S: 16, n: 88, N: 8, M: 176, tau: 51, lowMemoryBytes: 183135 },
  'mesquite-I-compact': { S: 16, n: 88, N: 16, M: 232, tau: 37, lowMemoryBytes: 239231 },
  'mesquite-III-fast': { S: 24, n: 128, N: 8, M: 276, tau: 74, lowMemoryBytes: 431583 },
  'mesquite-III-compact': { S: 24, n: 128, N: 16, M: 354, tau: 55, lowMemoryBytes: 517567 },
  'mesquite-V-fast': { S: 32, n: 160, N: 8, M: 372, tau: 98, lowMemoryBytes: 766959 },
  'mesquite-V-compact': { S: 32, n: 160, N: 16, M: 460, tau: 74, lowMemoryBytes: 884255 },
};
