/* Signing (figures 5 and 6): secret-share the key and the S-box outputs, and prove S T = P by
 * opening the three polynomials at a random point R. */
#include "schemes/rainier/proof.h"
#include "schemes/rainier/rainier.h"

typedef struct signer_state {
  rainier_proof proof;
  rain_trace trace;
  uint8_t *extrapolations; /* precomputed values at z_(r+1) .. z_2r; see get_extrapolation() */
} signer_state;

/* For the point z_(r+j), 0 < j <= r: the values of S and T with s_r = t_r = 0, and the Lagrange
 * weight of the masks s_r and t_r. */
typedef struct extrapolation {
  uint8_t *S, *T, *mask_weight;
} extrapolation;

HS_INLINE extrapolation get_extrapolation(const signer_state *signer, size_t j) {
  const size_t element_bytes = signer->proof.params.element_bytes;
  uint8_t *S = signer->extrapolations + (j - 1) * 3 * element_bytes;
  return (extrapolation){S, S + element_bytes, S + 2 * element_bytes};
}

static void allocate_signer(signer_state *signer, hs_call *call) {
  const rainier_params *params = &signer->proof.params;
  hs_rainier_allocate_proof(&signer->proof, call, true);
  hs_rain_allocate_trace(&signer->trace, params, &call->arena);
  signer->extrapolations = hs_arena_alloc(&call->arena, params->r * 3 * params->element_bytes);
}

void hs_rainier_compute_sign_workspace_size(hs_call *call) {
  signer_state signer;
  allocate_signer(&signer, call);
}

/* sum += a c, for a public c. */
static void add_public_multiple(const rainier_params *params, uint8_t *sum, const uint8_t *a,
                                const uint8_t *c) {
  mpc_element product;
  hs_gf2n_multiply_by_public(&params->field, product, a, c);
  hs_xor_bytes(sum, product, params->element_bytes);
}

/* Computes the extrapolations once per signature, because only the masks differ between
 * repetitions. */
static void extrapolate_factors(const signer_state *signer) {
  const rainier_params *params = &signer->proof.params;
  const rainier_basis *basis = &signer->proof.basis;
  for (size_t j = 1; j <= params->r; j++) {
    const extrapolation extrapolated = get_extrapolation(signer, j);
    hs_rainier_compute_factor_weights(basis,
                                      basis->points + (params->r + j) * params->element_bytes);
    hs_zero_bytes(extrapolated.S, 2 * params->element_bytes);
    for (size_t offset = 0; offset < params->t_bytes; offset += params->element_bytes) {
      add_public_multiple(params, extrapolated.S, signer->trace.s + offset,
                          basis->factor_weights + offset);
      add_public_multiple(params, extrapolated.T, signer->trace.t + offset,
                          basis->factor_weights + offset);
    }
    hs_copy_bytes(extrapolated.mask_weight, basis->factor_weights + params->t_bytes,
                  params->element_bytes);
  }
}

/* Step 4: each offset in `delta` is the true value minus the sum of the tapes' shares, for k, for
 * t_0 .. t_(r-1), and for P = S T at z_r .. z_2r. */
static void write_offsets(const signer_state *signer, rainier_response delta, const uint8_t *k) {
  const rainier_params *params = &signer->proof.params;
  const rainier_tape sum = rainier_get_tape(signer->proof.sums.tape, params);
  const size_t element_bytes = params->element_bytes;
  hs_xor_bytes(sum.k, k, element_bytes);
  hs_xor_bytes(sum.t, signer->trace.t, params->t_bytes);
  mpc_element P;
  mpc_multiply_elements(&params->field, P, sum.s_r, sum.t_r); /* At z_r, S and T are the masks. */
  hs_xor_bytes(sum.P, P, element_bytes);
  for (size_t j = 1; j <= params->r; j++) {
    const extrapolation extrapolated = get_extrapolation(signer, j);
    mpc_element S;
    mpc_element T;
    hs_gf2n_multiply_by_public(&params->field, S, sum.s_r, extrapolated.mask_weight);
    hs_gf2n_multiply_by_public(&params->field, T, sum.t_r, extrapolated.mask_weight);
    hs_xor_bytes(S, extrapolated.S, element_bytes);
    hs_xor_bytes(T, extrapolated.T, element_bytes);
    mpc_multiply_elements(&params->field, P, S, T);
    hs_xor_bytes(sum.P + j * element_bytes, P, element_bytes);
  }
  hs_copy_bytes(delta.k, sum.k, element_bytes);
  hs_copy_bytes(delta.t, sum.t, params->t_bytes);
  hs_copy_bytes(delta.P, sum.P, params->P_bytes);
}

