/* The code that Banquet's signer and verifier share: simulating the parties of a repetition and
 * hashing their broadcasts. Step numbers refer to docs/formats/banquet.md. */
#ifndef HEADSIGN_BANQUET_PROOF_H
#define HEADSIGN_BANQUET_PROOF_H

#include "schemes/banquet/cipher.h"
#include "schemes/banquet/layout.h"
#include "schemes/banquet/polynomials.h"
#include "schemes/rainier_banquet/parties.h"

/* One simulation of repetition `e`. The signer runs one pass for h1 and a second pass for h3,
 * because the challenges depend on h1. The verifier reads h1 from the signature, so one pass
 * computes both hashes. */
typedef struct banquet_pass {
  size_t e;
  bool for_h1, for_h3;
  const uint8_t *signature; /* the offsets for party 0; nullptr in the signer's first pass */
} banquet_pass;

/* One repetition's inputs to h1 and h3. In the signer, `outputs` and `tables` alias one buffer,
 * because they are used in different passes. */
typedef struct banquet_broadcasts {
  uint8_t *outputs, *tables;
} banquet_broadcasts;

/* Scratch buffers for simulating one chunk of parties. */
typedef struct banquet_simulation {
  uint8_t *sbox_values; /* per party and polynomial: m2 values */
  uint8_t *terms;       /* per party and polynomial: see init_terms() */
  uint8_t *s;           /* the S-box inputs of the current party */
} banquet_simulation;

typedef struct banquet_proof {
  banquet_params params;
  banquet_statement statement;
  banquet_cipher cipher;
  mpc_parties parties;
  banquet_polynomials polynomials;
  banquet_simulation simulation;
  banquet_broadcasts broadcasts;
  uint8_t *multipliers; /* the r_j of every repetition */
  uint8_t *tape_sum;    /* the sum of the tapes in the signer's first pass */
  hs_sponge R_stream;
} banquet_proof;

/* Returns r_j of repetition `e`. */
HS_INLINE const uint8_t *banquet_get_multiplier(const banquet_proof *proof, size_t e, size_t j) {
  return proof->multipliers + (e * proof->params.m1 + j) * proof->params.lambda;
}

/* Workspace allocation and the transcript hashes, defined in proof.c. */

void hs_banquet_allocate_proof(banquet_proof *proof, hs_call *call, bool is_signer);
void hs_banquet_load_public_key(banquet_proof *proof, const uint8_t *public_key);

/* Step 3: h1 = H(01 || salt || public key || `message` || for each e: the outputs || the offsets of
 * the witness). The multipliers r_j are sampled from the h1 in `signature`. */
void hs_banquet_h1_init(banquet_proof *proof, hs_bytes message);
void hs_banquet_sample_multipliers(banquet_proof *proof, const uint8_t *signature);

/* Step 5: computes h2 = H(02 || salt || h1 || for each e: the offsets of P), which seeds
 * `R_stream`.
 * Step 6: initializes h3 = H(03 || salt || h2 || for each e: the tables). */
void hs_banquet_h3_init(banquet_proof *proof, const uint8_t *signature);

/* Sums the shares of c, a_j and b_j from the most recent pass into the response of repetition `e`
 * in `signature`. */
void hs_banquet_open_check_values(const banquet_proof *proof, uint8_t *signature, size_t e);

/* hs_banquet_absorb_outputs() and hs_banquet_absorb_check() absorb the broadcasts of repetition
 * `e`, which must be the most recently simulated, into h1 and h3. The shares of `corrected_party`
 * are first adjusted so that the sums equal y and the response's c, a_j and b_j. */
void hs_banquet_absorb_outputs(banquet_proof *proof, const uint8_t *signature, size_t e,
                               size_t corrected_party);
void hs_banquet_absorb_check(banquet_proof *proof, const uint8_t *signature, size_t e,
                             size_t corrected_party);

/* The party simulation, defined in simulate.c. */

/* Simulates the parties of repetition `pass->e`. A pass for h3 first samples the next challenge
 * R. */
void hs_banquet_simulate_repetition(banquet_proof *proof, const banquet_pass *pass);

#endif
