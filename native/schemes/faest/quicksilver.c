#include "schemes/faest/quicksilver.h"

#include "vole/bit_matrix.h"

void hs_faest_allocate_quicksilver(faest_quicksilver *qs, hs_arena *arena, size_t stack_elements) {
  const size_t lambda_bytes = qs->p->lambda_bytes;
  /* The polynomial hash uses two rows of chain accumulators for each coefficient of each hash. The
   * signer's row count is largest in ZKHash (2 hashes of d_zk coefficients), and the verifier's row
   * count is largest in VOLEHash. */
  const size_t max_row_count = qs->is_signer ? 2 * FAEST_D_ZK : FAEST_MAX_HASH_POINTS;
  qs->Delta_powers = hs_arena_alloc(arena, FAEST_D_ZK * lambda_bytes);
  qs->hash_points =
      hs_arena_alloc(arena, lambda_bytes * FAEST_MAX_HASH_POINTS * (FAEST_MAX_LOG_CHAINS + 1));
  qs->stack_top = hs_arena_alloc(
      arena, (stack_elements + (2 * max_row_count << faest_get_log_chains(qs->p))) * lambda_bytes);
}

void hs_faest_set_delta(const faest_quicksilver *qs, const uint8_t *Delta) {
  const size_t lambda_bytes = qs->p->lambda_bytes;
  hs_zero_bytes(qs->Delta_powers, lambda_bytes);
  qs->Delta_powers[0] = 1;
  for (size_t k = 1; k < FAEST_D_ZK; k++) {
    hs_gf2n_compute_dot_product(&qs->p->field, qs->Delta_powers + k * lambda_bytes,
                                qs->Delta_powers + (k - 1) * lambda_bytes,
                                Delta ? Delta : qs->Delta_powers, 1);
  }
}

static uint8_t *allocate_from_stack(faest_quicksilver *qs, size_t byte_count) {
  qs->stack_top += byte_count;
  return qs->stack_top - byte_count;
}

faest_vole_polys hs_faest_allocate_polys(faest_quicksilver *qs, size_t count, size_t coeff_count) {
  faest_vole_polys polys = {nullptr, count, qs->is_signer ? coeff_count : 1,
                            count * qs->p->lambda_bytes};
  polys.coeffs = allocate_from_stack(qs, polys.coeff_count * polys.stride);
  hs_zero_bytes(polys.coeffs, polys.coeff_count * polys.stride);
  return polys;
}

void hs_faest_add_polys(const faest_quicksilver *qs, faest_vole_polys out, faest_vole_polys in,
                        size_t degree_shift) {
  if (!qs->is_signer && degree_shift != 0) {
    hs_faest_scale_polys(qs, out, in, qs->Delta_powers + degree_shift * qs->p->lambda_bytes);
    faest_flush_products(qs);
    return;
  }
  for (size_t k = 0; k < in.coeff_count && k + degree_shift < out.coeff_count; k++) {
    hs_xor_bytes(faest_get_coeffs(out, k + degree_shift), faest_get_coeffs(in, k),
                 in.count * qs->p->lambda_bytes);
  }
}

void hs_faest_add_constant_bits(const faest_quicksilver *qs, faest_vole_polys out,
                                const uint8_t *bits, size_t bit_count) {
  const size_t lambda_bytes = qs->p->lambda_bytes;
  uint8_t *element = faest_get_linear_coeffs(qs, out);
  for (size_t i = 0; i < bit_count; i++, element += lambda_bytes) {
    if (qs->is_signer) {
      *element ^= (uint8_t)hs_get_bit(bits, i);
    } else if (hs_get_bit(bits, i)) {
      hs_xor_element(element, qs->Delta_powers + lambda_bytes, lambda_bytes);
    }
  }
}

void hs_faest_scale_polys(const faest_quicksilver *qs, faest_vole_polys out, faest_vole_polys in,
                          const uint8_t *scalar) {
  for (size_t k = 0; k < in.coeff_count; k++) {
    qs->batch->impl->multiply_by_public(qs->batch, faest_get_coeffs(out, k),
                                        faest_get_coeffs(in, k), scalar, in.count);
  }
}

/* Returns the sums of the coefficients of X^i and X^j, in an array allocated from the stack. */
static const uint8_t *sum_coeff_pair(faest_quicksilver *qs, faest_vole_polys polys, size_t i,
                                     size_t j) {
  const size_t array_bytes = polys.count * qs->p->lambda_bytes;
  uint8_t *sum = allocate_from_stack(qs, array_bytes);
  hs_copy_bytes(sum, faest_get_coeffs(polys, i), array_bytes);
  hs_xor_bytes(sum, faest_get_coeffs(polys, j), array_bytes);
  return sum;
}

/* Uses Karatsuba's identity for each pair i < j < m of coefficient indices present in both `x` and
 * `y`: x_i y_j + x_j y_i = (x_i + x_j)(y_i + y_j) + x_i y_i + x_j y_j. */
void hs_faest_multiply_polys(faest_quicksilver *qs, faest_vole_polys out, faest_vole_polys x,
                             faest_vole_polys y) {
  uint8_t *const saved_top = qs->stack_top;
  const size_t m = hs_min(x.coeff_count, y.coeff_count);
  const faest_vole_polys diagonal = hs_faest_allocate_polys(qs, x.count, m); /* x_i y_i */
  for (size_t i = 0; i < x.coeff_count; i++) {
    for (size_t j = 0; j < y.coeff_count && i + j < out.coeff_count; j++) {
      uint8_t *product = i == j ? faest_get_coeffs(diagonal, i) : faest_get_coeffs(out, i + j);
      const uint8_t *x_factor = faest_get_coeffs(x, i);
      const uint8_t *y_factor = faest_get_coeffs(y, j);
      if (j < i && i < m) {
        continue;
      }
      if (i < j && j < m) {
        x_factor = sum_coeff_pair(qs, x, i, j);
        y_factor = sum_coeff_pair(qs, y, i, j);
      }
      qs->batch->impl->multiply(qs->batch, product, x_factor, y_factor, x.count);
    }
  }
  /* Karatsuba's identity also requires each product x_i y_i whose term X^(2i) is truncated from
   * `out`. */
  for (size_t i = (out.coeff_count + 1) / 2; i < m; i++) {
    qs->batch->impl->multiply(qs->batch, faest_get_coeffs(diagonal, i), faest_get_coeffs(x, i),
                              faest_get_coeffs(y, i), x.count);
  }
  faest_flush_products(qs);
  for (size_t j = 0; j < m; j++) {
    hs_faest_add_polys(qs, out, diagonal, j);
  }
  qs->stack_top = saved_top;
}
