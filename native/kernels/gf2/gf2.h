/* Kernel contract: one matrix over GF(2), applied to many byte strings. */
#ifndef HEADSIGN_KERNELS_GF2_GF2_H
#define HEADSIGN_KERNELS_GF2_GF2_H

#include "configuration.h"
#include "core/strided.h"

/* False if no family in the build has elements or columns of 16 bytes or more, so that the compiler
 * removes the wide-field code. */
enum { HS_WIDE_FIELDS = HS_WIDEST_FIELD_BYTES >= 16 };

enum { HS_GF2_MAX_COLUMN_BYTES = 32 };

/* out_i += M in_i for each i < count, where bit b of in_i selects column b of M. `columns` stores
 * the 8 * in.length columns of M contiguously, each of out.length bytes.
 * Requires: 4 <= out.length <= HS_GF2_MAX_COLUMN_BYTES; no output overlaps another operand.
 * HS_OVERREAD_PADDING bytes after each input may be read.
 * Secret: the inputs and the outputs. Public: `columns`, `count`, lengths and strides. */
void hs_gf2_apply_matrix(const uint8_t *columns, hs_strided_input in, hs_strided_output out,
                         size_t count);

/* hs_gf2_apply_matrix() with precomputed `tables`, for a matrix that is used in many calls. The
 * tables are public, aligned to 16, and in a format specific to the back end. `input_bytes` is
 * in.length and `column_bytes` is out.length. */
size_t hs_gf2_get_tables_bytes(size_t input_bytes, size_t column_bytes);
void hs_gf2_precompute_tables(void *tables, const uint8_t *columns, size_t input_bytes,
                              size_t column_bytes);
void hs_gf2_apply_tables(const void *tables, hs_strided_input in, hs_strided_output out,
                         size_t count);

#endif
