/* Rainier (Dobraunig, Kales, Rechberger, Schofnegger, Zaverucha; CCS 2022): an MPC-in-the-head
 * proof of knowledge of a RAIN key. Figure, phase and section numbers in this directory refer to
 * ePrint 2021/692, and step numbers to docs/formats/rainier.md. */
#include "schemes/rainier/rainier.h"

#include "schemes/rainier/rain.h"

static headsign_info get_info(const headsign_algorithm *algorithm) {
  rainier_params params;
  hs_rainier_derive_params(&params, algorithm, 0);
  return (headsign_info){
      .id = algorithm->id,
      .family = "rainier",
      .category = (unsigned)params.element_bytes / 4 - 3,
      .seed_bytes = 2 * params.element_bytes,
      .public_key_bytes = 2 * params.element_bytes,
      .secret_key_bytes = 3 * params.element_bytes,
      .max_signature_bytes = mpc_get_signature_bytes(&params.mpc),
      .expanded_key_bytes = hs_rain_get_constants_bytes(&params),
      .shares_expansion = true,
  };
}

typedef struct keygen_state {
  rainier_params params;
  rain_trace trace;
  uint8_t *scratch;
} keygen_state;

static void allocate_keys(keygen_state *state, hs_call *call) {
  hs_rainier_derive_params(&state->params, call->algorithm, call->flags);
  hs_rain_allocate_trace(&state->trace, &state->params, &call->arena);
  state->scratch = hs_arena_alloc(&call->arena, hs_rain_get_matrix_bytes(&state->params));
}

static void compute_workspace_size(hs_call *call, headsign_operation operation) {
  if (operation == HEADSIGN_SIGN) {
    hs_rainier_compute_sign_workspace_size(call);
  } else if (operation == HEADSIGN_VERIFY) {
    hs_rainier_compute_verify_workspace_size(call);
  } else {
    keygen_state state;
    allocate_keys(&state, call);
  }
}

static void copy_public_key(uint8_t *public_key, const uint8_t *secret_key, size_t element_bytes) {
  hs_copy_bytes(public_key, secret_key + element_bytes, 2 * element_bytes);
  HS_DECLASSIFY(public_key, 2 * element_bytes); /* p || c is the public key. */
}

static headsign_status generate_key_pair(hs_call *call, uint8_t *public_key, uint8_t *secret_key,
                                         const uint8_t *seed) {
  keygen_state state;
  allocate_keys(&state, call);
  const size_t element_bytes = state.params.element_bytes;
  if (!hs_rain_encrypt_block(&state.trace, &state.params, nullptr, seed)) {
    return HEADSIGN_SEED_REJECTED;
  }
  hs_copy_bytes(secret_key, seed, 2 * element_bytes);
  hs_copy_bytes(secret_key + 2 * element_bytes, state.trace.c, element_bytes);
  copy_public_key(public_key, secret_key, element_bytes);
  return HEADSIGN_OK;
}

static headsign_status derive_public_key(hs_call *call, uint8_t *public_key,
                                         const uint8_t *secret_key) {
  keygen_state state;
  allocate_keys(&state, call);
  if (!hs_rain_verify_secret_key(&state.trace, &state.params, nullptr, secret_key)) {
    return HEADSIGN_INVALID_KEY;
  }
  copy_public_key(public_key, secret_key, state.params.element_bytes);
  return HEADSIGN_OK;
}

static headsign_status expand_key(hs_call *call, uint8_t *expanded_key, const uint8_t *public_key) {
  (void)public_key;
  keygen_state state;
  allocate_keys(&state, call);
  hs_rain_derive_constants(expanded_key, &state.params, state.scratch);
  return HEADSIGN_OK;
}

const hs_scheme hs_rainier = {
    .get_algorithm = hs_rainier_get_algorithm,
    .get_info = get_info,
    .compute_workspace_size = compute_workspace_size,
    .keygen = generate_key_pair,
    .derive_public_key = derive_public_key,
    .expand_key = expand_key,
    .sign = hs_rainier_sign,
    .verify = hs_rainier_verify,
};
