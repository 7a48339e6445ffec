/* The weights are computed in the Newton basis N_k = (X + z_0) ... (X + z_(k-1)), which requires
 * half as many multiplications as the Lagrange basis. The points are powers of x, so the divided
 * difference of f over z_0 .. z_k is
 *
 *     (E + 1) (E + x) ... (E + x^(k-1)) f / N_k(z_k)
 *
 * at z_0, where E is the shift operator (E f)(z_j) = f(z_(j+1)). The weights at R are therefore the
 * coefficients of
 *
 *     the sum over k of u_k (E + 1) ... (E + x^(k-1)),    with u_k = N_k(R) / N_k(z_k),
 *
 * and Horner's rule computes the weights from the u_k with bit shifts and no multiplication. */
#include "schemes/rainier/polynomials.h"

void hs_rainier_allocate_basis(rainier_basis *basis, const rainier_params *params,
                               hs_arena *arena) {
  const size_t bytes = (2 * params->r + 1) * params->element_bytes;
  basis->params = params;
  basis->points = hs_arena_alloc(arena, bytes);
  basis->inverse_denominators = hs_arena_alloc(arena, bytes);
  basis->factor_weights = hs_arena_alloc(arena, (params->r + 1) * params->element_bytes);
  basis->product_weights = hs_arena_alloc(arena, bytes);
}

/* Writes N_0(point) .. N_degree(point) to `basis->product_weights`. */
static void evaluate_newton_basis(const rainier_basis *basis, const uint8_t *point, size_t degree) {
  const size_t element_bytes = basis->params->element_bytes;
  uint8_t *N = basis->product_weights;
  mpc_element difference;
  hs_mpc_set_element(&basis->params->field, N, 1);
  hs_copy_bytes(difference, point, element_bytes);
  for (size_t k = 0; k < degree; k++, N += element_bytes) {
    hs_store32(difference, hs_load32(point) ^ (uint32_t)2 << k);
    if (k == 0) {
      hs_copy_bytes(N + element_bytes, difference, element_bytes);
    } else {
      hs_gf2n_multiply_by_public(&basis->params->field, N + element_bytes, N, difference);
    }
  }
}

/* With d_k = N_k(z_k), d_k / d_(k-1) = x^k (x^k + 1), so one inversion yields every 1 / d_k. */
void hs_rainier_compute_basis(const rainier_basis *basis) {
  const rainier_params *params = basis->params;
  const size_t element_bytes = params->element_bytes;
  const size_t last = 2 * params->r;
  hs_zero_bytes(basis->points, (last + 1) * element_bytes);
  for (size_t j = 0; j <= last; j++) {
    hs_store32(basis->points + j * element_bytes, (uint32_t)2 << j);
  }
  evaluate_newton_basis(basis, basis->points + last * element_bytes, last);
  hs_mpc_invert_element(&params->field, basis->inverse_denominators + last * element_bytes,
                        basis->product_weights + last * element_bytes);
  mpc_element ratio;
  hs_zero_bytes(ratio, element_bytes);
  for (size_t k = last; k > 1; k--) {
    hs_store32(ratio, (((uint32_t)1 << k) + 1) << k);
    hs_gf2n_multiply_by_public(&params->field,
                               basis->inverse_denominators + (k - 1) * element_bytes,
                               basis->inverse_denominators + k * element_bytes, ratio);
  }
}

/* Writes u_0 .. u_degree at `point` to `product_weights`, and copies u_0 .. u_r to
 * `factor_weights`. */
static void evaluate_normalized_basis(const rainier_basis *basis, const uint8_t *point,
                                      size_t degree) {
  const rainier_params *params = basis->params;
  evaluate_newton_basis(basis, point, degree);
  for (size_t offset = params->element_bytes; offset <= degree * params->element_bytes;
       offset += params->element_bytes) {
    hs_gf2n_multiply_by_public(&params->field, basis->product_weights + offset,
                               basis->product_weights + offset,
                               basis->inverse_denominators + offset);
  }
  hs_copy_bytes(basis->factor_weights, basis->product_weights,
                (params->r + 1) * params->element_bytes);
}

/* Converts u_0 .. u_degree in `weights`, in place, to the Lagrange weights with indices `first` to
 * `degree`. Iteration k adds x^k weights[j + 1] to weights[j]. */
[[gnu::noinline]] static void convert_newton_to_lagrange(const rainier_params *params,
                                                         uint8_t *weights, size_t first,
                                                         size_t degree) {
  const size_t element_bytes = params->element_bytes;
  const hs_gf2n_field field = params->field;
  for (size_t k = degree; k-- > 0;) {
    const uint8_t *end = weights + degree * element_bytes;
    for (uint8_t *weight = weights + hs_max(k, first) * element_bytes; weight != end;) {
      uint64_t carry = hs_gf2n_reduce_high_word(
          &field, (uint64_t)hs_load32(weight + 2 * element_bytes - 4) << k >> 32);
      for (const uint8_t *next = weight + element_bytes; weight != next; weight += 8) {
        const uint64_t limb = hs_load64(weight + element_bytes);
        hs_store64(weight, hs_load64(weight) ^ limb << k ^ carry);
        carry = limb >> 1 >> (63 - k);
      }
    }
  }
}

void hs_rainier_compute_factor_weights(const rainier_basis *basis, const uint8_t *point) {
  evaluate_normalized_basis(basis, point, basis->params->r);
  convert_newton_to_lagrange(basis->params, basis->factor_weights, 0, basis->params->r);
}

void hs_rainier_compute_all_weights(const rainier_basis *basis, const uint8_t *point) {
  const rainier_params *params = basis->params;
  evaluate_normalized_basis(basis, point, 2 * params->r);
  convert_newton_to_lagrange(params, basis->factor_weights, 1, params->r);
  convert_newton_to_lagrange(params, basis->product_weights, params->r, 2 * params->r);
  /* The weights sum to u_0 = 1, so W_0 = 1 + W_r + ... + W_2r. */
  hs_mpc_add_rows(basis->product_weights,
                  (hs_strided_input){basis->product_weights + params->r * params->element_bytes,
                                     params->element_bytes, params->element_bytes},
                  params->r + 1);
}
