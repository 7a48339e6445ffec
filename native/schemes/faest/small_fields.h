/* Arithmetic in the fields whose elements fit in a word: GF(2)[x] / M_i and GF(2^8). */
#ifndef HEADSIGN_SCHEMES_FAEST_SMALL_FIELDS_H
#define HEADSIGN_SCHEMES_FAEST_SMALL_FIELDS_H

#include "core/bytes.h"

/* Returns `polynomial` mod `modulus`, in time that depends only on `bit_count` and `modulus`.
 * Requires: deg polynomial < bit_count. */
uint32_t hs_faest_reduce_polynomial(uint32_t polynomial, size_t bit_count, uint32_t modulus);

/* Multiplies each of the eight bytes of `a` by the corresponding byte of `b` in AES's GF(2^8), in
 * constant time. */
uint64_t hs_faest_gf256_multiply(uint64_t a, uint64_t b);

#endif
