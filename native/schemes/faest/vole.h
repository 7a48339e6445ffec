/* The steps that FAEST.VOLECommit (Fig. 6.2) and FAEST.VOLEReconstruct (Fig. 6.3) share. They
 * convert the columns of the small VOLEs into correlations over GF(2^lambda). Comments use the
 * signer's symbols V, v_bar and v_tilde; the verifier's symbols are Q, q_bar and q_tilde. */
#ifndef HEADSIGN_SCHEMES_FAEST_VOLE_H
#define HEADSIGN_SCHEMES_FAEST_VOLE_H

#include "schemes/faest/crt_tables.h"

typedef struct faest_vole {
  const faest_params *p;
  const faest_crt_tables *tables;
  const uint8_t *iv;
  const uint8_t *columns;  /* the n_Delta columns of [V_0 ... V_(tau-1)] */
  uint8_t *lifted_columns; /* the lambda columns of V_bin: column b has bit b of every V[j] */
  uint8_t *label_inputs;   /* for each gate e, the input of H_5 after iv: e || L_e || 5 */
  uint8_t *label_hashes;   /* for each gate e, h_e in the low n_mask bits of two bytes */
  uint8_t *gate_shares;    /* v_tilde[m, e], as n_mask rows of n_mult bits */
} faest_vole;

/* Requires: vole->p is set. */
void hs_faest_allocate_vole(faest_vole *vole, hs_arena *arena);

/* Writes V[j] for j < ell, the CRT lift of each witness row. Also derives each gate label L_e^0
 * from those rows, and sets gate_shares[m, e] = H_5(iv, e, L_e^0)[m]. */
void hs_faest_lift_witness_rows(const faest_vole *vole, uint8_t *V);

/* c_mult[m, e] += H_5(iv, e, L_e^1)[m], where L_e^1 = L_e^0 + u[0..lambda). Overwrites L_e^0. */
void hs_faest_add_one_label_hashes(const faest_vole *vole, uint8_t *c_mult, const uint8_t *u);

/* Writes v_bar[m] = W_tree r_tilde[m] + W_gate gate_shares[m], for m < n_mask. */
void hs_faest_recombine_mask_shares(const faest_vole *vole, uint8_t *v_bar);

#endif
