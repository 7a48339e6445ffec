/* GF(2^n) with integer multiplication, one element at a time. */
#include "kernels/gf2n/masked_multiply.h"

void hs_gf2n_compute_dot_product(const hs_gf2n_field *field, uint8_t *out, const uint8_t *a,
                                 const uint8_t *b, size_t term_count) {
  compute_dot_product_portable(field, out, a, b, term_count);
}

void hs_gf2n_multiply_by_public(const hs_gf2n_field *field, uint8_t *out, const uint8_t *a,
                                const uint8_t *c) {
  compute_dot_product_portable(field, out, a, c, 1);
}

void hs_gf2n_square(const hs_gf2n_field *field, uint8_t *elements, size_t count) {
  square_elements_portable(field, elements, count);
}

void hs_gf2n_add_dot_products(const hs_gf2n_field *field, const uint8_t *weights,
                              hs_strided_input in, hs_strided_output out, size_t count) {
  const size_t term_count = in.length / field->bytes;
  for (size_t i = 0; i < count; i++) {
    uint8_t sum[HS_GF2N_MAX_BYTES];
    compute_dot_product_portable(field, sum, weights, in.bytes + i * in.stride, term_count);
    hs_xor_bytes(out.bytes + i * out.stride, sum, out.length);
  }
}
