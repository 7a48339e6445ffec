#include "schemes/mqom/keys.h"

#include "schemes/mqom/field.h"

/* Returns whether `y` is zero. y = 0 is weak because x = 0 is a publicly known solution, which
 * allows forgery. */
[[nodiscard]] static bool is_weak_y(const mqom_params *p, const uint8_t *y) {
  return hs_ct_is_zero(y, p->x_bytes);
}

/* Returns whether `x` is weak. In CT, one signature and delta, the first `lambda_bytes` bytes of
 * `x`, determine all of `x`. delta is public if it is zero or a substring of `mseed_eq`, which
 * occurs when the key seed is periodic. */
[[nodiscard]] static bool is_weak_x(const mqom_params *p, const uint8_t *x,
                                    const uint8_t *mseed_eq) {
  bool is_weak = hs_ct_is_zero(x, p->lambda_bytes);
  for (size_t offset = 0; offset <= p->lambda_bytes; offset++) {
    is_weak |= hs_ct_equal(x, mseed_eq + offset, p->lambda_bytes);
  }
  return is_weak;
}

/* Sets input 0 of `equations` to x with r = 1, so that its t is t1 = A^T x + b. */
static void set_witness_input(const mqom_equations *equations, const uint8_t *x) {
  uint8_t share[MQOM_MAX_X_BYTES + MQOM_MAX_LAMBDA_BYTES];
  hs_zero_bytes(share, sizeof share);
  hs_copy_bytes(share, x, equations->p->x_bytes);
  hs_mqom_lift_share(equations->p, hs_mqom_get_input(equations, 0), share);
  hs_mqom_set_scalar(equations, 0, 1);
}

headsign_status hs_mqom_load_secret_key(mqom_equations *equations, const hs_call *call,
                                        const uint8_t *secret_key) {
  const uint8_t *x = secret_key + equations->p->public_key_bytes;
  HS_DECLASSIFY(secret_key, equations->p->public_key_bytes); /* This prefix is the public key. */
  if (is_weak_x(equations->p, x, secret_key)) {
    return HEADSIGN_INVALID_KEY;
  }
  set_witness_input(equations, x);
  return hs_mqom_load_equations(equations, call, secret_key);
}

/* y = <t1, x> = x^T A x + <b, x>, where x is input 0 of `equations`. */
static void compute_y(const mqom_equations *equations, uint8_t *y, const uint8_t *t1) {
  hs_zero_bytes(y, equations->p->x_bytes);
  hs_mqom_add_inner_product(equations->p, y, t1, hs_mqom_get_input(equations, 0));
}

headsign_status hs_mqom_check_solution(const mqom_equations *equations, const uint8_t *t1,
                                       const uint8_t *secret_key) {
  const mqom_params *p = equations->p;
  uint8_t y[MQOM_MAX_X_BYTES];
  compute_y(equations, y, t1);
  return hs_ct_equal(y, secret_key + 2 * p->lambda_bytes, p->x_bytes) ? HEADSIGN_OK
                                                                      : HEADSIGN_INVALID_KEY;
}

typedef struct keygen_state {
  mqom_params p;
  mqom_enc enc;
  mqom_equations equations;
} keygen_state;

static void allocate_keygen_state(keygen_state *state, hs_call *call) {
  hs_mqom_init_params(&state->p, call->algorithm);
  hs_mqom_allocate_enc(&state->enc, &state->p, call);
  hs_mqom_allocate_equations(&state->equations, &state->p, &state->enc, call, 1);
}

void hs_mqom_compute_keygen_workspace_size(hs_call *call) {
  keygen_state state;
  allocate_keygen_state(&state, call);
}

/* KeyGen, with `seed` = x || mseed_eq. Returns HEADSIGN_SEED_REJECTED for a weak x or y, and then
 * writes neither `public_key` nor `secret_key`. */
headsign_status hs_mqom_keygen(hs_call *call, uint8_t *public_key, uint8_t *secret_key,
                               const uint8_t *seed) {
  keygen_state state;
  allocate_keygen_state(&state, call);
  const mqom_params *p = &state.p;
  const uint8_t *x = seed;
  uint8_t pk[2 * MQOM_MAX_LAMBDA_BYTES + MQOM_MAX_X_BYTES];
  uint8_t *y = pk + 2 * p->lambda_bytes;
  hs_copy_bytes(pk, seed + p->x_bytes, 2 * p->lambda_bytes);
  HS_DECLASSIFY(pk, 2 * p->lambda_bytes); /* mseed_eq is part of the public key. */
  set_witness_input(&state.equations, x);
  /* Loading the equations cannot fail, because `call->expanded_key` is null in key generation. */
  (void)hs_mqom_load_equations(&state.equations, call, pk);
  compute_y(&state.equations, y, hs_mqom_compute_t(&state.equations, 0));
  if (is_weak_x(p, x, pk) || is_weak_y(p, y)) {
    return HEADSIGN_SEED_REJECTED;
  }
  HS_DECLASSIFY(y, p->x_bytes); /* y is part of the public key. */
  hs_copy_bytes(public_key, pk, p->public_key_bytes);
  hs_copy_bytes(secret_key, pk, p->public_key_bytes);
  hs_copy_bytes(secret_key + p->public_key_bytes, x, p->x_bytes);
  return HEADSIGN_OK;
}

headsign_status hs_mqom_check_public_key(const headsign_algorithm *algorithm,
                                         const uint8_t *public_key) {
  mqom_params p;
  hs_mqom_init_params(&p, algorithm);
  return is_weak_y(&p, public_key + 2 * p.lambda_bytes) ? HEADSIGN_WEAK_KEY : HEADSIGN_OK;
}

headsign_status hs_mqom_derive_public_key(hs_call *call, uint8_t *public_key,
                                          const uint8_t *secret_key) {
  keygen_state state;
  allocate_keygen_state(&state, call);
  headsign_status status = hs_mqom_load_secret_key(&state.equations, call, secret_key);
  if (status == HEADSIGN_OK) {
    status = hs_mqom_check_solution(&state.equations, hs_mqom_compute_t(&state.equations, 0),
                                    secret_key);
  }
  if (status == HEADSIGN_OK) {
    hs_copy_bytes(public_key, secret_key, state.p.public_key_bytes);
  }
  return status;
}

headsign_status hs_mqom_expand_key(hs_call *call, uint8_t *expanded_key,
                                   const uint8_t *public_key) {
  keygen_state state;
  allocate_keygen_state(&state, call);
  hs_mqom_expand_equations(&state.equations, expanded_key, public_key);
  return HEADSIGN_OK;
}
