#include "schemes/mqom/blc.h"

#include "schemes/mqom/field.h"

void hs_mqom_blc_commit(const mqom_proof *proof, uint8_t *delta_x) {
  const mqom_params *p = &proof->p;
  hs_mqom_accumulate_leaves(&proof->converter, &proof->ggm);
  for (size_t e = 0; e < p->tau; e++) {
    uint8_t share_sum[MQOM_MAX_X_BYTES + MQOM_MAX_LAMBDA_BYTES];
    hs_mqom_convert_to_line(&proof->converter, e, share_sum,
                            hs_mqom_get_input(&proof->equations, 1 + e));
    hs_mqom_set_scalar(&proof->equations, 1 + e, 0);
    /* `share_sum` becomes Delta_x || u1. In CT the leaf seeds sum to delta, so the first
     * `lambda_bytes` bytes of Delta_x are zero and are omitted. */
    hs_xor_bytes(share_sum, proof->ggm.x, p->x_bytes);
    hs_copy_bytes(delta_x + e * p->delta_x_bytes, share_sum + p->x_bytes - p->delta_x_bytes,
                  p->delta_x_bytes);
    hs_copy_bytes(mqom_get_alpha(proof, e, 1), share_sum + p->x_bytes, p->lambda_bytes);
  }
  hs_mqom_hash_final_com1(&proof->converter, proof->com1,
                          (hs_strided_input){delta_x, p->delta_x_bytes, p->delta_x_bytes});
}

void hs_mqom_blc_open(mqom_proof *proof, uint8_t *signature, uint8_t *seeds, const uint8_t *delta_x,
                      const uint8_t *alpha1, bool is_expanded) {
  const mqom_params *p = &proof->p;
  const size_t lambda_bytes = p->lambda_bytes;
  hs_mqom_ggm_open(&proof->ggm, seeds, &proof->challenge.opening, is_expanded);
  for (size_t i = 0; i < p->revealed_count; i++) {
    hs_copy_bytes(signature + mqom_get_node_offset(p, i), seeds + i * lambda_bytes, lambda_bytes);
  }
  hs_mqom_commit_hidden_leaves(&proof->enc, p, signature, seeds + p->revealed_count * lambda_bytes);
  for (size_t e = 0; e < p->tau; e++) {
    hs_copy_bytes(signature + mqom_get_field_offset(p->delta_x, e), delta_x + e * p->delta_x_bytes,
                  p->delta_x_bytes);
    hs_copy_bytes(signature + mqom_get_field_offset(p->alpha1, e), alpha1 + e * lambda_bytes,
                  lambda_bytes);
  }
}

/* BLC.ConvertToLineEval: x_eval || u_eval = weighted_sum + r (share_sum + Delta_x). The hidden
 * leaf's share has the coefficient omega_(i_star) + r = 0, so that share does not affect the
 * result. */
static void convert_to_line_eval(const mqom_proof *proof, size_t e, const uint8_t *delta_x) {
  const mqom_params *p = &proof->p;
  uint8_t share_sum[MQOM_MAX_X_BYTES + MQOM_MAX_LAMBDA_BYTES];
  uint8_t *evaluation = hs_mqom_get_input(&proof->equations, e);
  uint8_t *lifted_sum = proof->converter.lifted;
  hs_mqom_set_scalar(&proof->equations, e, mqom_get_omega(proof->challenge.opening.i_star[e]));
  hs_mqom_convert_to_line(&proof->converter, e, share_sum, evaluation);
  hs_xor_bytes(share_sum + p->x_bytes - p->delta_x_bytes, delta_x, p->delta_x_bytes);
  hs_mqom_lift_share(p, lifted_sum, share_sum);
  hs_mqom_add_linear_combination(p, evaluation, lifted_sum, mqom_get_lifted_bytes(p),
                                 mqom_get_scalar(&proof->equations, e), 1);
}

void hs_mqom_blc_eval(mqom_proof *proof, const uint8_t *signature) {
  const mqom_params *p = &proof->p;
  proof->enc.salt = signature + 2 * p->lambda_bytes;
  proof->ggm.opening = &proof->challenge.opening;
  proof->ggm.signature = signature;
  hs_mqom_accumulate_leaves(&proof->converter, &proof->ggm);
  hs_mqom_hash_final_com1(
      &proof->converter, proof->com1,
      (hs_strided_input){signature + p->delta_x.offset, p->delta_x.stride, p->delta_x_bytes});
  for (size_t e = 0; e < p->tau; e++) {
    convert_to_line_eval(proof, e, signature + mqom_get_field_offset(p->delta_x, e));
  }
}
