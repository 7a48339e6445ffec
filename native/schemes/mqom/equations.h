/* ExpandEquations, and the evaluation of the MQ system. Each of its m_hat equations over K has a
 * lower-triangular matrix A_hat and a vector b_hat, abbreviated to A and b.
 *
 * The equations are interleaved, so one coefficient is a vector of m_hat elements (`x_bytes`). Row
 * j < n is A[j][0..j], and row n is b. For an input vector v and a scalar r, this file computes
 * t = A^T v + r b, so that <t, v'> = v^T A v' + r <b, v'>. The authors' t uses A instead of A^T;
 * the values z are the same. */
#ifndef HEADSIGN_MQOM_EQUATIONS_H
#define HEADSIGN_MQOM_EQUATIONS_H

#include "schemes/mqom/enc.h"

typedef struct mqom_equations {
  const mqom_params *p;
  mqom_enc *enc;
  const uint8_t *expanded; /* all coefficients, or null if they are generated on demand */
  uint8_t *seed_eq;        /* on demand only: the PRG seed of each equation */
  uint8_t *window;         /* on demand only: one Enc batch of coefficients of each equation */
  size_t input_count;
  uint8_t *inputs, *scalars; /* set by the caller: each input's lifted v || u, and its r */
  size_t group_size;         /* inputs whose t is computed in one pass over the coefficients */
  hs_strided_output t;
} mqom_equations;

void hs_mqom_allocate_equations(mqom_equations *equations, const mqom_params *p, mqom_enc *enc,
                                hs_call *call, size_t input_count);

/* Selects the system of `mseed_eq`. Returns HEADSIGN_INVALID_ARGUMENT if `call->expanded_key` was
 * expanded from a different mseed_eq. */
[[nodiscard]] headsign_status hs_mqom_load_equations(mqom_equations *equations, const hs_call *call,
                                                     const uint8_t *mseed_eq);

size_t hs_mqom_get_expanded_key_bytes(const mqom_params *p);

/* ExpandEquations: writes a header and every coefficient of the system to `expanded_key`. */
void hs_mqom_expand_equations(const mqom_equations *equations, uint8_t *expanded_key,
                              const uint8_t *mseed_eq);

uint8_t *hs_mqom_get_input(const mqom_equations *equations, size_t input_index);
void hs_mqom_set_scalar(const mqom_equations *equations, size_t input_index, size_t r);

HS_INLINE const uint8_t *mqom_get_scalar(const mqom_equations *equations, size_t input_index) {
  return equations->scalars + input_index * equations->p->element_bytes;
}

/* Returns t for input `input_index`, as n coefficients. The result is valid until the next call.
 * Requires: successive calls pass `input_index` = 0, 1, 2, ... */
const uint8_t *hs_mqom_compute_t(const mqom_equations *equations, size_t input_index);

/* z += <t, v> in each equation. */
void hs_mqom_add_inner_product(const mqom_params *p, uint8_t *z, const uint8_t *t,
                               const uint8_t *v);

#endif
