#include "schemes/mirith/keys.h"

#include "core/injection.h"
#include "kernels/gf16/gf16.h"
#include "schemes/mirith/hashing.h"
#include "schemes/mirith/serialize.h"

/* An expanded key is public_seed || M_1 ... M_k || HS_OVERREAD_PADDING zero bytes. */
size_t hs_mirith_get_expanded_key_bytes(const mirith_params *p) {
  return p->seed_bytes + p->alpha.rows * p->M.bytes + HS_OVERREAD_PADDING;
}

static void expand_matrices(uint8_t *expanded, const mirith_params *p, const uint8_t *public_seed) {
  const size_t bytes = p->alpha.rows * p->M.bytes;
  hs_sponge stream;
  hs_mirith_prg_init(&stream, p, nullptr, public_seed);
  hs_copy_bytes(expanded, public_seed, p->seed_bytes);
  hs_sponge_squeeze(&stream, expanded + p->seed_bytes, bytes);
  hs_zero_bytes(expanded + p->seed_bytes + bytes, HS_OVERREAD_PADDING);
}

void hs_mirith_allocate_instance(mirith_instance *instance, const mirith_params *p, hs_call *call) {
  instance->M_0 = mirith_allocate_matrix(&call->arena, &p->M);
  instance->expansion_buffer =
      hs_arena_alloc(&call->arena, call->expanded_key ? 0 : hs_mirith_get_expanded_key_bytes(p));
}

void hs_mirith_allocate_witness(mirith_witness *witness, const mirith_params *p, hs_arena *arena) {
  witness->alpha = mirith_allocate_matrix(arena, &p->alpha);
  witness->K = mirith_allocate_matrix(arena, &p->K);
  witness->E_R = mirith_allocate_matrix(arena, &p->M_R);
  witness->M_0 = mirith_allocate_matrix(arena, &p->M);
}

/* Flattened, M_j is column j of one matrix, so all `count` combinations are one matrix product. */
void hs_mirith_add_linear_combinations(mirith_matrix X, const mirith_instance *instance,
                                       const mirith_params *p, mirith_matrix alpha, size_t count) {
  const mirith_matrix M_1 = mirith_get_matrix(instance->M, &p->M, 0);
  hs_gf16_multiply_add(&(hs_gf16_product){.c = X.bytes,
                                          .a = mirith_get_right_columns(M_1, X.shape).bytes,
                                          .b = alpha.bytes,
                                          .c_stride = X.shape->bytes,
                                          .a_stride = p->M.bytes,
                                          .b_stride = p->share_bytes,
                                          .column_bytes = X.shape->bytes,
                                          .inner_dimension = p->alpha.rows,
                                          .column_count = count,
                                          .a_is_public = true});
}

/* Samples alpha, K and E_R from `secret_seed`, and computes the M_0 for which they are a MinRank
 * solution. */
static void derive_witness(const mirith_witness *witness, const mirith_instance *instance,
                           const mirith_params *p, const uint8_t *secret_seed) {
  hs_sponge stream;
  hs_mirith_prg_init(&stream, p, nullptr, secret_seed);
  hs_sponge_squeeze(&stream, witness->alpha.bytes, p->alpha.bytes);
  hs_sponge_squeeze(&stream, witness->K.bytes, p->K.bytes);
  hs_sponge_squeeze(&stream, witness->E_R.bytes, p->M_R.bytes);
  HS_INJECTION_POINT(mirith_witness, witness->alpha.bytes);
  /* M_0 = [E_R K | E_R] - sum alpha_j M_j */
  mirith_zero_matrix(witness->M_0);
  hs_mirith_multiply_add(witness->M_0, witness->E_R, witness->K, 1);
  mirith_copy_matrix(mirith_get_right_columns(witness->M_0, &p->M_R), witness->E_R);
  hs_mirith_add_linear_combinations(witness->M_0, instance, p, witness->alpha, 1);
  hs_mirith_clear_padding(witness->M_0);
}

/* A public key is public_seed followed by the serialized M_0. */
static mirith_nibble_stream open_M_0_stream(const uint8_t *public_key, const mirith_params *p) {
  return (mirith_nibble_stream){(uint8_t *)public_key + p->seed_bytes, 0};
}

[[nodiscard]] static bool is_well_formed(const uint8_t *public_key, const mirith_params *p) {
  return mirith_has_zero_padding(open_M_0_stream(public_key, p).bytes, p->M.rows * p->M.columns);
}

static void read_M_0(mirith_matrix M_0, const uint8_t *public_key, const mirith_params *p) {
  mirith_nibble_stream stream = open_M_0_stream(public_key, p);
  hs_mirith_read_matrix(&stream, M_0);
}

