/* The places of the CRT multiplication, and the AND gates of each place (Appendix B). A place is a
 * power of an irreducible polynomial over GF(2), or infinity. All values here are public. */
#ifndef HEADSIGN_SCHEMES_FAEST_PLACES_H
#define HEADSIGN_SCHEMES_FAEST_PLACES_H

#include "schemes/faest/crt_tables.h"

/* Writes M, F and G_lifted of `tables`, and `residue_map`: the n_Delta x lambda matrix that maps a
 * polynomial to its residues modulo M_0 ... M_(tau-1). Requires: all four outputs are
 * zero-initialized. */
void hs_faest_derive_places(const faest_crt_tables *tables, const faest_params *p,
                            uint8_t *residue_map);

#endif
