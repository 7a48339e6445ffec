/* SOFIA (Chen, Huelsing, Rijneveld, Samardjiska, Schwabe, 2017): the five-pass identification
 * scheme of Sakumoto, Shirai and Hiwatari for F(s) = v over GF(4), under Unruh's transform. Figure
 * numbers in this directory refer to the SOFIA paper, and step numbers to docs/formats/sofia.md. */
#include "schemes/sofia/keys.h"
#include "schemes/sofia/sign.h"
#include "schemes/sofia/system.h"
#include "schemes/sofia/verify.h"

extern const hs_scheme hs_sofia;

static const headsign_algorithm *get_algorithm(size_t index) {
  static const headsign_algorithm parameter_set = {"sofia-4-128", &hs_sofia};
  return index == 0 ? &parameter_set : nullptr;
}

static headsign_info get_info(const headsign_algorithm *algorithm) {
  return (headsign_info){
      .id = algorithm->id,
      .family = "sofia",
      .category = 1,
      .seed_bytes = SOFIA_SEED_BYTES,
      .public_key_bytes = sizeof(sofia_public_key),
      .secret_key_bytes = SOFIA_SEED_BYTES,
      .max_signature_bytes = sizeof(sofia_signature),
      .expanded_key_bytes = hs_sofia_get_expanded_key_bytes(),
  };
}

static void compute_workspace_size(hs_call *call, headsign_operation operation) {
  if (operation == HEADSIGN_SIGN) {
    hs_sofia_compute_sign_workspace_size(call);
  } else if (operation == HEADSIGN_VERIFY) {
    hs_sofia_compute_verify_workspace_size(call);
  } else {
    hs_sofia_compute_keys_workspace_size(call);
  }
}

const hs_scheme hs_sofia = {
    .get_algorithm = get_algorithm,
    .get_info = get_info,
    .compute_workspace_size = compute_workspace_size,
    .keygen = hs_sofia_generate_key_pair,
    .check_public_key = hs_sofia_check_public_key,
    .derive_public_key = hs_sofia_derive_public_key,
    .expand_key = hs_sofia_expand_key,
    .sign = hs_sofia_sign,
    .verify = hs_sofia_verify,
};
