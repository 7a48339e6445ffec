#include "core/cpu.h"

#include "headsign.h"

/* AES-NI predates AVX2, so HEADSIGN_BASELINE_CPU does not disable AES-NI. */
unsigned hs_cpu_get_features(unsigned flags) {
  __builtin_cpu_init();
  const bool avx512 = !(flags & HEADSIGN_BASELINE_CPU) && __builtin_cpu_supports("avx512f") &&
                      __builtin_cpu_supports("avx512vl");
  return (avx512 ? HS_CPU_AVX512 : 0) | (__builtin_cpu_supports("aes") ? HS_CPU_AES : 0);
}

const char *headsign_kernels(unsigned flags) {
  __builtin_cpu_init();
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi") ||
      !__builtin_cpu_supports("bmi2") || !__builtin_cpu_supports("pclmul")) {
    return nullptr;
  }
  return hs_cpu_has_feature(flags, HS_CPU_AVX512) ? "avx512" : "avx2";
}
