/* Kernel contract: multiplication in GF(2^n), for n = 8, 32, 48, 128, 192 and 256. An element is
 * n / 8 bytes at any alignment, and bit i of that little-endian integer is the coefficient of
 * x^i. Arrays of elements are contiguous.
 *
 * A back end's gf2n.c instantiates carryless.h (AVX2 and PMULL) or integers.h (all other targets).
 * WebAssembly and NEON without PMULL use shuffles.h for batches. */
#ifndef HEADSIGN_KERNELS_GF2N_GF2N_H
#define HEADSIGN_KERNELS_GF2N_GF2N_H

#include "core/bytes.h"
#include "kernels/gf2/gf2.h"

enum { HS_GF2N_MAX_BYTES = 32 };

/* x^n = 1 + x^taps[0] + x^taps[1] + x^taps[2], where n = 8 * bytes. */
typedef struct hs_gf2n_modulus {
  uint8_t bytes, taps[3];
} hs_gf2n_modulus;

/* hs_gf2n_modulus initializers for the supported fields. */
#define HS_GF2_8 {1, {1, 3, 4}}
#define HS_GF2_32 {4, {2, 3, 7}}
#define HS_GF2_48 {6, {2, 3, 5}}
#define HS_GF2_128 {16, {1, 2, 7}}
#define HS_GF2_192 {24, {1, 2, 7}}
#define HS_GF2_256 {32, {2, 5, 10}}

/* A field's modulus, with the flags of the current call. */
typedef struct hs_gf2n_field {
  size_t bytes;
  uint8_t taps[3];
  unsigned flags; /* the context's flags, which select the implementation */
} hs_gf2n_field;

static inline hs_gf2n_field hs_gf2n_make_field(hs_gf2n_modulus modulus, unsigned flags) {
  return (hs_gf2n_field){modulus.bytes, {modulus.taps[0], modulus.taps[1], modulus.taps[2]}, flags};
}

/* Returns `high` times x^n, with x^n replaced by the modulus's low terms. Requires: the result fits
 * in 64 bits. */
HS_INLINE uint64_t hs_gf2n_reduce_high_word(const hs_gf2n_field *field, uint64_t high) {
  return high ^ high << field->taps[0] ^ high << field->taps[1] ^ high << field->taps[2];
}

/* out = a_0 b_0 + a_1 b_1 + ..., with `term_count` terms. `out` may alias any factor.
 * Secret: all elements. Public: `field` and `term_count`. */
void hs_gf2n_compute_dot_product(const hs_gf2n_field *field, uint8_t *out, const uint8_t *a,
                                 const uint8_t *b, size_t term_count);

/* out = a c. On back ends that use the bits of `c` as table indices, this function is faster than
 * hs_gf2n_compute_dot_product(), and the time depends on the degree of `c`. `out` may alias a
 * factor.
 * Secret: `a`. Public: `field` and `c`. */
void hs_gf2n_multiply_by_public(const hs_gf2n_field *field, uint8_t *out, const uint8_t *a,
                                const uint8_t *c);

/* Squares `count` elements in place. Secret: `elements`. Public: `field` and `count`. */
void hs_gf2n_square(const hs_gf2n_field *field, uint8_t *elements, size_t count);

/* out_i += the dot product of `weights` and the array in_i, for each i < count.
 * Requires: n > 8; out.length is one element; no output overlaps another operand.
 * HS_OVERREAD_PADDING bytes after each input may be read.
 * Secret: the inputs and the outputs. Public: `weights`, `count`, lengths and strides. */
void hs_gf2n_add_dot_products(const hs_gf2n_field *field, const uint8_t *weights,
                              hs_strided_input in, hs_strided_output out, size_t count);

#endif
