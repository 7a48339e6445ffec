/* The batch line commitment (BLC). In each execution the signer commits to the lines
 * P_x(X) = x0 + x X and P_u(X) = u0 + u1 X, and later opens both lines at r = omega_(i_star). */
#ifndef HEADSIGN_MQOM_BLC_H
#define HEADSIGN_MQOM_BLC_H

#include "schemes/mqom/proof.h"

/* BLC.Commit. Sets `proof->com1`, and for each execution e: input 1 + e of `proof->equations` to
 * x0 || u0, alpha1[e] to u1, and the e-th `delta_x_bytes` of `delta_x`.
 * Requires: `enc.salt`, `ggm.mseed` and `ggm.x` are set. */
void hs_mqom_blc_commit(const mqom_proof *proof, uint8_t *delta_x);

/* BLC.Open. Writes the opening for `proof->challenge` to its fields of `signature`. `delta_x` and
 * `alpha1` have tau contiguous values each, and `seeds` is scratch for revealed_count + tau seeds.
 * `is_expanded` indicates that hs_mqom_blc_commit() has run on this `proof`. */
void hs_mqom_blc_open(mqom_proof *proof, uint8_t *signature, uint8_t *seeds, const uint8_t *delta_x,
                      const uint8_t *alpha1, bool is_expanded);

/* BLC.Eval on the opening in `signature`. Sets `proof->com1`, and for each execution e: input e of
 * `proof->equations` to x_eval || u_eval = P_x(r) || P_u(r), and its scalar to r.
 * Requires: `proof->challenge` has been derived from `signature`. */
void hs_mqom_blc_eval(mqom_proof *proof, const uint8_t *signature);

#endif
