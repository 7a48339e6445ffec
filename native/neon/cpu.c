#include "core/cpu.h"

#include "headsign.h"

#ifdef __linux__
#include <sys/auxv.h>

static unsigned detect_features(void) {
  const unsigned long hwcap = getauxval(AT_HWCAP);
  return (hwcap & HWCAP_AES ? HS_CPU_AES : 0) | (hwcap & HWCAP_PMULL ? HS_CPU_PMULL : 0) |
         (hwcap & HWCAP_SHA3 ? HS_CPU_SHA3 : 0);
}
#else
/* Without getauxval(), returns the features that the compiler's target guarantees. */
static unsigned detect_features(void) {
  unsigned features = 0;
#ifdef __ARM_FEATURE_AES
  features |= HS_CPU_AES | HS_CPU_PMULL;
#endif
#ifdef __ARM_FEATURE_SHA3
  features |= HS_CPU_SHA3;
#endif
  return features;
}
#endif

unsigned hs_cpu_get_features(unsigned flags) {
  return flags & HEADSIGN_BASELINE_CPU ? 0 : detect_features();
}

const char *headsign_kernels(unsigned flags) {
  return hs_cpu_has_feature(flags, HS_CPU_SHA3) ? "neon-sha3" : "neon";
}
