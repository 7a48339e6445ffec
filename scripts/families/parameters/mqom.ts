// Written by `npm run build:wasm` from native/schemes/mqom. Do not edit.
// prettier-ignore
export const parameterSets = {
  'mqom3-cat1-gf16-fast-ct': { lambda_bytes: 16, n: 64, x_bytes: 32, element_bytes: 1, log_N: 8, N: 256, tau: 17, w: 9, T_open: 0, lowMemoryBytes: 160271 },
  'mqom3-cat1-gf16-fast-ot': { lambda_bytes: 16, n: 64, x_bytes: 32, element_bytes: 1, log_N: 8, N: 256, tau: 17, w: 9, T_open: 119, lowMemoryBytes: 159615 },
  'mqom3-cat1-gf16-short-ct': { lambda_bytes: 16, n: 64, x_bytes: 32, element_bytes: 2, log_N: 11, N: 2048, tau: 12, w: 8, T_open: 0, lowMemoryBytes: 121967 },
  'mqom3-cat1-gf16-short-ot': { lambda_bytes: 16, n: 64, x_bytes: 32, element_bytes: 2, log_N: 11, N: 2048, tau: 12, w: 8, T_open: 120, lowMemoryBytes: 121519 },
  'mqom3-cat1-gf2-shorter-ct': { lambda_bytes: 16, n: 160, x_bytes: 20, element_bytes: 2, log_N: 12, N: 4096, tau: 10, w: 18, T_open: 0, lowMemoryBytes: 123263 },
  'mqom3-cat1-gf2-shorter-ot': { lambda_bytes: 16, n: 160, x_bytes: 20, element_bytes: 2, log_N: 13, N: 8192, tau: 10, w: 8, T_open: 110, lowMemoryBytes: 124191 },
  'mqom3-cat3-gf16-fast-ct': { lambda_bytes: 24, n: 96, x_bytes: 48, element_bytes: 1, log_N: 8, N: 256, tau: 26, w: 10, T_open: 0, lowMemoryBytes: 311999 },
  'mqom3-cat3-gf16-fast-ot': { lambda_bytes: 24, n: 96, x_bytes: 48, element_bytes: 1, log_N: 8, N: 256, tau: 26, w: 10, T_open: 186, lowMemoryBytes: 311119 },
  'mqom3-cat3-gf16-short-ct': { lambda_bytes: 24, n: 96, x_bytes: 48, element_bytes: 2, log_N: 11, N: 2048, tau: 18, w: 12, T_open: 0, lowMemoryBytes: 246815 },
  'mqom3-cat3-gf16-short-ot': { lambda_bytes: 24, n: 96, x_bytes: 48, element_bytes: 2, log_N: 11, N: 2048, tau: 19, w: 2, T_open: 175, lowMemoryBytes: 251471 },
  'mqom3-cat3-gf2-shorter-ct': { lambda_bytes: 24, n: 240, x_bytes: 30, element_bytes: 2, log_N: 12, N: 4096, tau: 16, w: 16, T_open: 0, lowMemoryBytes: 233951 },
  'mqom3-cat3-gf2-shorter-ot': { lambda_bytes: 24, n: 240, x_bytes: 30, element_bytes: 2, log_N: 12, N: 4096, tau: 17, w: 5, T_open: 170, lowMemoryBytes: 239119 },
  'mqom3-cat5-gf16-fast-ct': { lambda_bytes: 32, n: 128, x_bytes: 64, element_bytes: 1, log_N: 8, N: 256, tau: 35, w: 11, T_open: 0, lowMemoryBytes: 462799 },
  'mqom3-cat5-gf16-fast-ot': { lambda_bytes: 32, n: 128, x_bytes: 64, element_bytes: 1, log_N: 8, N: 256, tau: 36, w: 4, T_open: 235, lowMemoryBytes: 467071 },
  'mqom3-cat5-gf16-short-ct': { lambda_bytes: 32, n: 128, x_bytes: 64, element_bytes: 2, log_N: 11, N: 2048, tau: 25, w: 6, T_open: 0, lowMemoryBytes: 353215 },
  'mqom3-cat5-gf16-short-ot': { lambda_bytes: 32, n: 128, x_bytes: 64, element_bytes: 2, log_N: 11, N: 2048, tau: 25, w: 6, T_open: 238, lowMemoryBytes: 351775 },
  'mqom3-cat5-gf2-shorter-ct': { lambda_bytes: 32, n: 320, x_bytes: 40, element_bytes: 2, log_N: 12, N: 4096, tau: 22, w: 14, T_open: 0, lowMemoryBytes: 334399 },
  'mqom3-cat5-gf2-shorter-ot': { lambda_bytes: 32, n: 320, x_bytes: 40, element_bytes: 2, log_N: 12, N: 4096, tau: 22, w: 14, T_open: 241, lowMemoryBytes: 333519 },
};
