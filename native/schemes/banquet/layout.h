/* The byte layouts of Banquet's keys, tapes, responses and broadcasts. Each struct points to the
 * fields in a caller's buffer, and may be written through only if that buffer is writable. */
#ifndef HEADSIGN_BANQUET_LAYOUT_H
#define HEADSIGN_BANQUET_LAYOUT_H

#include "schemes/banquet/params.h"

/* The public key: y is the one-way function of x under k. A secret key is k || x || y. */
typedef struct banquet_statement {
  const uint8_t *x, *y;
} banquet_statement;

HS_INLINE banquet_statement banquet_get_statement(const uint8_t *public_key,
                                                  const banquet_params *params) {
  return (banquet_statement){public_key, public_key + params->xy_bytes};
}

/* A party's random tape: its shares of the witness k || t, where t is the S-box inverses, of the
 * masks, and of P at u_m2 .. u_2m2. */
typedef struct banquet_tape {
  uint8_t *witness, *t, *masks, *P;
} banquet_tape;

HS_INLINE banquet_tape banquet_get_tape(uint8_t *witness, const banquet_params *params) {
  uint8_t *masks = witness + params->witness_bytes;
  return (banquet_tape){witness, witness + params->key_bytes, masks, masks + params->mask_bytes};
}

/* The masks s_bar = S_j(u_m2) and t_bar = T_j(u_m2), which make S_j(R) and T_j(R) uniform. */
typedef struct banquet_masks {
  const uint8_t *s_bar, *t_bar;
} banquet_masks;

HS_INLINE banquet_masks banquet_get_masks(const uint8_t *masks, size_t j,
                                          const banquet_params *params) {
  const uint8_t *s_bar = masks + 2 * j * params->lambda;
  return (banquet_masks){s_bar, s_bar + params->lambda};
}

/* One repetition's response: the offsets of the witness and of P, then the opened values c = P(R),
 * all a_j = S_j(R) and all b_j = T_j(R). */
typedef struct banquet_response {
  uint8_t *witness, *P, *c, *a, *b;
} banquet_response;

HS_INLINE banquet_response banquet_get_response(const uint8_t *signature, size_t e,
                                                const banquet_params *params) {
  uint8_t *witness = mpc_get_opening(signature, e, &params->mpc).response;
  uint8_t *P = witness + params->witness_bytes;
  uint8_t *c = P + params->product_bytes;
  return (banquet_response){witness, P, c, c + params->lambda,
                            c + (1 + params->m1) * params->lambda};
}

/* A party's input to h1: its seed commitment and its share of y. */
typedef struct banquet_output {
  uint8_t *com, *y;
} banquet_output;

HS_INLINE size_t banquet_get_output_bytes(const banquet_params *params) {
  return params->mpc.digest_bytes + params->xy_bytes;
}

HS_INLINE banquet_output banquet_get_output(uint8_t *outputs, size_t i,
                                            const banquet_params *params) {
  uint8_t *com = outputs + i * banquet_get_output_bytes(params);
  return (banquet_output){com, com + params->mpc.digest_bytes};
}

/* A repetition's input to h3 is 1 + m1 tables: one table for c, and one table for each pair
 * a_j || b_j. A table's first row is the opened value, and its next N rows are the parties' shares.
 * A column contains the opened value and the shares of c, of one a_j or of one b_j. */
typedef struct banquet_column {
  uint8_t *opened_value, *shares;
  size_t stride; /* bytes between consecutive shares */
} banquet_column;

/* Returns the total size of the table of c and the tables of `pair_count` pairs. */
HS_INLINE size_t banquet_get_tables_bytes(size_t pair_count, const banquet_params *params) {
  return (1 + 2 * pair_count) * (1 + params->mpc.N) * params->lambda;
}

HS_INLINE banquet_column banquet_get_c_column(uint8_t *tables, const banquet_params *params) {
  return (banquet_column){tables, tables + params->lambda, params->lambda};
}

/* Returns the column in `tables` of b_j if `is_b`, and otherwise the column of a_j. */
HS_INLINE banquet_column banquet_get_pair_column(uint8_t *tables, size_t j, bool is_b,
                                                 const banquet_params *params) {
  uint8_t *opened_value = tables + banquet_get_tables_bytes(j, params) + is_b * params->lambda;
  return (banquet_column){opened_value, opened_value + 2 * params->lambda, 2 * params->lambda};
}

#endif
