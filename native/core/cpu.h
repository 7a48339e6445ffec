/* CPU feature detection. Each back end implements this header and headsign_kernels() in cpu.c,
 * which is compiled without instruction-set options so that it runs on every CPU. */
#ifndef HEADSIGN_CORE_CPU_H
#define HEADSIGN_CORE_CPU_H

/* The optional instruction-set extensions. Only the files in the subdirectory named beside each
 * constant are compiled with that extension's instructions. */
typedef enum hs_cpu_feature {
  HS_CPU_AVX512 = 1, /* avx2/avx512: AVX-512 F and VL */
  HS_CPU_AES = 2,    /* avx2/aes: AES-NI. neon/crypto: Arm's AES instructions */
  HS_CPU_PMULL = 4,  /* neon/crypto: Arm's 64-bit carry-less multiplication */
  HS_CPU_SHA3 = 8    /* neon/sha3: Arm's SHA3 instructions */
} hs_cpu_feature;

/* Returns the bit mask of hs_cpu_feature values that the CPU supports and the context's `flags`
 * allow. */
unsigned hs_cpu_get_features(unsigned flags);

static inline bool hs_cpu_has_feature(unsigned flags, hs_cpu_feature feature) {
  return (hs_cpu_get_features(flags) & feature) != 0;
}

#endif
