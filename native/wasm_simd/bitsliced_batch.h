/* Batched hashing of the items that fill the 32 states of bitsliced_keccak.h. */
#ifndef HEADSIGN_WASM_SIMD_BITSLICED_BATCH_H
#define HEADSIGN_WASM_SIMD_BITSLICED_BATCH_H

#include "core/bytes.h"
#include "kernels/keccak_batch/keccak_batch.h"

HS_INLINE bool has_part(const hs_keccak_batch *batch, const hs_strided_input *part) {
  return part != batch->parts + HS_KECCAK_BATCH_MAX_PARTS && part->length != 0;
}

/* Hashes the items of `batch` from `first_index` until the index reaches `min_count` or fewer than
 * MIN_ITEMS unskipped items remain. Returns the index of the first unprocessed item. */
size_t hs_hash_batch_bitsliced(const hs_keccak_batch *batch, size_t first_index, size_t min_count);

#endif
