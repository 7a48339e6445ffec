/* GF(2^n) with PCLMULQDQ. */
#include <immintrin.h>

#include "kernels/gf2n/carryless.h"

HS_INLINE limb_pair multiply_limbs_carryless(uint64_t a, uint64_t b) {
  return (limb_pair)_mm_clmulepi64_si128(_mm_cvtsi64_si128((long long)a),
                                         _mm_cvtsi64_si128((long long)b), 0);
}

void hs_gf2n_compute_dot_product(const hs_gf2n_field *field, uint8_t *out, const uint8_t *a,
                                 const uint8_t *b, size_t term_count) {
  compute_dot_product_carryless(field, out, a, b, term_count);
}

void hs_gf2n_multiply_by_public(const hs_gf2n_field *field, uint8_t *out, const uint8_t *a,
                                const uint8_t *c) {
  compute_dot_product_carryless(field, out, a, c, 1);
}

void hs_gf2n_square(const hs_gf2n_field *field, uint8_t *elements, size_t count) {
  square_elements_carryless(field, elements, count);
}

void hs_gf2n_add_dot_products(const hs_gf2n_field *field, const uint8_t *weights,
                              hs_strided_input in, hs_strided_output out, size_t count) {
  add_dot_products_carryless(field, weights, &in, &out, count);
}
