// Written by `npm run build:wasm` from native/schemes/faest. Do not edit.
// prettier-ignore
export const parameterSets = {
  'faest3-128f': { em: 0, lambda: 128, tau: 17, w_grind: 8, T_open: 108, L: 2304, ell: 960, n_mult: 312, d_zk: 7, lowMemoryBytes: 231343 },
  'faest3-128s': { em: 0, lambda: 128, tau: 11, w_grind: 7, T_open: 102, L: 22528, ell: 960, n_mult: 312, d_zk: 7, lowMemoryBytes: 892799 },
  'faest3-192f': { em: 0, lambda: 192, tau: 24, w_grind: 8, T_open: 163, L: 5120, ell: 1728, n_mult: 504, d_zk: 7, lowMemoryBytes: 548311 },
  'faest3-192s': { em: 0, lambda: 192, tau: 16, w_grind: 12, T_open: 162, L: 40960, ell: 1728, n_mult: 504, d_zk: 7, lowMemoryBytes: 2295351 },
  'faest3-256f': { em: 0, lambda: 256, tau: 33, w_grind: 8, T_open: 229, L: 6400, ell: 2208, n_mult: 704, d_zk: 7, lowMemoryBytes: 897503 },
  'faest3-256s': { em: 0, lambda: 256, tau: 22, w_grind: 6, T_open: 225, L: 61440, ell: 2208, n_mult: 696, d_zk: 7, lowMemoryBytes: 4450719 },
  'faest3-em-128f': { em: 1, lambda: 128, tau: 17, w_grind: 8, T_open: 105, L: 2304, ell: 640, n_mult: 312, d_zk: 7, lowMemoryBytes: 197311 },
  'faest3-em-128s': { em: 1, lambda: 128, tau: 11, w_grind: 7, T_open: 103, L: 22528, ell: 640, n_mult: 312, d_zk: 7, lowMemoryBytes: 858863 },
  'faest3-em-192f': { em: 1, lambda: 192, tau: 25, w_grind: 8, T_open: 171, L: 4352, ell: 1152, n_mult: 504, d_zk: 7, lowMemoryBytes: 463543 },
  'faest3-em-192s': { em: 1, lambda: 192, tau: 16, w_grind: 8, T_open: 162, L: 49152, ell: 1152, n_mult: 504, d_zk: 7, lowMemoryBytes: 2642535 },
  'faest3-em-256f': { em: 1, lambda: 256, tau: 33, w_grind: 8, T_open: 229, L: 6400, ell: 1792, n_mult: 704, d_zk: 7, lowMemoryBytes: 842623 },
  'faest3-em-256s': { em: 1, lambda: 256, tau: 22, w_grind: 6, T_open: 218, L: 61440, ell: 1792, n_mult: 696, d_zk: 7, lowMemoryBytes: 4392095 },
};
