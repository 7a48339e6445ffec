#include "schemes/faest/poly_hash.h"

#include "vole/bit_matrix.h"

/* Returns point_j^(2^log_exponent). */
static uint8_t *get_point_power(const faest_quicksilver *qs, size_t j, size_t log_exponent) {
  return qs->hash_points + (log_exponent * FAEST_MAX_HASH_POINTS + j) * qs->p->lambda_bytes;
}

void hs_faest_set_hash_points(const faest_quicksilver *qs, const uint8_t *seed,
                              size_t point_count) {
  const size_t lambda_bytes = qs->p->lambda_bytes;
  hs_zero_bytes(qs->hash_points, point_count * lambda_bytes);
  hs_copy_bytes(qs->hash_points, seed, (point_count - 1) * lambda_bytes + 8);
  for (size_t i = 1; i <= faest_get_log_chains(qs->p); i++) {
    hs_copy_bytes(get_point_power(qs, 0, i), get_point_power(qs, 0, i - 1),
                  point_count * lambda_bytes);
    hs_gf2n_square(&qs->p->field, get_point_power(qs, 0, i), point_count);
  }
}

/* One Horner step. Each coefficient of each of `hashes` has a row of chain accumulators, and
 * `out_end` and `in_end` point just past the first row of two such matrices. For the last
 * `active_count` accumulators of every row, out += in point^(2^log_exponent). */
static void advance_chains(const faest_quicksilver *qs, faest_vole_polys hashes, uint8_t *out_end,
                           const uint8_t *in_end, size_t active_count, size_t log_exponent) {
  const size_t lambda_bytes = qs->p->lambda_bytes;
  const size_t row_bytes = lambda_bytes << faest_get_log_chains(qs->p);
  for (size_t row = 0; row < hashes.coeff_count * hashes.count; row++) {
    qs->batch->impl->multiply_by_public(
        qs->batch, out_end + row * row_bytes - active_count * lambda_bytes,
        in_end + row * row_bytes - active_count * lambda_bytes,
        get_point_power(qs, row % hashes.count, log_exponent), active_count);
  }
  faest_flush_products(qs);
}

/* Inputs whose indices are congruent modulo `chain_count` form one chain, which is evaluated at
 * point^chain_count. The last input belongs to the last chain, so rows are filled from the end. */
void hs_faest_update_poly_hash(faest_quicksilver *qs, faest_vole_polys hashes,
                               faest_vole_polys input) {
  const size_t lambda_bytes = qs->p->lambda_bytes;
  const size_t log_chains = faest_get_log_chains(qs->p);
  const size_t chain_count = (size_t)1 << log_chains;
  const size_t row_bytes = chain_count * lambda_bytes;
  const size_t row_count = hashes.coeff_count * hashes.count;
  uint8_t *current_end = qs->stack_top + row_bytes;
  uint8_t *next_end = current_end + row_count * row_bytes;
  size_t consumed_count = input.count & (chain_count - 1);
  size_t active_count = consumed_count + 1; /* the previous hash value precedes the first input */
  for (size_t row = 0; row < row_count; row++) {
    const size_t k = row / hashes.count;
    hs_copy_bytes(current_end + row * row_bytes - active_count * lambda_bytes,
                  faest_get_coeffs(hashes, k) + row % hashes.count * lambda_bytes, lambda_bytes);
    hs_copy_bytes(current_end + row * row_bytes - consumed_count * lambda_bytes,
                  faest_get_coeffs(input, k), consumed_count * lambda_bytes);
  }
  for (; consumed_count < input.count; consumed_count += chain_count, active_count = chain_count) {
    for (size_t row = 0; row < row_count; row++) {
      hs_copy_bytes(next_end + row * row_bytes - row_bytes,
                    faest_get_coeffs(input, row / hashes.count) + consumed_count * lambda_bytes,
                    row_bytes);
    }
    advance_chains(qs, hashes, next_end, current_end, active_count, log_chains);
    uint8_t *const previous_end = current_end;
    current_end = next_end;
    next_end = previous_end;
  }
  /* Merges the first half of the chains into the second half, until one chain remains. */
  for (size_t i = log_chains; i-- > 0;) {
    const size_t half_count = (size_t)1 << i;
    if (active_count > half_count) {
      advance_chains(qs, hashes, current_end, current_end - half_count * lambda_bytes,
                     active_count - half_count, i);
      active_count = half_count;
    }
  }
  for (size_t row = 0; row < row_count; row++) {
    hs_copy_bytes(faest_get_coeffs(hashes, row / hashes.count) + row % hashes.count * lambda_bytes,
                  current_end + row * row_bytes - lambda_bytes, lambda_bytes);
  }
}

/* Updates the polynomial hash `hash` at `point` with `element_count` elements that are each 0 or 1.
 * Each chunk of elements selects powers of `point` in constant time, so a chunk costs only one
 * multiplication. */
static void hash_bit_elements(const faest_quicksilver *qs, uint8_t *hash, const uint8_t *point,
                              const uint8_t *elements, size_t element_count) {
  constexpr size_t CHUNK_BITS = 32;
  const size_t lambda_bytes = qs->p->lambda_bytes;
  uint8_t *powers = qs->stack_top; /* point^CHUNK_BITS ... point^0 */
  uint8_t *next_hash = powers + (CHUNK_BITS + 1) * lambda_bytes;
  hs_copy_bytes(powers + CHUNK_BITS * lambda_bytes, qs->Delta_powers,
                lambda_bytes); /* Delta^0 = 1 */
  for (size_t i = CHUNK_BITS; i > 0; i--) {
    hs_gf2n_compute_dot_product(&qs->p->field, powers + (i - 1) * lambda_bytes,
                                powers + i * lambda_bytes, point, 1);
  }
  for (; element_count > 0; element_count -= CHUNK_BITS) {
    uint32_t chunk = 0;
    for (size_t i = 0; i < CHUNK_BITS; i++, elements += lambda_bytes) {
      chunk |= (uint32_t)*elements << i;
    }
    hs_gf2n_compute_dot_product(&qs->p->field, next_hash, hash, powers, 1);
    hs_gf2_multiply_vector_matrix(next_hash, powers + lambda_bytes, (const uint8_t *)&chunk,
                                  CHUNK_BITS, lambda_bytes);
    hs_copy_bytes(hash, next_hash, lambda_bytes);
  }
}

void hs_faest_compute_poly_hash_of_bits(faest_quicksilver *qs, faest_vole_polys hashes,
                                        faest_vole_polys input, size_t bit_count) {
  const size_t lambda_bytes = qs->p->lambda_bytes;
  hs_faest_update_poly_hash(qs, faest_slice_coeffs(hashes, 0), faest_slice_coeffs(input, 0));
  if (qs->is_signer) {
    for (size_t j = 0; j < hashes.count; j++) {
      hash_bit_elements(qs, faest_get_coeffs(hashes, 1) + j * lambda_bytes,
                        get_point_power(qs, j, 0), faest_get_coeffs(input, 1), bit_count);
    }
    hs_faest_update_poly_hash(
        qs, faest_slice_coeffs(hashes, 1),
        faest_slice_coeffs(faest_slice_polys(qs, input, bit_count, input.count - bit_count), 1));
  }
}
