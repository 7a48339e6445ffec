/* The state and the steps that FAEST.Sign (Fig. 8.2) and FAEST.Verify (Fig. 8.3) share. */
#ifndef HEADSIGN_SCHEMES_FAEST_PROOF_H
#define HEADSIGN_SCHEMES_FAEST_PROOF_H

#include "schemes/faest/bavc.h"
#include "schemes/faest/constraints.h"
#include "schemes/faest/owf.h"
#include "schemes/faest/vole.h"

typedef struct faest_transcript {
  uint8_t mu[2 * FAEST_MAX_LAMBDA_BYTES], iv[FAEST_IV_BYTES], com[2 * FAEST_MAX_LAMBDA_BYTES];
  uint8_t chall_1[8 * FAEST_MAX_LAMBDA_BYTES + 8], chall_2[3 * FAEST_MAX_LAMBDA_BYTES + 8];
} faest_transcript;

/* The state of one proof. It is allocated in the arena because it is too large for a small stack,
 * and must not be copied because it contains pointers to its own members. */
typedef struct faest_proof {
  faest_params p;
  faest_crt_tables tables;
  hs_gf2n_batch batch;
  faest_prg prg;
  faest_bavc bavc;
  faest_opening opening;
  faest_transcript *transcript;
  faest_owf_trace *trace; /* null for the verifier */

  /* The buffers of three consecutive phases overlap. Phase 1 derives the CRT tables. */
  uint8_t *tables_scratch;
  /* Phase 2 is VOLECommit or VOLEReconstruct. */
  faest_small_voles small_voles;
  faest_vole vole;
  /* Phase 3 is VOLEHash and QuickSilver. circuit.correlations is outside the overlap. */
  faest_circuit circuit;
} faest_proof;

void hs_faest_allocate_proof(faest_proof *proof, hs_call *call, bool is_signer);

/* Derives the CRT tables unless call->expanded_key provides them. Returns false if
 * call->expanded_key was derived for a different lambda, tau or w_grind. */
[[nodiscard]] bool hs_faest_load_tables(faest_proof *proof, const hs_call *call);

/* Computes mu = H_2^0(`public_key` || `message`). */
void hs_faest_derive_mu(const faest_proof *proof, const uint8_t *public_key, hs_bytes message);

/* iv = H_4(iv_pre || mu) */
void hs_faest_derive_iv(faest_proof *proof, const uint8_t *iv_pre);

/* Derives chall_1 from c, c_mult and iv_pre in `signature`, and returns VOLEHash (Fig. 4.4) of the
 * VOLE correlations: V_tilde + X u_tilde for the signer, and Q_tilde for the verifier. */
faest_vole_polys hs_faest_compute_vole_hash(faest_proof *proof, const uint8_t *signature);

/* Derives chall_2 from `V_tilde` and from u_tilde and d in `signature`, and runs the steps that
 * ZK.OWFProve and ZK.OWFVerify share (Fig. 7.19). Returns one polynomial: the coefficients
 * a_tilde_0 ... a_tilde_6 for the signer, or the value q_tilde for the verifier. */
faest_vole_polys hs_faest_run_quicksilver(faest_proof *proof, const uint8_t *signature,
                                          const uint8_t *V_tilde);

/* Initialises `sponge` for chall_3 = H_2^3(chall_2 || a_tilde_0 || ... || a_tilde_6 || ctr), and
 * absorbs all input before ctr. a_tilde_1 ... a_tilde_6 are read from `signature`. */
void hs_faest_init_chall_3_hash(hs_sponge *sponge, const faest_proof *proof,
                                const uint8_t *a_tilde_0, const uint8_t *signature);

[[nodiscard]] headsign_status hs_faest_sign(hs_call *call, uint8_t *signature,
                                            size_t *signature_bytes, const uint8_t *secret_key,
                                            hs_bytes message, const uint8_t *rho);
[[nodiscard]] headsign_status hs_faest_verify(hs_call *call, hs_bytes signature,
                                              const uint8_t *public_key, hs_bytes message);

#endif
