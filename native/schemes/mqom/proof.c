#include "schemes/mqom/proof.h"

void hs_mqom_allocate_proof_opening(mqom_proof *proof, hs_call *call) {
  const mqom_params *p = &proof->p;
  hs_mqom_init_params(&proof->p, call->algorithm);
  hs_mqom_allocate_enc(&proof->enc, p, call);
  hs_mqom_allocate_challenge(&proof->challenge, p, &proof->enc, &call->arena);
  proof->ggm = (mqom_ggm){.p = p, .enc = &proof->enc};
}

void hs_mqom_allocate_proof(mqom_proof *proof, hs_call *call, size_t reserved_input_count) {
  const mqom_params *p = &proof->p;
  hs_mqom_allocate_proof_opening(proof, call);
  hs_mqom_allocate_ggm(&proof->ggm, p, &proof->enc, call);
  hs_mqom_allocate_converter(&proof->converter, p, &proof->enc, call);
  hs_mqom_allocate_equations(&proof->equations, p, &proof->enc, call,
                             reserved_input_count + p->tau);
  proof->com1 = hs_arena_alloc(&call->arena, p->tau * 2 * p->lambda_bytes);
  proof->alphas = hs_arena_alloc(&call->arena, p->tau * 2 * p->lambda_bytes);
  proof->gamma_rows =
      hs_arena_alloc(&call->arena, proof->converter.group_size * p->lambda_bytes * p->m_hat);
  proof->gamma_columns = hs_arena_alloc_padded(&call->arena, p->lambda_bytes * p->m_hat);
}
