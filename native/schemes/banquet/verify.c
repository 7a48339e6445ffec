/* Verification: checks each repetition's inner product, simulates all non-hidden parties,
 * recomputes h1 and h3, and compares both hashes with the digests in the signature. */
#include "schemes/banquet/banquet.h"
#include "schemes/banquet/proof.h"

void hs_banquet_compute_verify_workspace_size(hs_call *call) {
  banquet_proof proof;
  hs_banquet_allocate_proof(&proof, call, false);
}

/* Returns whether c = sum of a_j b_j in `response`. */
[[nodiscard]] static bool verify_inner_product(const banquet_params *params,
                                               banquet_response response) {
  uint8_t c[BANQUET_MAX_LAMBDA];
  hs_gf2n_compute_dot_product(&params->F, c, response.a, response.b, params->m1);
  return hs_ct_equal(c, response.c, params->lambda);
}

headsign_status hs_banquet_verify(hs_call *call, hs_bytes signature, const uint8_t *public_key,
                                  hs_bytes message) {
  banquet_proof proof;
  const banquet_params *params = &proof.params;
  const mpc_params *mpc = &params->mpc;
  hs_banquet_allocate_proof(&proof, call, false);
  if (!hs_mpc_parse_signature(&proof.parties, signature)) {
    return HEADSIGN_INVALID_SIGNATURE;
  }
  hs_banquet_load_public_key(&proof, public_key);
  hs_banquet_h1_init(&proof, message);
  hs_banquet_sample_multipliers(&proof, signature.bytes);
  hs_banquet_h3_init(&proof, signature.bytes);
  for (banquet_pass pass = {.for_h1 = true, .for_h3 = true, .signature = signature.bytes};
       pass.e < mpc->tau; pass.e++) {
    if (!verify_inner_product(params, banquet_get_response(signature.bytes, pass.e, params))) {
      return HEADSIGN_INVALID_SIGNATURE;
    }
    const size_t hidden = mpc_get_hidden_party(&proof.parties, pass.e);
    hs_banquet_simulate_repetition(&proof, &pass);
    hs_banquet_absorb_outputs(&proof, signature.bytes, pass.e, hidden);
    hs_banquet_absorb_check(&proof, signature.bytes, pass.e, hidden);
  }
  return hs_mpc_verify_digests(&proof.parties) ? HEADSIGN_OK : HEADSIGN_INVALID_SIGNATURE;
}
