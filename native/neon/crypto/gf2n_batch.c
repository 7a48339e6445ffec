/* Batched GF(2^n) products with PMULL. */
#include <arm_neon.h>

#include "kernels/gf2n_batch/carryless.h"
#include "kernels/gf2n_batch/dispatch.h"

HS_INLINE limb_pair multiply_low_limbs(limb_pair a, limb_pair b) {
  return (limb_pair)vreinterpretq_u64_p128(vmull_p64(a[0], b[0]));
}

HS_INLINE limb_pair multiply_high_limbs(limb_pair a, limb_pair b) {
  return (limb_pair)vreinterpretq_u64_p128(vmull_high_p64((poly64x2_t)a, (poly64x2_t)b));
}

const hs_gf2n_batch_impl hs_gf2n_batch_pmull_impl = {
    multiply_elements, multiply_by_public, multiply_by_public_wide, flush_pending_products};
