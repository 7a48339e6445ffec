/* Verification (figure 7): simulates all non-hidden parties, recomputes h1 and h2, and compares
 * both hashes with the digests in the signature. */
#include "schemes/rainier/proof.h"
#include "schemes/rainier/rainier.h"

void hs_rainier_compute_verify_workspace_size(hs_call *call) {
  rainier_proof proof;
  hs_rainier_allocate_proof(&proof, call, false);
}

/* Absorbs repetition `e` into h1 and h2. The hidden party's shares are derived from c, alpha, beta
 * and gamma. The signature omits gamma and the verifier uses alpha beta, so h2 matches only if P(R)
 * = S(R) T(R). */
static void recompute_repetition(rainier_proof *proof, size_t e, uint8_t *response) {
  const rainier_params *params = &proof->params;
  uint8_t opened_values[3 * HS_GF2N_MAX_BYTES];
  const rainier_check opened = rainier_get_check(opened_values, 0, params);
  const rainier_response fields = rainier_get_response(response, params);
  hs_copy_bytes(opened.alpha, fields.alpha, params->element_bytes);
  hs_copy_bytes(opened.beta, fields.beta, params->element_bytes);
  hs_gf2n_multiply_by_public(&params->field, opened.gamma, fields.alpha, fields.beta);

  const rainier_pass pass = {.e = e,
                             .for_h1 = true,
                             .for_h2 = true,
                             .response = response,
                             .opened_values = opened_values,
                             .corrected_party = mpc_get_hidden_party(&proof->parties, e)};
  hs_rainier_simulate_repetition(proof, &pass);
  hs_rainier_absorb_broadcasts(proof, &pass);
  hs_rainier_absorb_delta(proof, response);
}

headsign_status hs_rainier_verify(hs_call *call, hs_bytes signature, const uint8_t *public_key,
                                  hs_bytes message) {
  rainier_proof proof;
  const mpc_params *mpc = &proof.params.mpc;
  hs_rainier_allocate_proof(&proof, call, false);
  if (!hs_mpc_parse_signature(&proof.parties, signature)) {
    return HEADSIGN_INVALID_SIGNATURE;
  }
  const mpc_header header = mpc_get_header(signature.bytes, mpc);
  hs_rainier_load_public_key(&proof, call, public_key);
  hs_rainier_h1_init(&proof, message);
  hs_rainier_h2_init(&proof, header.first_digest);
  for (size_t e = 0; e < mpc->tau; e++) {
    recompute_repetition(&proof, e, mpc_get_opening(signature.bytes, e, mpc).response);
  }
  return hs_mpc_verify_digests(&proof.parties) ? HEADSIGN_OK : HEADSIGN_INVALID_SIGNATURE;
}
