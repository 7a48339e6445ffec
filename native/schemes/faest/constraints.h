/* The QuickSilver constraints of the one-way function (Figs. 7.6 to 7.19). */
#ifndef HEADSIGN_SCHEMES_FAEST_CONSTRAINTS_H
#define HEADSIGN_SCHEMES_FAEST_CONSTRAINTS_H

#include "schemes/faest/conjugates.h"

typedef struct faest_circuit {
  faest_quicksilver qs;
  faest_subfield *subfield;
  /* The committed round keys. In FAEST-EM they are public, and `round_key_tags` is null. */
  uint8_t *round_key_tags, *round_key_values;

  /* The caller sets `pk`, `correlations` and `w`. */
  const uint8_t *pk;
  faest_vole_polys correlations; /* degree-1 commitments to the ell witness bits and n_mask masks */
  const uint8_t *w;              /* the extended witness; null for the verifier */
} faest_circuit;

/* Requires: `p`, `batch` and `is_signer` are set in circuit->qs. */
void hs_faest_allocate_circuit(faest_circuit *circuit, hs_arena *arena);

/* Returns ZKHash (Fig. 4.4) of all constraints and of the first d_zk - 1 masks, with the seed
 * chall_2 = r_0 || r_1 || s || t. The result is one polynomial of degree below d_zk. */
faest_vole_polys hs_faest_compute_zk_hash(faest_circuit *circuit, const uint8_t *chall_2);

#endif
