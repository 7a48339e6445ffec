/* The polynomial interactive oracle proof (PIOP). In each equation,
 *
 *   P_z(X) = P_x(X)^T A P_x(X) + <b, P_x(X)> X + y X^2
 *
 * has degree 1 exactly if x is a solution. The signer publishes the masked, batched polynomial
 * P_alpha(X) = P_u(X) + Gamma P_z(X) = alpha0 + alpha1 X, and the verifier checks P_alpha at r. */
#ifndef HEADSIGN_MQOM_PIOP_H
#define HEADSIGN_MQOM_PIOP_H

#include "schemes/mqom/proof.h"

/* ComputePAlpha: sets `proof->alphas` from the outputs of hs_mqom_blc_commit() and t1 = A^T x + b.
 * Requires: input 0 of `proof->equations` is x, and the last call of hs_mqom_compute_t() was for
 * input 0. */
void hs_mqom_compute_p_alpha(const mqom_proof *proof, const uint8_t *t1);

/* RecomputePAlpha: sets `proof->alphas` from the outputs of hs_mqom_blc_eval(), the public key's
 * `y` and the alpha1 in `signature`. */
void hs_mqom_recompute_p_alpha(const mqom_proof *proof, const uint8_t *y, const uint8_t *signature);

#endif
