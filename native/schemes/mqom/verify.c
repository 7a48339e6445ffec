/* Verify: DeriveChallenge, BLC.Eval and RecomputePAlpha, and then the comparison of sig_id. */
#include "schemes/mqom/verify.h"

#include "schemes/mqom/blc.h"
#include "schemes/mqom/hashing.h"
#include "schemes/mqom/piop.h"

void hs_mqom_compute_verify_workspace_size(hs_call *call) {
  mqom_proof proof;
  hs_mqom_allocate_proof(&proof, call, 0);
}

headsign_status hs_mqom_verify(hs_call *call, hs_bytes signature, const uint8_t *public_key,
                               hs_bytes message) {
  mqom_proof proof;
  const mqom_params *p = &proof.p;
  hs_mqom_allocate_proof(&proof, call, 0);
  const headsign_status status = hs_mqom_load_equations(&proof.equations, call, public_key);
  if (status != HEADSIGN_OK) {
    return status;
  }
  if (signature.length != p->signature_bytes) {
    return HEADSIGN_INVALID_SIGNATURE;
  }
  const uint8_t *sig_id = signature.bytes;
  const uint32_t nonce = hs_load32(signature.bytes + 3 * p->lambda_bytes);
  if (!hs_mqom_derive_challenge(&proof.challenge, sig_id, nonce)) {
    return HEADSIGN_INVALID_SIGNATURE;
  }
  hs_mqom_blc_eval(&proof, signature.bytes);
  hs_mqom_recompute_p_alpha(&proof, public_key + 2 * p->lambda_bytes, signature.bytes);
  uint8_t recomputed_id[2 * MQOM_MAX_LAMBDA_BYTES]; /* presig_id, and then sig_id */
  hs_mqom_compute_presig_id(recomputed_id, p, public_key, proof.com1, proof.alphas);
  hs_mqom_compute_sig_id(recomputed_id, p, recomputed_id, message);
  return hs_ct_equal(recomputed_id, sig_id, 2 * p->lambda_bytes) ? HEADSIGN_OK
                                                                 : HEADSIGN_INVALID_SIGNATURE;
}
