/* Transposes the 16 x 16 byte matrix in each lane of 16 vectors. It processes four vectors at a
 * time, so that no compiler or engine spills registers. */
#ifndef HEADSIGN_KERNELS_TRANSPOSE_H
#define HEADSIGN_KERNELS_TRANSPOSE_H

#include "kernels/unrolled.h"
#include "kernels/vectors.h"

enum { QUAD = 4 };

HS_INLINE void vec_interleave(vec out[QUAD], const vec in[QUAD]) {
  const vec low[2] = {vec_zip_low(in[0], in[2]), vec_zip_low(in[1], in[3])};
  const vec high[2] = {vec_zip_high(in[0], in[2]), vec_zip_high(in[1], in[3])};
  out[0] = vec_zip_low(low[0], low[1]);
  out[1] = vec_zip_high(low[0], low[1]);
  out[2] = vec_zip_low(high[0], high[1]);
  out[3] = vec_zip_high(high[0], high[1]);
}

/* Interleaves vectors i, i + 4, i + 8 and i + 12 of `in` into vectors 4i to 4i + 3 of `out`. Two
 * applications are a transposition. */
[[gnu::noinline, maybe_unused]] static void vec_half_transpose(vec *restrict out,
                                                               const vec *restrict in) {
  for (const vec *end = in + QUAD; in != end; in++, out += QUAD) {
    const vec *rows = pointer_barrier(in);
    vec_interleave(pointer_barrier(out), (vec[QUAD]){rows[0], rows[4], rows[8], rows[12]});
  }
}

HS_INLINE void vec_transpose(vec rows[LANE_BYTES]) {
  vec interleaved[LANE_BYTES];
  vec_half_transpose(interleaved, rows);
  vec_half_transpose(rows, interleaved);
}

#endif
