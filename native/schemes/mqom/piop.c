#include "schemes/mqom/piop.h"

#include "schemes/mqom/field.h"
#include "schemes/mqom/hashing.h"

/* ExpandBatchingChallenge: Gamma = XOF_8(com1[e]) is eta rows of m_hat elements. It is transposed
 * into `gamma_columns`, so that Gamma z is a linear combination of contiguous columns.
 * Requires: successive calls pass `e` = 0, 1, 2, ..., because a group of executions is hashed in
 * one batch. */
static void expand_batching_challenge(const mqom_proof *proof, size_t e) {
  const mqom_params *p = &proof->p;
  const size_t lambda_bytes = p->lambda_bytes;
  const size_t element_bytes = p->element_bytes;
  const size_t gamma_bytes = lambda_bytes * p->m_hat;
  const size_t group_size = proof->converter.group_size;
  if (e % group_size == 0) {
    hs_sponge *sponges = proof->converter.sponges; /* unused since com1 was squeezed */
    const size_t count = hs_min(group_size, p->tau - e);
    for (size_t i = 0; i < count; i++) {
      hs_mqom_hash_init(&sponges[i], p, MQOM_DOMAIN_GAMMA, nullptr, 0);
    }
    hs_absorb_squeeze_batch(
        sponges, count,
        (hs_strided_input){proof->com1 + e * 2 * lambda_bytes, 2 * lambda_bytes, 2 * lambda_bytes},
        (hs_strided_output){proof->gamma_rows, gamma_bytes, gamma_bytes}, proof->converter.flags);
  }
  const uint8_t *rows = proof->gamma_rows + e % group_size * gamma_bytes;
  for (size_t offset = 0; offset < lambda_bytes; offset++) { /* byte offset within a column */
    const size_t byte_in_element = offset & (element_bytes - 1);
    const uint8_t *row = rows + (offset - byte_in_element) * p->m_hat;
    uint8_t *out = proof->gamma_columns + offset;
    for (const uint8_t *in = row + byte_in_element, *end = row + p->x_bytes; in < end;
         in += element_bytes, out += lambda_bytes) {
      *out = *in;
    }
  }
}

/* alpha += Gamma z. */
static void add_gamma_product(const mqom_proof *proof, uint8_t *alpha, const uint8_t *z) {
  hs_mqom_add_linear_combination(&proof->p, alpha, proof->gamma_columns, proof->p.lambda_bytes, z,
                                 proof->p.m_hat);
}

/* ComputePz for execution `e`. With t0 = A^T x0: z0 = <t0, x0> and z1 = <t0, x> + <t1, x0>. */
static void compute_pz(const mqom_proof *proof, uint8_t *z0, uint8_t *z1, size_t e,
                       const uint8_t *t1) {
  const mqom_params *p = &proof->p;
  const uint8_t *x = hs_mqom_get_input(&proof->equations, 0);
  const uint8_t *x0 = hs_mqom_get_input(&proof->equations, 1 + e);
  const uint8_t *t0 = hs_mqom_compute_t(&proof->equations, 1 + e);
  hs_zero_bytes(z0, p->x_bytes);
  hs_zero_bytes(z1, p->x_bytes);
  hs_mqom_add_inner_product(p, z0, t0, x0);
  hs_mqom_add_inner_product(p, z1, t0, x);
  hs_mqom_add_inner_product(p, z1, t1, x0);
}

/* alpha0 = u0 + Gamma z0 and alpha1 = u1 + Gamma z1, where alpha1 is u1 on entry. */
void hs_mqom_compute_p_alpha(const mqom_proof *proof, const uint8_t *t1) {
  const mqom_params *p = &proof->p;
  for (size_t e = 0; e < p->tau; e++) {
    const uint8_t *u0 = hs_mqom_get_input(&proof->equations, 1 + e) + p->n * p->element_bytes;
    uint8_t z0[MQOM_MAX_X_BYTES];
    uint8_t z1[MQOM_MAX_X_BYTES];
    compute_pz(proof, z0, z1, e, t1);
    expand_batching_challenge(proof, e);
    hs_copy_bytes(mqom_get_alpha(proof, e, 0), u0, p->lambda_bytes);
    add_gamma_product(proof, mqom_get_alpha(proof, e, 0), z0);
    add_gamma_product(proof, mqom_get_alpha(proof, e, 1), z1);
  }
}

/* sum += r * vector. `vector` is copied because the kernel reads past its end. */
static void add_scaled_vector(const mqom_params *p, uint8_t *sum, const uint8_t *r,
                              const uint8_t *vector, size_t vector_bytes) {
  uint8_t padded[MQOM_MAX_X_BYTES + HS_OVERREAD_PADDING];
  hs_copy_bytes(padded, vector, vector_bytes);
  hs_mqom_add_linear_combination(p, sum, padded, vector_bytes, r, 1);
}

/* ComputePzEval for execution `e`: z_eval = P_z(r) = <A^T x_eval + r b, x_eval> + r^2 y. */
static void compute_pz_eval(const mqom_proof *proof, uint8_t *z_eval, size_t e, const uint8_t *y) {
  const mqom_params *p = &proof->p;
  const uint8_t *r = mqom_get_scalar(&proof->equations, e);
  const uint8_t *x_eval = hs_mqom_get_input(&proof->equations, e);
  uint8_t r_times_y[MQOM_MAX_X_BYTES];
  hs_zero_bytes(r_times_y, p->x_bytes);
  hs_zero_bytes(z_eval, p->x_bytes);
  add_scaled_vector(p, r_times_y, r, y, p->x_bytes);
  add_scaled_vector(p, z_eval, r, r_times_y, p->x_bytes);
  hs_mqom_add_inner_product(p, z_eval, hs_mqom_compute_t(&proof->equations, e), x_eval);
}

/* alpha0 = P_alpha(r) + r alpha1, where P_alpha(r) = u_eval + Gamma z_eval. */
void hs_mqom_recompute_p_alpha(const mqom_proof *proof, const uint8_t *y,
                               const uint8_t *signature) {
  const mqom_params *p = &proof->p;
  for (size_t e = 0; e < p->tau; e++) {
    const uint8_t *u_eval = hs_mqom_get_input(&proof->equations, e) + p->n * p->element_bytes;
    const uint8_t *alpha1 = signature + mqom_get_field_offset(p->alpha1, e);
    uint8_t *alpha0 = mqom_get_alpha(proof, e, 0);
    uint8_t z_eval[MQOM_MAX_X_BYTES];
    compute_pz_eval(proof, z_eval, e, y);
    expand_batching_challenge(proof, e);
    hs_copy_bytes(alpha0, u_eval, p->lambda_bytes);
    add_gamma_product(proof, alpha0, z_eval);
    add_scaled_vector(p, alpha0, mqom_get_scalar(&proof->equations, e), alpha1, p->lambda_bytes);
    hs_copy_bytes(mqom_get_alpha(proof, e, 1), alpha1, p->lambda_bytes);
  }
}
