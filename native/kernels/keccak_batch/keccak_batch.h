/* Kernel contract: many independent hashes with equal input and output lengths. The back end
 * selects the SIMD lane count, and the context's `flags` select its implementation. No byte
 * outside an input or an output is accessed.
 * Secret: the states, the inputs and the outputs. Public: all other data, including `skip`. */
#ifndef HEADSIGN_KERNELS_KECCAK_BATCH_KECCAK_BATCH_H
#define HEADSIGN_KERNELS_KECCAK_BATCH_KECCAK_BATCH_H

#include "core/strided.h"
#include "kernels/keccak/sponge.h"

enum { HS_KECCAK_BATCH_MAX_PARTS = 4 };

typedef struct hs_keccak_batch {
  const hs_sponge *prefix; /* the hash function, with the common input prefix absorbed */
  /* The remaining input. The first part of length 0 ends the list. */
  hs_strided_input parts[HS_KECCAK_BATCH_MAX_PARTS];
  hs_strided_output out; /* overlaps no input */
  size_t count;
  const uint8_t *skip; /* optional: item i is skipped if skip[i] != 0 */
} hs_keccak_batch;

/* out_i = the sponge's output on prefix || parts[0]_i || parts[1]_i || ... */
void hs_hash_batch(const hs_keccak_batch *batch, unsigned flags);

/* Hashes the first items of `batch` like hs_hash_batch(), and also absorbs `length` `bytes` into
 * `interleaved_sponge`. If permuting in a SIMD lane is faster than the single-state permutation,
 * the back end assigns one lane to `interleaved_sponge`. Returns the number of items processed,
 * which is at least `min_count` and may be larger to fill the lanes.
 * Requires: min_count <= batch->count; `bytes` overlaps no output. */
size_t hs_hash_batch_interleaved(const hs_keccak_batch *batch, size_t min_count,
                                 hs_sponge *interleaved_sponge, const uint8_t *bytes, size_t length,
                                 unsigned flags);

/* Absorbs in_i into sponges[i] for each i < count, and then squeezes out_i unless out.length is 0.
 * After squeezing, a sponge must not be used again.
 * Requires: all sponges are absorbing, with the same hash function and `position`. */
void hs_absorb_squeeze_batch(hs_sponge *sponges, size_t count, hs_strided_input in,
                             hs_strided_output out, unsigned flags);

#endif
