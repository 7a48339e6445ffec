/* The state that Sign and Verify pass to the BLC and the PIOP. */
#ifndef HEADSIGN_MQOM_PROOF_H
#define HEADSIGN_MQOM_PROOF_H

#include "schemes/mqom/blc_convert.h"
#include "schemes/mqom/challenge.h"
#include "schemes/mqom/equations.h"

/* The members contain pointers to each other, so the struct must not be copied. */
typedef struct mqom_proof {
  mqom_params p;
  mqom_enc enc;
  mqom_ggm ggm;
  mqom_challenge challenge;
  mqom_converter converter;
  mqom_equations equations;
  uint8_t *com1;          /* one digest per execution */
  uint8_t *alphas;        /* alpha0[e] || alpha1[e] for each execution e */
  uint8_t *gamma_rows;    /* Gamma in row-major order, for `converter.group_size` executions */
  uint8_t *gamma_columns; /* Gamma in column-major order, for the current execution */
} mqom_proof;

/* Allocates only the members of `proof` that SampleChallenge and BLC.Open use. */
void hs_mqom_allocate_proof_opening(mqom_proof *proof, hs_call *call);

/* Allocates every member of `proof`. `equations` has `reserved_input_count` inputs for the caller,
 * followed by one input per execution. */
void hs_mqom_allocate_proof(mqom_proof *proof, hs_call *call, size_t reserved_input_count);

/* Returns the coefficient of X^`degree` in P_alpha of execution `e`: alpha0[e] or alpha1[e]. */
HS_INLINE uint8_t *mqom_get_alpha(const mqom_proof *proof, size_t e, size_t degree) {
  return proof->alphas + (2 * e + degree) * proof->p.lambda_bytes;
}

#endif
