/* Sign is Sign_Prepare, which computes a presignature without the message, followed by
 * Sign_Finalize. */
#include "schemes/mqom/sign.h"

#include "schemes/mqom/blc.h"
#include "schemes/mqom/hashing.h"
#include "schemes/mqom/keys.h"
#include "schemes/mqom/piop.h"

/* Binds a stored presignature to the algorithm and the secret key that produced the
 * presignature. */
typedef struct key_binding {
  uint8_t algorithm_id[32], secret_key[2 * (MQOM_MAX_LAMBDA_BYTES + MQOM_MAX_X_BYTES)];
} key_binding;

/* The input of Sign_Finalize. A presignature is secret and single-use: finalizing one presignature
 * twice reveals x. */
typedef struct presignature {
  key_binding binding;
  uint8_t presig_id[2 * MQOM_MAX_LAMBDA_BYTES], mseed[MQOM_MAX_LAMBDA_BYTES],
      salt[MQOM_MAX_LAMBDA_BYTES];
  uint8_t delta_x[]; /* Delta_x of each execution, followed by alpha1 of each execution */
} presignature;

size_t hs_mqom_get_presignature_bytes(const mqom_params *p) {
  return sizeof(presignature) + p->tau * (p->delta_x_bytes + p->lambda_bytes);
}

typedef struct signer_state {
  mqom_proof proof;
  presignature *presig;
  uint8_t *opening_seeds; /* scratch for BLC.Open */
  uint8_t *t1;            /* A^T x + b */
} signer_state;

static uint8_t *get_stored_alpha1(const signer_state *signer) {
  return signer->presig->delta_x + signer->proof.p.tau * signer->proof.p.delta_x_bytes;
}

static void allocate_opening_seeds(signer_state *signer, hs_call *call) {
  const mqom_params *p = &signer->proof.p;
  signer->opening_seeds =
      hs_arena_alloc(&call->arena, (p->revealed_count + p->tau) * p->lambda_bytes);
}

static void allocate_signer(signer_state *signer, hs_call *call) {
  const mqom_params *p = &signer->proof.p;
  hs_mqom_allocate_proof(&signer->proof, call, 1);
  allocate_opening_seeds(signer, call);
  signer->t1 = hs_arena_alloc_padded(&call->arena, p->n * p->x_bytes);
  signer->presig = hs_arena_alloc(&call->arena, hs_mqom_get_presignature_bytes(p));
}

void hs_mqom_compute_sign_workspace_size(hs_call *call) {
  signer_state signer;
  allocate_signer(&signer, call);
}

static void set_blc_inputs(signer_state *signer, const uint8_t *secret_key) {
  signer->proof.enc.salt = signer->presig->salt;
  signer->proof.ggm.mseed = signer->presig->mseed;
  signer->proof.ggm.x = secret_key + signer->proof.p.public_key_bytes;
}

/* Runs BLC.Commit and ComputePAlpha, and computes presig_id, with `coins` = mseed || salt. The
 * check that x solves the system runs after BLC.Commit, so that the check shares the PIOP's pass
 * over the coefficients. Nothing is written to the caller's output buffer before that check, whose
 * failure returns HEADSIGN_INVALID_KEY. */
[[nodiscard]] static headsign_status compute_presignature(signer_state *signer, hs_call *call,
                                                          const uint8_t *secret_key,
                                                          const uint8_t *coins) {
  mqom_proof *proof = &signer->proof;
  const mqom_params *p = &proof->p;
  allocate_signer(signer, call);
  headsign_status status = hs_mqom_load_secret_key(&proof->equations, call, secret_key);
  if (status != HEADSIGN_OK) {
    return status;
  }
  presignature *presig = signer->presig;
  hs_zero_bytes((uint8_t *)presig, sizeof *presig);
  hs_copy_bytes(presig->mseed, coins, p->lambda_bytes);
  hs_copy_bytes(presig->salt, coins + p->lambda_bytes, p->lambda_bytes);
  HS_DECLASSIFY(presig->salt, p->lambda_bytes); /* The salt is part of the signature. */
  set_blc_inputs(signer, secret_key);
  hs_mqom_blc_commit(proof, presig->delta_x);
  hs_copy_bytes(signer->t1, hs_mqom_compute_t(&proof->equations, 0), p->n * p->x_bytes);
  status = hs_mqom_check_solution(&proof->equations, signer->t1, secret_key);
  hs_mqom_compute_p_alpha(proof, signer->t1);
  for (size_t e = 0; e < p->tau; e++) {
    hs_copy_bytes(get_stored_alpha1(signer) + e * p->lambda_bytes, mqom_get_alpha(proof, e, 1),
                  p->lambda_bytes);
  }
  hs_mqom_compute_presig_id(presig->presig_id, p, secret_key, proof->com1, proof->alphas);
  return status;
}

