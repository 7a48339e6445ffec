/* AArch64 guarantees data-independent instruction timing only while PSTATE.DIT is set (FEAT_DIT).
 * On other architectures these functions are empty. */
#ifndef HEADSIGN_API_DIT_H
#define HEADSIGN_API_DIT_H

#include "core/bytes.h"

#ifdef __aarch64__

#ifdef __linux__
#include <sys/auxv.h>

HS_INLINE bool hs_has_dit(void) { return (getauxval(AT_HWCAP) & HWCAP_DIT) != 0; }
#elif __ARM_ARCH >= 9 || defined(__ENVIRONMENT_MAC_OS_X_VERSION_MIN_REQUIRED__)
/* Armv9 requires FEAT_DIT, and all Apple silicon implements it. */
HS_INLINE bool hs_has_dit(void) { return true; }
#else
HS_INLINE bool hs_has_dit(void) { return false; }
#endif

/* The generic encoding of the DIT register; assemblers accept the name `dit` only for Armv8.4 or
 * later. */
#define HS_DIT_REGISTER "s3_3_c4_c2_5"

/* Sets PSTATE.DIT if the processor supports it. Returns whether DIT changed, for
 * hs_restore_dit(). */
HS_INLINE bool hs_enable_dit(void) {
  constexpr uint64_t DIT_BIT = 1 << 24;
  if (!hs_has_dit()) {
    return false;
  }
  uint64_t previous;
  __asm__ volatile("mrs %0, " HS_DIT_REGISTER : "=r"(previous));
  __asm__ volatile("msr " HS_DIT_REGISTER ", %0\n\tisb" : : "r"(DIT_BIT) : "memory");
  return (previous & DIT_BIT) == 0;
}

HS_INLINE void hs_restore_dit(bool was_changed) {
  if (was_changed) {
    __asm__ volatile("msr " HS_DIT_REGISTER ", xzr" : : : "memory");
  }
}

#else

HS_INLINE bool hs_enable_dit(void) { return false; }
HS_INLINE void hs_restore_dit([[maybe_unused]] bool was_changed) {}

#endif
#endif
