/* The CRT tables of Section 6.2. They are public and depend only on lambda, tau and w_grind. They
 * are derived at run time and stored as the expanded key, because embedding the tables of all
 * parameter sets would add about 370 kB to a module. */
#ifndef HEADSIGN_SCHEMES_FAEST_CRT_TABLES_H
#define HEADSIGN_SCHEMES_FAEST_CRT_TABLES_H

#include "schemes/faest/params.h"

/* Except for `header` and `M`, each table is an array of lambda-bit vectors. */
typedef struct faest_crt_tables {
  uint8_t *header;           /* lambda_bytes, tau and w_grind, which identify the tables */
  uint8_t *M;                /* the moduli M_i for i < tau, in 4 bytes each */
  uint8_t *M_tree_multiples; /* x^j M_tree for j < w_grind */
  uint8_t *W_crt_columns;    /* the n_Delta columns of W_crt, followed by w_grind zero vectors */
  uint8_t *W_crt_rows;       /* the lambda rows of W_crt */
  uint8_t *F;                /* row e is the linear form f_e */
  /* Row e is g_e as a form on Delta, not on its residues Delta': G = G_lifted W_crt. */
  uint8_t *G_lifted;
  uint8_t *W_tree_gate; /* the n_Delta columns of W_tree, then the n_mult columns of W_gate */
} faest_crt_tables;

/* Sets the pointers of `tables` to offsets in `memory`, and returns the total size in bytes. If
 * `memory` is null, only the size is computed. */
size_t hs_faest_locate_tables(faest_crt_tables *tables, const faest_params *p,
                              const uint8_t *memory);

size_t hs_faest_get_tables_scratch_bytes(const faest_params *p);
void hs_faest_derive_tables(const faest_crt_tables *tables, const faest_params *p,
                            uint8_t *scratch);

/* Returns whether `tables` were derived for the lambda, tau and w_grind of `p`. */
[[nodiscard]] bool hs_faest_tables_match(const faest_crt_tables *tables, const faest_params *p);

#endif