/* Computes sig_id from `message`, and runs SampleChallenge and BLC.Open. Returns the length of
 * `signature`. */
static size_t finalize_signature(signer_state *signer, uint8_t *signature, hs_bytes message,
                                 bool is_expanded) {
  mqom_proof *proof = &signer->proof;
  const mqom_params *p = &proof->p;
  const size_t lambda_bytes = p->lambda_bytes;
  uint8_t sig_id[2 * MQOM_MAX_LAMBDA_BYTES];
  hs_mqom_compute_sig_id(sig_id, p, signer->presig->presig_id, message);
  HS_DECLASSIFY(sig_id, 2 * lambda_bytes); /* sig_id is part of the signature. */
  hs_mqom_sample_challenge(&proof->challenge, sig_id);
  hs_copy_bytes(signature, sig_id, 2 * lambda_bytes);
  hs_copy_bytes(signature + 2 * lambda_bytes, signer->presig->salt, lambda_bytes);
  hs_store32(signature + 3 * lambda_bytes, proof->challenge.nonce);
  hs_mqom_blc_open(proof, signature, signer->opening_seeds, signer->presig->delta_x,
                   get_stored_alpha1(signer), is_expanded);
  return p->signature_bytes;
}

headsign_status hs_mqom_sign(hs_call *call, uint8_t *signature, size_t *signature_bytes,
                             const uint8_t *secret_key, hs_bytes message, const uint8_t *coins) {
  signer_state signer;
  const headsign_status status = compute_presignature(&signer, call, secret_key, coins);
  if (status == HEADSIGN_OK) {
    *signature_bytes = finalize_signature(&signer, signature, message, true);
  }
  return status;
}

static void write_key_binding(key_binding *binding, const signer_state *signer, const hs_call *call,
                              const uint8_t *secret_key) {
  const char *id = call->algorithm->id;
  hs_zero_bytes((uint8_t *)binding, sizeof *binding);
  for (size_t i = 0; i < sizeof binding->algorithm_id && id[i] != '\0'; i++) {
    binding->algorithm_id[i] = (uint8_t)id[i];
  }
  hs_copy_bytes(binding->secret_key, secret_key,
                signer->proof.p.public_key_bytes + signer->proof.p.x_bytes);
}

headsign_status hs_mqom_sign_prepare(hs_call *call, uint8_t *prepared, const uint8_t *secret_key,
                                     const uint8_t *coins) {
  signer_state signer;
  const headsign_status status = compute_presignature(&signer, call, secret_key, coins);
  if (status == HEADSIGN_OK) {
    write_key_binding(&signer.presig->binding, &signer, call, secret_key);
    hs_copy_bytes(prepared, (const uint8_t *)signer.presig,
                  hs_mqom_get_presignature_bytes(&signer.proof.p));
  }
  return status;
}

headsign_status hs_mqom_sign_finalize(hs_call *call, uint8_t *signature, size_t *signature_bytes,
                                      uint8_t *prepared, const uint8_t *secret_key,
                                      hs_bytes message) {
  signer_state signer;
  key_binding expected;
  hs_mqom_allocate_proof_opening(&signer.proof, call);
  allocate_opening_seeds(&signer, call);
  write_key_binding(&expected, &signer, call, secret_key);
  if (!hs_ct_equal(prepared, (const uint8_t *)&expected, sizeof expected)) {
    /* The API zeroes `prepared` after one use. */
    return hs_ct_is_zero(prepared, sizeof expected) ? HEADSIGN_ALREADY_USED
                                                    : HEADSIGN_INVALID_ARGUMENT;
  }
  signer.presig = (presignature *)prepared;
  set_blc_inputs(&signer, secret_key);
  *signature_bytes = finalize_signature(&signer, signature, message, false);
  return HEADSIGN_OK;
}
