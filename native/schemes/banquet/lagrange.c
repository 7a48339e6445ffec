#include "schemes/banquet/lagrange.h"

void hs_banquet_allocate_basis(banquet_basis *basis, const hs_gf2n_field *field, size_t count,
                               hs_arena *arena) {
  const size_t array_bytes = count * field->bytes;
  basis->field = field;
  basis->count = count;
  basis->points = hs_arena_alloc(arena, array_bytes);
  basis->inverse_denominators = hs_arena_alloc(arena, array_bytes);
  basis->differences = hs_arena_alloc(arena, array_bytes);
  basis->weights = hs_arena_alloc(arena, array_bytes);
}

static void compute_differences(const banquet_basis *basis, const uint8_t *point) {
  const size_t element_bytes = basis->field->bytes;
  const size_t end = basis->count * element_bytes;
  const uint8_t *points = basis->points;
  uint8_t *differences = basis->differences;
  /* Two overlapping 32-bit words cover an element of 4 or 6 bytes. */
  for (size_t k = 0, high_word_offset = element_bytes - 4; k < end; k += element_bytes) {
    hs_store32(differences + k, hs_load32(points + k) ^ hs_load32(point));
    hs_store32(differences + k + high_word_offset,
               hs_load32(points + k + high_word_offset) ^ hs_load32(point + high_word_offset));
  }
}

/* For k >= `first`, out[k] = the product of all `factors` except factors[k]. It uses prefix and
 * suffix products instead of division, because a factor may be zero. */
static void compute_exclusive_products(const banquet_basis *basis, uint8_t *out,
                                       const uint8_t *factors, size_t first) {
  const hs_gf2n_field *field = basis->field;
  const size_t element_bytes = field->bytes;
  const size_t last = (basis->count - 1) * element_bytes;
  hs_copy_bytes(out + element_bytes, factors, element_bytes);
  for (size_t offset = element_bytes; offset < last; offset += element_bytes) {
    mpc_multiply_elements(field, out + offset + element_bytes, out + offset, factors + offset);
  }
  hs_copy_bytes(out, factors + last, element_bytes);
  for (size_t offset = last - element_bytes; offset > 0 && offset >= first * element_bytes;
       offset -= element_bytes) {
    mpc_multiply_elements(field, out + offset, out + offset, out);
    if (offset > first * element_bytes) {
      mpc_multiply_elements(field, out, out, factors + offset);
    }
  }
}

void hs_banquet_compute_basis(const banquet_basis *basis) {
  const hs_gf2n_field *field = basis->field;
  const size_t element_bytes = field->bytes;
  const size_t end = basis->count * element_bytes;
  hs_mpc_set_element(field, basis->points, 2);
  for (size_t offset = element_bytes; offset < end; offset += element_bytes) {
    mpc_multiply_elements(field, basis->points + offset, basis->points + offset - element_bytes,
                          basis->points);
  }
  uint8_t *denominators = basis->weights;
  for (size_t k = 0; k < end; k += element_bytes) {
    compute_differences(basis, basis->points + k);
    hs_mpc_set_element(field, denominators + k, 1);
    for (size_t offset = 0; offset < end; offset += element_bytes) {
      if (offset != k) {
        mpc_multiply_elements(field, denominators + k, denominators + k,
                              basis->differences + offset);
      }
    }
  }
  /* Batch inversion: 1 / d_k = (the product of the other denominators) / `full_product`. */
  mpc_element full_product;
  mpc_element inverse;
  compute_exclusive_products(basis, basis->inverse_denominators, denominators, 0);
  mpc_multiply_elements(field, full_product, basis->inverse_denominators, denominators);
  hs_mpc_invert_element(field, inverse, full_product);
  for (size_t offset = 0; offset < end; offset += element_bytes) {
    mpc_multiply_elements(field, basis->inverse_denominators + offset,
                          basis->inverse_denominators + offset, inverse);
  }
}

void hs_banquet_evaluate_basis(const banquet_basis *basis, const uint8_t *point, size_t first) {
  const size_t element_bytes = basis->field->bytes;
  compute_differences(basis, point);
  compute_exclusive_products(basis, basis->weights, basis->differences, first);
  for (size_t k = first * element_bytes; k < basis->count * element_bytes; k += element_bytes) {
    mpc_multiply_elements(basis->field, basis->weights + k, basis->weights + k,
                          basis->inverse_denominators + k);
  }
  if (first > 0) {
    /* The basis polynomials sum to 1. */
    hs_mpc_set_element(basis->field, basis->weights, 1);
    hs_mpc_add_rows(
        basis->weights,
        (hs_strided_input){basis->weights + first * element_bytes, element_bytes, element_bytes},
        basis->count - first);
  }
}