headsign_status hs_mirith_load_public_key(mirith_instance *instance, const mirith_params *p,
                                          const hs_call *call, const uint8_t *public_key) {
  if (!is_well_formed(public_key, p)) {
    return HEADSIGN_INVALID_KEY;
  }
  read_M_0(instance->M_0, public_key, p);
  const uint8_t *expanded = call->expanded_key;
  if (!expanded) {
    expand_matrices(instance->expansion_buffer, p, public_key);
    expanded = instance->expansion_buffer;
  } else if (!hs_ct_equal(expanded, public_key, p->seed_bytes)) {
    return HEADSIGN_INVALID_ARGUMENT;
  }
  instance->M = expanded + p->seed_bytes;
  return HEADSIGN_OK;
}

headsign_status hs_mirith_load_secret_key(mirith_instance *instance, const mirith_witness *witness,
                                          const mirith_params *p, const hs_call *call,
                                          const uint8_t *secret_key) {
  const uint8_t *public_key = secret_key + p->seed_bytes;
  HS_DECLASSIFY(public_key, p->public_key_bytes); /* This suffix is the public key. */
  const headsign_status status = hs_mirith_load_public_key(instance, p, call, public_key);
  if (status != HEADSIGN_OK) {
    return status;
  }
  derive_witness(witness, instance, p, secret_key);
  return hs_ct_equal(witness->M_0.bytes, instance->M_0.bytes, p->M.bytes) ? HEADSIGN_OK
                                                                          : HEADSIGN_INVALID_KEY;
}

typedef struct keygen_state {
  mirith_params p;
  mirith_instance instance;
  mirith_witness witness;
} keygen_state;

static void allocate_keygen_state(keygen_state *state, hs_call *call) {
  hs_mirith_init_params(&state->p, call->algorithm);
  hs_mirith_allocate_witness(&state->witness, &state->p, &call->arena);
  hs_mirith_allocate_instance(&state->instance, &state->p, call);
}

void hs_mirith_compute_keygen_workspace_size(hs_call *call) {
  keygen_state state;
  allocate_keygen_state(&state, call);
}

headsign_status hs_mirith_keygen(hs_call *call, uint8_t *public_key, uint8_t *secret_key,
                                 const uint8_t *seed) {
  keygen_state state;
  allocate_keygen_state(&state, call);
  const mirith_params *p = &state.p;
  hs_copy_bytes(public_key, seed + p->seed_bytes, p->seed_bytes);
  HS_DECLASSIFY(public_key, p->seed_bytes); /* public_seed is part of the public key. */
  expand_matrices(state.instance.expansion_buffer, p, public_key);
  state.instance.M = state.instance.expansion_buffer + p->seed_bytes;
  derive_witness(&state.witness, &state.instance, p, seed);
  mirith_nibble_stream stream = open_M_0_stream(public_key, p);
  hs_mirith_write_matrix(&stream, state.witness.M_0);
  HS_DECLASSIFY(public_key, p->public_key_bytes); /* M_0 is part of the public key. */
  hs_copy_bytes(secret_key, seed, p->seed_bytes);
  hs_copy_bytes(secret_key + p->seed_bytes, public_key, p->public_key_bytes);
  return HEADSIGN_OK;
}

headsign_status hs_mirith_check_public_key(const headsign_algorithm *algorithm,
                                           const uint8_t *public_key) {
  mirith_params p;
  hs_mirith_init_params(&p, algorithm);
  if (!is_well_formed(public_key, &p)) {
    return HEADSIGN_INVALID_KEY;
  }
  /* If rank(M_0) <= r, then alpha = 0 is a publicly known solution, which allows forgery, so the
   * status is HEADSIGN_WEAK_KEY. A generated M_0 is close to uniform, so such a rank has a
   * probability of about 16^-((n-r)^2), which is below 2^-323. */
  uint8_t bytes[MIRITH_MAX_MATRIX_BYTES];
  const mirith_matrix M_0 = {bytes, &p.M};
  read_M_0(M_0, public_key, &p);
  return hs_mirith_has_rank_above(M_0, p.M_R.columns) ? HEADSIGN_OK : HEADSIGN_WEAK_KEY;
}

headsign_status hs_mirith_derive_public_key(hs_call *call, uint8_t *public_key,
                                            const uint8_t *secret_key) {
  keygen_state state;
  allocate_keygen_state(&state, call);
  const headsign_status status =
      hs_mirith_load_secret_key(&state.instance, &state.witness, &state.p, call, secret_key);
  if (status == HEADSIGN_OK) {
    hs_copy_bytes(public_key, secret_key + state.p.seed_bytes, state.p.public_key_bytes);
  }
  return status;
}

headsign_status hs_mirith_expand_key(hs_call *call, uint8_t *expanded_key,
                                     const uint8_t *public_key) {
  mirith_params p;
  hs_mirith_init_params(&p, call->algorithm);
  if (!is_well_formed(public_key, &p)) {
    return HEADSIGN_INVALID_KEY;
  }
  expand_matrices(expanded_key, &p, public_key);
  return HEADSIGN_OK;
}
