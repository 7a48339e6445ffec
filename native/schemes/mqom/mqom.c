/* MQOM v3 (Benadjila, Bouillaguet, Feneuil, Rivain; NIST's call for additional signatures, round
 * 3): a proof of knowledge of a solution x of a random multivariate quadratic (MQ) system. It
 * combines a batch line commitment (BLC) with a polynomial interactive oracle proof (PIOP). */
#include "schemes/mqom/keys.h"
#include "schemes/mqom/sign.h"
#include "schemes/mqom/verify.h"

static headsign_info get_info(const headsign_algorithm *algorithm) {
  mqom_params p;
  hs_mqom_init_params(&p, algorithm);
  return (headsign_info){
      .id = algorithm->id,
      .family = "mqom",
      .category = (unsigned)p.lambda_bytes / 4 - 3,
      .seed_bytes = p.x_bytes + 2 * p.lambda_bytes,
      .public_key_bytes = p.public_key_bytes,
      .secret_key_bytes = p.public_key_bytes + p.x_bytes,
      .max_signature_bytes = p.signature_bytes,
      .coins_bytes = 2 * p.lambda_bytes,
      .expanded_key_bytes = hs_mqom_get_expanded_key_bytes(&p),
      .prepared_bytes = hs_mqom_get_presignature_bytes(&p),
  };
}

static void compute_workspace_size(hs_call *call, headsign_operation operation) {
  if (operation == HEADSIGN_SIGN) {
    hs_mqom_compute_sign_workspace_size(call);
  } else if (operation == HEADSIGN_VERIFY) {
    hs_mqom_compute_verify_workspace_size(call);
  } else {
    hs_mqom_compute_keygen_workspace_size(call);
  }
}

const hs_scheme hs_mqom = {
    .get_algorithm = hs_mqom_get_algorithm,
    .get_info = get_info,
    .compute_workspace_size = compute_workspace_size,
    .keygen = hs_mqom_keygen,
    .check_public_key = hs_mqom_check_public_key,
    .derive_public_key = hs_mqom_derive_public_key,
    .expand_key = hs_mqom_expand_key,
    .sign = hs_mqom_sign,
    .verify = hs_mqom_verify,
    .prepare_signer = hs_mqom_sign_prepare,
    .sign_prepared = hs_mqom_sign_finalize,
};
