/* Kernel contract: evaluates a quadratic map F over GF(4), and its polar form
 * G(u, z) = F(u + z) + F(u) + F(z), at many points. kernels/gf4/quadratic.h defines the formats. */
#ifndef HEADSIGN_KERNELS_GF4_GF4_H
#define HEADSIGN_KERNELS_GF4_GF4_H

#include "kernels/gf4/quadratic.h"

/* The vector of item i is at bytes + i * stride, at any alignment. */
typedef struct hs_gf4_vectors {
  uint8_t *bytes;
  size_t stride;
} hs_gf4_vectors;

typedef struct hs_gf4_polar {
  hs_gf4_vectors u, sum;
} hs_gf4_polar;

typedef struct hs_gf4_batch {
  const hs_quadratic_map *F;
  size_t count;
  hs_gf4_vectors z, image;
  const hs_gf4_polar *polars;
  size_t polar_count;
  /* hs_gf4_get_scratch_bytes() bytes at any alignment. `scratch` contains secrets on return. */
  uint8_t *scratch;
} hs_gf4_batch;

size_t hs_gf4_get_scratch_bytes(size_t n, size_t polar_count);

/* For each item, image += F(z), and for each polar form, sum += G(u, z). Only the output elements
 * of F's equations change. The first polar form doubles the running time; each additional polar
 * form adds only one dot product per equation.
 * Requires: F->n <= HS_QUADRATIC_MAX_N; no output overlaps an input. Outputs may alias each other.
 * No byte outside a vector is accessed.
 * Secret: all vectors. Public: `F`, the counts and the strides. */
void hs_gf4_evaluate_batch(const hs_gf4_batch *batch);

#endif
