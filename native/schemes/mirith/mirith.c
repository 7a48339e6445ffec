/* MiRitH (Adj, Barbero, Bellini, Esser, Rivera-Zamarripa, Sanna, Verbel, Zweydinger; TCHES 2024): a
 * proof of knowledge of a MinRank solution, by MPC in the head. Figure, phase and section numbers
 * in this directory refer to that paper. */
#include "schemes/mirith/keys.h"
#include "schemes/mirith/sign.h"
#include "schemes/mirith/verify.h"

static headsign_info get_info(const headsign_algorithm *algorithm) {
  mirith_params p;
  hs_mirith_init_params(&p, algorithm);
  return (headsign_info){
      .id = algorithm->id,
      .family = "mirith",
      .category = (unsigned)p.seed_bytes / 4 - 3,
      .seed_bytes = 2 * p.seed_bytes,
      .public_key_bytes = p.public_key_bytes,
      .secret_key_bytes = p.seed_bytes + p.public_key_bytes,
      .max_signature_bytes =
          p.response_offset + (hs_mirith_count_response_nibbles(&p, p.tau) + 1) / 2,
      .coins_bytes = (2 + p.tau) * p.seed_bytes,
      .expanded_key_bytes = hs_mirith_get_expanded_key_bytes(&p),
      .prepared_bytes = hs_mirith_get_prepared_bytes(algorithm),
  };
}

static void compute_workspace_size(hs_call *call, headsign_operation operation) {
  if (operation == HEADSIGN_SIGN) {
    hs_mirith_compute_sign_workspace_size(call);
  } else if (operation == HEADSIGN_VERIFY) {
    hs_mirith_compute_verify_workspace_size(call);
  } else {
    hs_mirith_compute_keygen_workspace_size(call);
  }
}

const hs_scheme hs_mirith = {
    .get_algorithm = hs_mirith_get_algorithm,
    .get_info = get_info,
    .compute_workspace_size = compute_workspace_size,
    .keygen = hs_mirith_keygen,
    .check_public_key = hs_mirith_check_public_key,
    .derive_public_key = hs_mirith_derive_public_key,
    .expand_key = hs_mirith_expand_key,
    .sign = hs_mirith_sign,
    .verify = hs_mirith_verify,
    .prepare_signer = hs_mirith_prepare_signer,
    .sign_prepared = hs_mirith_sign_prepared,
    .get_signature_length = hs_mirith_get_signature_length,
};
