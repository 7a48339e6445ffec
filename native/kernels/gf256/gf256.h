/* Kernel contract: vectors over GF(256) = GF(2)[t] / (t^8 + t^4 + t^3 + t + 1), the field of AES,
 * and over GF(2^16) = GF(256)[Y] / (Y^2 + Y + 0x20), where a0 + a1 Y is stored as the bytes a0, a1.
 * `element_bytes` is 1 or 2, and selects the field. Lengths are in bytes, and are multiples of
 * `element_bytes`. */
#ifndef HEADSIGN_KERNELS_GF256_GF256_H
#define HEADSIGN_KERNELS_GF256_GF256_H

#include "core/strided.h"

enum { HS_GF256_STEP_BYTES = 64, HS_GF256_MAX_ROWS = 40 };

/* rows_i += scalars_i a for each i < count, where `a` has rows->length bytes.
 * Requires: count <= HS_GF256_MAX_ROWS. The padding of each row to a multiple of
 * HS_GF256_STEP_BYTES may be read and written back unchanged, and overlaps no other operand.
 * Secret: `rows` and `scalars`. Public: `a`, `count`, lengths and strides. */
void hs_gf256_add_outer_product(size_t element_bytes, const hs_strided_output *rows,
                                const hs_strided_input *scalars, size_t count, const uint8_t *a);

/* sum += scalars_0 vectors_0 + ... + scalars_(count-1) vectors_(count-1), with contiguous
 * `scalars`.
 * Requires: `sum` overlaps no input. HS_OVERREAD_PADDING bytes after each vector may be read.
 * Secret: all elements. Public: `count`, lengths and strides. */
void hs_gf256_add_linear_combination(size_t element_bytes, uint8_t *sum,
                                     const hs_strided_input *vectors, const uint8_t *scalars,
                                     size_t count);

#endif