/* Figure 5, phase 1 (steps 2 to 5): computes h1 over the seed commitments, the ciphertext shares
 * and the offsets. */
static void commit_to_executions(signer_state *signer, uint8_t *signature, const uint8_t *k,
                                 hs_bytes message) {
  rainier_proof *proof = &signer->proof;
  const mpc_params *mpc = &proof->params.mpc;
  hs_rainier_h1_init(proof, message);
  /* The offsets are unknown until all tapes are summed, so party 0 is simulated without them.
   * Correcting party 0's share so that the shares sum to c has the same result as adding the
   * offsets. */
  for (rainier_pass pass = {.for_h1 = true, .corrected_party = 0}; pass.e < mpc->tau; pass.e++) {
    uint8_t *response = mpc_get_opening(signature, pass.e, mpc).response;
    hs_rainier_simulate_repetition(proof, &pass);
    write_offsets(signer, rainier_get_response(response, &proof->params), k);
    hs_rainier_absorb_broadcasts(proof, &pass);
    hs_rainier_absorb_delta(proof, response);
  }
  hs_mpc_hash_final(mpc_get_header(signature, mpc).first_digest, mpc,
                    hs_mpc_flush_hash(&proof->parties.hashes, MPC_FIRST_HASH));
}

/* Figure 6, phases 2 and 3 (steps 6 and 7): samples each R, and computes h2 over the shares of
 * S(R), T(R) and P(R). */
static void commit_to_check(rainier_proof *proof, uint8_t *signature) {
  const rainier_params *params = &proof->params;
  const mpc_header header = mpc_get_header(signature, &params->mpc);
  const rainier_check sum = rainier_get_check(proof->sums.check, 0, params);
  hs_rainier_h2_init(proof, header.first_digest);
  for (rainier_pass pass = {.for_h2 = true,
                            .opened_values = proof->sums.check,
                            .corrected_party = MPC_NO_PARTY};
       pass.e < params->mpc.tau; pass.e++) {
    pass.response = mpc_get_opening(signature, pass.e, &params->mpc).response;
    const rainier_response response = rainier_get_response(pass.response, params);
    hs_rainier_simulate_repetition(proof, &pass);
    hs_copy_bytes(response.alpha, sum.alpha, params->element_bytes);
    hs_copy_bytes(response.beta, sum.beta, params->element_bytes);
    hs_rainier_absorb_broadcasts(proof, &pass);
  }
  hs_mpc_hash_final(header.last_digest, &params->mpc,
                    hs_mpc_flush_hash(&proof->parties.hashes, MPC_LAST_HASH));
}

headsign_status hs_rainier_sign(hs_call *call, uint8_t *signature, size_t *signature_bytes,
                                const uint8_t *secret_key, hs_bytes message, const uint8_t *coins) {
  (void)coins;
  signer_state signer;
  rainier_proof *proof = &signer.proof;
  const rainier_params *params = &proof->params;
  allocate_signer(&signer, call);
  hs_rainier_load_public_key(proof, call, secret_key + params->element_bytes);
  if (!hs_rain_verify_secret_key(&signer.trace, params, &proof->constants, secret_key)) {
    return HEADSIGN_INVALID_KEY;
  }
  extrapolate_factors(&signer);
  hs_mpc_derive_salt_and_roots(&proof->parties, params->tag,
                               (hs_bytes){secret_key, 3 * params->element_bytes}, message);
  commit_to_executions(&signer, signature, secret_key, message);
  commit_to_check(proof, signature);
  /* Figure 6, phases 4 and 5 (step 8): samples the hidden parties, and reveals the seeds of all
   * non-hidden parties. */
  *signature_bytes = hs_mpc_write_openings(&proof->parties, signature);
  return HEADSIGN_OK;
}
