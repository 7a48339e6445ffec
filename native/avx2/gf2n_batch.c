/* Batched GF(2^n) products with PCLMULQDQ. */
#include <immintrin.h>

#include "kernels/gf2n_batch/carryless.h"

HS_INLINE limb_pair multiply_low_limbs(limb_pair a, limb_pair b) {
  return (limb_pair)_mm_clmulepi64_si128((__m128i)a, (__m128i)b, 0x00);
}

HS_INLINE limb_pair multiply_high_limbs(limb_pair a, limb_pair b) {
  return (limb_pair)_mm_clmulepi64_si128((__m128i)a, (__m128i)b, 0x11);
}

size_t hs_gf2n_batch_init(hs_gf2n_batch *batch, hs_gf2n_field field) {
  static const hs_gf2n_batch_impl impl = {multiply_elements, multiply_by_public,
                                          multiply_by_public_wide, flush_pending_products};
  *batch = (hs_gf2n_batch){.impl = &impl, .field = field};
  return 0;
}
