/* GF(2^n) with PMULL. */
#include <arm_neon.h>

#include "kernels/gf2n/carryless.h"
#include "kernels/gf2n/dispatch.h"

HS_INLINE limb_pair multiply_limbs_carryless(uint64_t a, uint64_t b) {
  return (limb_pair)vreinterpretq_u64_p128(vmull_p64(a, b));
}

const hs_gf2n_impl hs_gf2n_pmull_impl = {compute_dot_product_carryless, square_elements_carryless,
                                         add_dot_products_carryless};
