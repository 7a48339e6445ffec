/* The code that Rainier's signer and verifier share: simulating the parties of a repetition and
 * hashing their broadcasts. Step numbers refer to docs/formats/rainier.md. */
#ifndef HEADSIGN_RAINIER_PROOF_H
#define HEADSIGN_RAINIER_PROOF_H

#include "schemes/rainier/layout.h"
#include "schemes/rainier/polynomials.h"
#include "schemes/rainier/rain.h"
#include "schemes/rainier_banquet/parties.h"

/* One simulation of repetition `e`. The signer runs one pass for h1 and a second pass for h2,
 * because R depends on h1. The verifier reads h1 from the signature, so one pass computes both
 * hashes. */
typedef struct rainier_pass {
  size_t e;
  bool for_h1, for_h2;
  uint8_t *response;      /* the offsets for party 0; nullptr in the signer's first pass */
  uint8_t *opened_values; /* input to h2: alpha || beta || gamma */
  size_t corrected_party; /* the party whose shares are adjusted to match c and `opened_values` */
} rainier_pass;

/* Stores the broadcasts of all N parties if `is_cached`, and otherwise the broadcasts of one chunk
 * of parties. */
typedef struct rainier_broadcasts {
  bool is_cached;            /* if false, each chunk is simulated again for hashing */
  uint8_t *outputs, *checks; /* aliased in the signer, which uses them in different passes */
} rainier_broadcasts;

/* Sums over all parties in the most recent pass. `tape` is computed only if the pass's `response`
 * was nullptr. */
typedef struct rainier_sums {
  uint8_t *tape, *c, *check;
} rainier_sums;

/* Scratch buffers with two entries for each party of a chunk: an entry for S and an entry for T. */
typedef struct rainier_polynomials {
  uint8_t *differences; /* the values at z_1 .. z_r minus the value at z_0 */
  uint8_t *values;      /* the value at R */
} rainier_polynomials;

typedef struct rainier_proof {
  rainier_params params;
  rainier_statement statement;
  rain_constants constants;
  mpc_parties parties;
  rainier_basis basis;
  rainier_polynomials polynomials;
  rainier_broadcasts broadcasts;
  rainier_sums sums;
  hs_sponge R_stream;
} rainier_proof;

/* Workspace allocation, the transcript hashes and the passes, defined in proof.c. */

void hs_rainier_allocate_proof(rainier_proof *proof, hs_call *call, bool is_signer);

/* Sets the statement to `public_key`, loads RAIN's constants and computes the interpolation
 * basis. */
void hs_rainier_load_public_key(rainier_proof *proof, const hs_call *call,
                                const uint8_t *public_key);

/* Step 5: h1 = H(01 || `message` || public key || salt || for each e: the outputs || Delta) */
void hs_rainier_h1_init(rainier_proof *proof, hs_bytes message);
void hs_rainier_absorb_delta(rainier_proof *proof, const uint8_t *response);

/* Step 7: h2 = H(02 || salt || h1 || for each e: the opened values || their shares). Also
 * initializes `R_stream` for step 6. */
void hs_rainier_h2_init(rainier_proof *proof, const uint8_t *h1);

/* Simulates the parties of repetition `pass->e` and computes `proof->sums`. A pass for h2 first
 * samples the next challenge R. */
void hs_rainier_simulate_repetition(rainier_proof *proof, const rainier_pass *pass);

/* Absorbs the opened values and the broadcasts of `pass` into h1 if `pass->for_h1`, and into h2 if
 * `pass->for_h2`.
 * Requires: `pass` is the most recently simulated pass. */
void hs_rainier_absorb_broadcasts(rainier_proof *proof, const rainier_pass *pass);

/* Each party's local computation, defined in simulate.c. */

void hs_rainier_add_offsets(const rainier_params *params, uint8_t *tape, uint8_t *response);
void hs_rainier_compute_output_shares(const rainier_proof *proof, const mpc_chunk *chunk,
                                      uint8_t *broadcasts);

/* Requires: hs_rainier_compute_all_weights() has been called for R. */
void hs_rainier_compute_check_shares(const rainier_proof *proof, const mpc_chunk *chunk,
                                     uint8_t *broadcasts);

#endif
