/* Signing: secret-share the key and the S-box inverses, and prove P = sum of S_j T_j by opening the
 * polynomials at a random point R. */
#include "schemes/banquet/banquet.h"
#include "schemes/banquet/proof.h"

/* At each point u_m2 .. u_2m2, let S'_j and T'_j be the values with r_j = 1 and zero masks, and W
 * the Lagrange weight of the masks. Then
 *
 *     P = sum over j of (r_j S'_j + W s_bar_j) (T'_j + W t_bar_j),
 *
 * which is the dot product of a vector that depends only on the point and a vector that depends
 * only on the repetition:
 *
 *     S'_j T'_j,  W S'_j,       W T'_j    for each j, and then  W^2
 *     r_j,        r_j t_bar_j,  s_bar_j   for each j, and then  the sum of s_bar_j t_bar_j */
typedef struct signer_state {
  banquet_proof proof;
  banquet_trace trace;
  uint8_t *values; /* S'_0, T'_0, S'_1, ... at one point */
  uint8_t *point_vectors, *repetition_vector;
  uint8_t *masks; /* the reconstructed masks of every repetition */
} signer_state;

/* The three entries for index j in a point vector or a repetition vector, named after the point
 * vector's entries. */
typedef struct vector_entries {
  uint8_t *ST, *S, *T;
} vector_entries;

HS_INLINE vector_entries get_vector_entries(uint8_t *vector, size_t j, size_t lambda) {
  uint8_t *ST = vector + 3 * j * lambda;
  return (vector_entries){ST, ST + lambda, ST + 2 * lambda};
}

static size_t get_vector_length(const banquet_params *params) { return 3 * params->m1 + 1; }

static uint8_t *get_last_entry(uint8_t *vector, const banquet_params *params) {
  return vector + (get_vector_length(params) - 1) * params->lambda;
}

/* Returns the point vector for u_(m2+k). */
static uint8_t *get_point_vector(const signer_state *signer, size_t k) {
  return signer->point_vectors +
         k * get_vector_length(&signer->proof.params) * signer->proof.params.lambda;
}

static void allocate_signer(signer_state *signer, hs_call *call) {
  const banquet_params *params = &signer->proof.params;
  hs_banquet_allocate_proof(&signer->proof, call, true);
  hs_banquet_allocate_trace(&signer->trace, params, &call->arena);
  signer->values = hs_arena_alloc(&call->arena, 2 * params->m1 * params->lambda);
  signer->point_vectors =
      hs_arena_alloc(&call->arena, (params->m2 + 1) * get_vector_length(params) * params->lambda);
  signer->repetition_vector =
      hs_arena_alloc(&call->arena, get_vector_length(params) * params->lambda);
  signer->masks = hs_arena_alloc(&call->arena, params->mpc.tau * params->mask_bytes);
}

void hs_banquet_compute_sign_workspace_size(hs_call *call) {
  signer_state signer;
  allocate_signer(&signer, call);
}

static void compute_point_vectors(const signer_state *signer) {
  const banquet_params *params = &signer->proof.params;
  const banquet_polynomials *polynomials = &signer->proof.polynomials;
  const uint8_t *W = banquet_get_mask_weight(polynomials);
  const size_t lambda = params->lambda;
  uint8_t *sbox_values = signer->proof.simulation.sbox_values;
  hs_banquet_gather_sbox_values(params, sbox_values, signer->trace.s,
                                signer->trace.witness + params->key_bytes);
  for (size_t k = 0; k <= params->m2; k++) {
    uint8_t *vector = get_point_vector(signer, k);
    hs_banquet_set_evaluation_point(polynomials,
                                    banquet_get_point(&polynomials->product_basis, params->m2 + k));
    hs_zero_bytes(signer->values, 2 * params->m1 * lambda);
    hs_banquet_interpolate_polynomials(polynomials, sbox_values,
                                       (hs_strided_output){signer->values, lambda, lambda},
                                       2 * params->m1);
    for (size_t j = 0; j < params->m1; j++) {
      const vector_entries entries = get_vector_entries(vector, j, lambda);
      const uint8_t *S = signer->values + 2 * j * lambda;
      const uint8_t *T = S + lambda;
      mpc_multiply_elements(&params->F, entries.ST, S, T);
      mpc_multiply_elements(&params->F, entries.S, W, S);
      mpc_multiply_elements(&params->F, entries.T, W, T);
    }
    mpc_multiply_elements(&params->F, get_last_entry(vector, params), W, W);
  }
}

