/* The mask for constant-time selection. */
#ifndef HEADSIGN_CORE_MASK_H
#define HEADSIGN_CORE_MASK_H

#include "core/bytes.h"

/* Returns all ones if bit 0 of `bits` is set, and 0 otherwise. The optimization barrier prevents
 * the compiler from inferring that `mask` is 0 or -1 and emitting a secret-dependent branch. The
 * barrier operand is 32 bits wide, which is one register on every target. */
HS_INLINE uint64_t hs_ct_mask_from_bit(uint32_t bits) {
  int32_t mask = -(int32_t)(bits & 1);
  __asm__("" : "+r"(mask));
  return (uint64_t)(int64_t)mask;
}

#endif
