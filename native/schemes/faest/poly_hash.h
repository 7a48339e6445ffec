/* The polynomial hash that VOLEHash and ZKHash are built from (Section 4.2.1), applied to each
 * coefficient of an array of commitments. Its temporaries use the unallocated part of the
 * QuickSilver stack. */
#ifndef HEADSIGN_SCHEMES_FAEST_POLY_HASH_H
#define HEADSIGN_SCHEMES_FAEST_POLY_HASH_H

#include "schemes/faest/quicksilver.h"

/* Sets the evaluation points from `seed`: point_count - 1 field elements, and then the 64-bit t. */
void hs_faest_set_hash_points(const faest_quicksilver *qs, const uint8_t *seed, size_t point_count);

/* Updates the polynomial hashes `hashes` with `input`, by Horner's rule: for each i in order,
 * hashes[j] = hashes[j] point_j + input[i]. Requires: `hashes` and `input` have the same
 * coeff_count. */
void hs_faest_update_poly_hash(faest_quicksilver *qs, faest_vole_polys hashes,
                               faest_vole_polys input);

/* A faster hs_faest_update_poly_hash() for an `input` whose first `bit_count` entries commit to
 * bits. Requires: `hashes` is zero, and `bit_count` is a multiple of 32. */
void hs_faest_compute_poly_hash_of_bits(faest_quicksilver *qs, faest_vole_polys hashes,
                                        faest_vole_polys input, size_t bit_count);

#endif
