/* Banquet (Baum, Delpech de Saint Guilhem, Kales, Orsini, Scholl, Zaverucha; PKC 2021): an
 * MPC-in-the-head proof of knowledge of an AES key, extended to the AES variants of ePrint
 * 2021/692. Step numbers in this directory refer to docs/formats/banquet.md, which also explains
 * why the signature format differs from the authors'. */
#include "schemes/banquet/banquet.h"

#include "schemes/banquet/cipher.h"
#include "schemes/banquet/layout.h"

static headsign_info get_info(const headsign_algorithm *algorithm) {
  banquet_params params;
  hs_banquet_derive_params(&params, algorithm, 0);
  return (headsign_info){
      .id = algorithm->id,
      .family = "banquet",
      .category = (unsigned)params.key_bytes / 4 - 3,
      .seed_bytes = params.key_bytes + params.xy_bytes,
      .public_key_bytes = 2 * params.xy_bytes,
      .secret_key_bytes = params.key_bytes + 2 * params.xy_bytes,
      .max_signature_bytes = mpc_get_signature_bytes(&params.mpc),
  };
}

typedef struct keygen_state {
  banquet_params params;
  banquet_cipher cipher;
  banquet_trace trace;
} keygen_state;

static void allocate_keys(keygen_state *state, hs_call *call) {
  hs_banquet_derive_params(&state->params, call->algorithm, call->flags);
  hs_banquet_allocate_trace(&state->trace, &state->params, &call->arena);
}

static void compute_workspace_size(hs_call *call, headsign_operation operation) {
  if (operation == HEADSIGN_SIGN) {
    hs_banquet_compute_sign_workspace_size(call);
  } else if (operation == HEADSIGN_VERIFY) {
    hs_banquet_compute_verify_workspace_size(call);
  } else {
    keygen_state state;
    allocate_keys(&state, call);
  }
}

static void copy_public_key(uint8_t *public_key, const uint8_t *secret_key,
                            const banquet_params *params) {
  hs_copy_bytes(public_key, secret_key + params->key_bytes, 2 * params->xy_bytes);
  HS_DECLASSIFY(public_key, 2 * params->xy_bytes); /* x || y is the public key. */
}

static headsign_status generate_key_pair(hs_call *call, uint8_t *public_key, uint8_t *secret_key,
                                         const uint8_t *seed) {
  keygen_state state;
  const banquet_params *params = &state.params;
  allocate_keys(&state, call);
  hs_banquet_load_cipher(&state.cipher, params, seed + params->key_bytes);
  if (!hs_banquet_compute_witness(&state.trace, &state.cipher, seed)) {
    return HEADSIGN_SEED_REJECTED;
  }
  hs_copy_bytes(secret_key, seed, params->key_bytes + params->xy_bytes);
  hs_copy_bytes(secret_key + params->key_bytes + params->xy_bytes, state.trace.y, params->xy_bytes);
  copy_public_key(public_key, secret_key, params);
  return HEADSIGN_OK;
}

static headsign_status derive_public_key(hs_call *call, uint8_t *public_key,
                                         const uint8_t *secret_key) {
  keygen_state state;
  const banquet_params *params = &state.params;
  allocate_keys(&state, call);
  const banquet_statement statement = banquet_get_statement(secret_key + params->key_bytes, params);
  hs_banquet_load_cipher(&state.cipher, params, statement.x);
  if (!hs_banquet_verify_secret_key(&state.trace, &state.cipher, secret_key, statement.y)) {
    return HEADSIGN_INVALID_KEY;
  }
  copy_public_key(public_key, secret_key, params);
  return HEADSIGN_OK;
}

/* Banquet has no precomputation to cache, so its expanded key is empty. */
static headsign_status expand_key(hs_call *call, uint8_t *expanded_key, const uint8_t *public_key) {
  (void)call;
  (void)expanded_key;
  (void)public_key;
  return HEADSIGN_OK;
}

const hs_scheme hs_banquet = {
    .get_algorithm = hs_banquet_get_algorithm,
    .get_info = get_info,
    .compute_workspace_size = compute_workspace_size,
    .keygen = generate_key_pair,
    .derive_public_key = derive_public_key,
    .expand_key = expand_key,
    .sign = hs_banquet_sign,
    .verify = hs_banquet_verify,
};
