#include "schemes/banquet/polynomials.h"

#include "kernels/gf2/gf2.h"

void hs_banquet_allocate_polynomials(banquet_polynomials *polynomials, const banquet_params *params,
                                     hs_arena *arena) {
  polynomials->params = params;
  hs_banquet_allocate_basis(&polynomials->factor_basis, &params->F, params->m2 + 1, arena);
  hs_banquet_allocate_basis(&polynomials->product_basis, &params->F, 2 * params->m2 + 1, arena);
  polynomials->lifts = hs_arena_alloc(arena, 8 * params->lambda);
  polynomials->columns = hs_arena_alloc(arena, params->m2 * 8 * params->lambda);
}

void hs_banquet_init_polynomials(const banquet_polynomials *polynomials) {
  const banquet_params *params = polynomials->params;
  hs_banquet_compute_basis(&polynomials->factor_basis);
  hs_banquet_compute_basis(&polynomials->product_basis);
  /* The lift maps the byte 02 to g, a root of the AES polynomial in F. */
  const uint64_t g = params->lambda == 4 ? 0x40A46AFA : 0x293EF1396C8C;
  uint8_t *lift = polynomials->lifts;
  hs_mpc_set_element(&params->F, lift, 1);
  for (unsigned bit = 1; bit < 8; bit++, lift += params->lambda) {
    mpc_multiply_elements(&params->F, lift + params->lambda, lift, (const uint8_t *)&g);
  }
}

void hs_banquet_gather_sbox_values(const banquet_params *params, uint8_t *sbox_values,
                                   const uint8_t *s, const uint8_t *t) {
  const size_t sbox_bytes = params->sbox_bytes;
  const size_t stride = params->m1 * sbox_bytes;
  const size_t list_bytes = params->m2 * sbox_bytes;
  const size_t end = params->all_sbox_bytes;
  for (size_t first = 0; first < stride; first += sbox_bytes, sbox_values += list_bytes) {
    if (sbox_bytes == 1) {
      for (size_t offset = first; offset < end; offset += stride, sbox_values++) {
        sbox_values[0] = s[offset];
        sbox_values[list_bytes] = t[offset];
      }
    } else {
      for (size_t offset = first; offset < end; offset += stride, sbox_values += 4) {
        hs_store32(sbox_values, hs_load32(s + offset));
        hs_store32(sbox_values + list_bytes, hs_load32(t + offset));
      }
    }
  }
}

void hs_banquet_set_evaluation_point(const banquet_polynomials *polynomials, const uint8_t *point) {
  const banquet_params *params = polynomials->params;
  const size_t lambda = params->lambda;
  hs_banquet_evaluate_basis(&polynomials->factor_basis, point, 0);
  for (size_t i = 0; params->sbox_bytes == 1 && i < 8 * params->m2; i++) {
    mpc_multiply_elements(&params->F, polynomials->columns + i * lambda,
                          polynomials->factor_basis.weights + i / 8 * lambda,
                          polynomials->lifts + i % 8 * lambda);
  }
}

void hs_banquet_interpolate_polynomials(const banquet_polynomials *polynomials,
                                        const uint8_t *sbox_values, hs_strided_output out,
                                        size_t count) {
  const banquet_params *params = polynomials->params;
  const hs_strided_input in = {sbox_values, params->m2 * params->sbox_bytes,
                               params->m2 * params->sbox_bytes};
  if (params->sbox_bytes == 1) {
    hs_gf2_apply_matrix(polynomials->columns, in, out, count);
  } else {
    hs_gf2n_add_dot_products(&params->F, polynomials->factor_basis.weights, in, out, count);
  }
}