static void compute_repetition_vector(const signer_state *signer, size_t e) {
  const banquet_params *params = &signer->proof.params;
  uint8_t *last = get_last_entry(signer->repetition_vector, params);
  hs_zero_bytes(last, params->lambda);
  for (size_t j = 0; j < params->m1; j++) {
    const vector_entries entries = get_vector_entries(signer->repetition_vector, j, params->lambda);
    const banquet_masks mask_pair =
        banquet_get_masks(signer->masks + e * params->mask_bytes, j, params);
    const uint8_t *r = banquet_get_multiplier(&signer->proof, e, j);
    uint8_t product[BANQUET_MAX_LAMBDA];
    hs_copy_bytes(entries.ST, r, params->lambda);
    mpc_multiply_elements(&params->F, entries.S, r, mask_pair.t_bar);
    hs_copy_bytes(entries.T, mask_pair.s_bar, params->lambda);
    mpc_multiply_elements(&params->F, product, mask_pair.s_bar, mask_pair.t_bar);
    hs_xor_bytes(last, product, params->lambda);
  }
}

/* Steps 2 and 3: computes h1 over the seed commitments, the shares of y and the offsets of the
 * witness. Initializes the offsets of P to the sums of the tapes' shares, in `signature`. */
static void commit_to_executions(signer_state *signer, uint8_t *signature, hs_bytes message) {
  banquet_proof *proof = &signer->proof;
  const banquet_params *params = &proof->params;
  const banquet_tape sum = banquet_get_tape(proof->tape_sum, params);
  hs_banquet_h1_init(proof, message);
  for (banquet_pass pass = {.for_h1 = true}; pass.e < params->mpc.tau; pass.e++) {
    const banquet_response delta = banquet_get_response(signature, pass.e, params);
    hs_banquet_simulate_repetition(proof, &pass);
    hs_xor_bytes(sum.witness, signer->trace.witness, params->witness_bytes);
    hs_copy_bytes(delta.witness, sum.witness, params->witness_bytes);
    hs_copy_bytes(delta.P, sum.P, params->product_bytes);
    hs_copy_bytes(signer->masks + pass.e * params->mask_bytes, sum.masks, params->mask_bytes);
    /* The offsets are unknown until all tapes are summed, so party 0 was simulated without them.
     * Correcting party 0's share so that the shares sum to y has the same result as adding the
     * offsets. */
    hs_banquet_absorb_outputs(proof, signature, pass.e, 0);
  }
  hs_mpc_hash_final(mpc_get_header(signature, &params->mpc).first_digest, &params->mpc,
                    hs_mpc_flush_hash(&proof->parties.hashes, MPC_FIRST_HASH));
}

/* Step 4: samples the multipliers r_j, and adds P(u_m2) .. P(u_2m2) to the offsets of P in
 * `signature`. */
static void compute_product_offsets(signer_state *signer, uint8_t *signature) {
  const banquet_params *params = &signer->proof.params;
  hs_banquet_sample_multipliers(&signer->proof, signature);
  for (size_t e = 0; e < params->mpc.tau; e++) {
    uint8_t *delta_P = banquet_get_response(signature, e, params).P;
    compute_repetition_vector(signer, e);
    for (size_t k = 0; k <= params->m2; k++) {
      uint8_t P[BANQUET_MAX_LAMBDA];
      hs_gf2n_compute_dot_product(&params->F, P, get_point_vector(signer, k),
                                  signer->repetition_vector, get_vector_length(params));
      hs_xor_bytes(delta_P + k * params->lambda, P, params->lambda);
    }
  }
}

/* Steps 5 and 6: samples each R, and writes to `signature` the hash h3 over the shares of S_j(R),
 * T_j(R) and P(R). */
static void commit_to_check(banquet_proof *proof, uint8_t *signature) {
  const mpc_params *mpc = &proof->params.mpc;
  hs_banquet_h3_init(proof, signature);
  for (banquet_pass pass = {.for_h3 = true, .signature = signature}; pass.e < mpc->tau; pass.e++) {
    hs_banquet_simulate_repetition(proof, &pass);
    hs_banquet_open_check_values(proof, signature, pass.e);
    hs_banquet_absorb_check(proof, signature, pass.e, MPC_NO_PARTY);
  }
  hs_mpc_hash_final(mpc_get_header(signature, mpc).last_digest, mpc,
                    hs_mpc_flush_hash(&proof->parties.hashes, MPC_LAST_HASH));
}

headsign_status hs_banquet_sign(hs_call *call, uint8_t *signature, size_t *signature_bytes,
                                const uint8_t *secret_key, hs_bytes message, const uint8_t *coins) {
  (void)coins;
  signer_state signer;
  banquet_proof *proof = &signer.proof;
  const banquet_params *params = &proof->params;
  allocate_signer(&signer, call);
  hs_banquet_load_public_key(proof, secret_key + params->key_bytes);
  if (!hs_banquet_verify_secret_key(&signer.trace, &proof->cipher, secret_key,
                                    proof->statement.y)) {
    return HEADSIGN_INVALID_KEY;
  }
  compute_point_vectors(&signer);
  hs_mpc_derive_salt_and_roots(&proof->parties, params->tag,
                               (hs_bytes){secret_key, params->key_bytes + 2 * params->xy_bytes},
                               message);
  commit_to_executions(&signer, signature, message);
  compute_product_offsets(&signer, signature);
  commit_to_check(proof, signature);
  *signature_bytes = hs_mpc_write_openings(&proof->parties, signature);
  return HEADSIGN_OK;
}
