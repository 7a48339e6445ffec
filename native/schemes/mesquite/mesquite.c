/* Mesquite (William Wang, "Shorter Signatures from MQ", 2022): a proof of knowledge of s with F(s)
 * = t, for a quadratic map F over GF(4), by MPC in the head with preprocessing. Step numbers in
 * this directory refer to docs/formats/mesquite.md. */
#include "schemes/mesquite/keys.h"
#include "schemes/mesquite/sign.h"
#include "schemes/mesquite/verify.h"

static headsign_info get_info(const headsign_algorithm *algorithm) {
  const mesquite_params *params = mesquite_get_params(algorithm);
  return (headsign_info){
      .id = algorithm->id,
      .family = "mesquite",
      .category = (unsigned)params->seed_bytes / 4 - 3,
      .seed_bytes = 2 * params->seed_bytes,
      .public_key_bytes = params->seed_bytes + params->vector_bytes,
      .secret_key_bytes = 1 + 2 * params->seed_bytes,
      .max_signature_bytes = params->max_signature_bytes,
      .expanded_key_bytes = hs_mesquite_get_expanded_key_bytes(params),
  };
}

static void compute_workspace_size(hs_call *call, headsign_operation operation) {
  if (operation == HEADSIGN_SIGN) {
    hs_mesquite_compute_sign_workspace_size(call);
  } else if (operation == HEADSIGN_VERIFY) {
    hs_mesquite_compute_verify_workspace_size(call);
  } else {
    hs_mesquite_compute_keys_workspace_size(call);
  }
}

/* Returns SIZE_MAX (unknown): the signature length depends on the challenge, which depends on the
 * message, so `prefix` does not determine the length. */
static size_t get_signature_length(const headsign_algorithm *algorithm, hs_bytes prefix) {
  (void)algorithm;
  (void)prefix;
  return SIZE_MAX;
}

const hs_scheme hs_mesquite = {
    .get_algorithm = hs_mesquite_get_algorithm,
    .get_info = get_info,
    .compute_workspace_size = compute_workspace_size,
    .keygen = hs_mesquite_generate_key_pair,
    .check_public_key = hs_mesquite_check_public_key,
    .derive_public_key = hs_mesquite_derive_public_key,
    .expand_key = hs_mesquite_expand_key,
    .sign = hs_mesquite_sign,
    .verify = hs_mesquite_verify,
    .get_signature_length = get_signature_length,
};
