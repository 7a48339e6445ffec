/* Kernel contract: many independent products in GF(2^n), for n = 128, 192 and 256.
 *
 * Elements and arrays have the format of kernels/gf2n/gf2n.h. Every call adds its products to
 * `out`. The bitsliced implementation defers products to fill batches across calls, so an output is
 * complete only after flush(). Until then the factors must not change, and the caller may modify an
 * output only by XOR. No byte outside an array is accessed.
 *
 * Secret: `out`, `a`, `b` and the workspace. Public: the fields, `count` and `c`. */
#ifndef HEADSIGN_KERNELS_GF2N_BATCH_GF2N_BATCH_H
#define HEADSIGN_KERNELS_GF2N_BATCH_GF2N_BATCH_H

#include "kernels/gf2n/gf2n.h"

/* The fields GF(2^(3n)), as initializers of an hs_gf2n_modulus. */
#define HS_GF2_384 {48, {2, 3, 12}}
#define HS_GF2_576 {72, {3, 4, 13}}
#define HS_GF2_768 {96, {4, 17, 19}}

typedef struct hs_gf2n_batch hs_gf2n_batch;

typedef struct hs_gf2n_batch_impl {
  /* out_i += a_i b_i */
  void (*multiply)(hs_gf2n_batch *batch, uint8_t *out, const uint8_t *a, const uint8_t *b,
                   size_t count);
  /* out_i += a_i c */
  void (*multiply_by_public)(hs_gf2n_batch *batch, uint8_t *out, const uint8_t *a, const uint8_t *c,
                             size_t count);
  /* out_i += a_i c, with `out` and `c` in `wide_field` = GF(2^(3n)). These products are never
   * deferred. */
  void (*multiply_by_public_wide)(hs_gf2n_batch *batch, const hs_gf2n_field *wide_field,
                                  uint8_t *out, const uint8_t *a, const uint8_t *c, size_t count);
  void (*flush)(hs_gf2n_batch *batch);
} hs_gf2n_batch_impl;

struct hs_gf2n_batch {
  const hs_gf2n_batch_impl *impl;
  hs_gf2n_field field;
  size_t pending_count; /* the number of deferred products that flush() must add */
  void *workspace;      /* aligned to 16 */
};

/* Selects the implementation by `field.flags`. Returns the size in bytes of `batch->workspace`,
 * which the caller must then set. */
size_t hs_gf2n_batch_init(hs_gf2n_batch *batch, hs_gf2n_field field);

#endif
