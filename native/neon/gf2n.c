/* GF(2^n) with PMULL if the CPU supports it, and otherwise with integer multiplication and byte
 * shuffles. */
#include "core/cpu.h"
#include "kernels/gf2n/dispatch.h"
#include "kernels/gf2n/masked_multiply.h"
#include "kernels/gf2n/shuffles.h"

static const hs_gf2n_impl *select_impl(const hs_gf2n_field *field) {
  static const hs_gf2n_impl baseline_impl = {compute_dot_product_portable, square_elements_portable,
                                             add_dot_products_with_shuffles};
  return hs_cpu_has_feature(field->flags, HS_CPU_PMULL) ? &hs_gf2n_pmull_impl : &baseline_impl;
}

void hs_gf2n_compute_dot_product(const hs_gf2n_field *field, uint8_t *out, const uint8_t *a,
                                 const uint8_t *b, size_t term_count) {
  select_impl(field)->dot_product(field, out, a, b, term_count);
}

void hs_gf2n_multiply_by_public(const hs_gf2n_field *field, uint8_t *out, const uint8_t *a,
                                const uint8_t *c) {
  select_impl(field)->dot_product(field, out, a, c, 1);
}

void hs_gf2n_square(const hs_gf2n_field *field, uint8_t *elements, size_t count) {
  select_impl(field)->square(field, elements, count);
}

void hs_gf2n_add_dot_products(const hs_gf2n_field *field, const uint8_t *weights,
                              hs_strided_input in, hs_strided_output out, size_t count) {
  select_impl(field)->dot_product_batch(field, weights, &in, &out, count);
}
