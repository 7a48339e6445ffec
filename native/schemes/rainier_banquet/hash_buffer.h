/* Buffers the input of the two transcript hashes. One sponge uses one SIMD lane, so input stays in
 * `pending[hash_index]` until it can be absorbed in the same Keccak batch as the other transcript
 * hash or the next commitments. */
#ifndef HEADSIGN_RAINIER_BANQUET_HASH_BUFFER_H
#define HEADSIGN_RAINIER_BANQUET_HASH_BUFFER_H

#include "kernels/keccak_batch/keccak_batch.h"
#include "schemes/rainier_banquet/transcript.h"

/* The two digests of a signature: h1 and h2 in Rainier, h1 and h3 in Banquet. */
typedef enum mpc_hash_index { MPC_FIRST_HASH, MPC_LAST_HASH } mpc_hash_index;

typedef struct mpc_hash_buffer {
  uint8_t *bytes;
  size_t length, capacity;
} mpc_hash_buffer;

typedef struct mpc_hashes {
  hs_sponge sponges[2]; /* initialized by the caller */
  mpc_hash_buffer pending[2];
  unsigned flags;
} mpc_hashes;

/* Allocates the buffers. `first_capacity` and `last_capacity` are the numbers of bytes that
 * MPC_FIRST_HASH and MPC_LAST_HASH absorb between two batches of commitments. A capacity of 0, or
 * HEADSIGN_LOW_MEMORY, disables buffering. */
void hs_mpc_allocate_hashes(mpc_hashes *hashes, size_t first_capacity, size_t last_capacity,
                            hs_call *call);

void hs_mpc_hash_update(mpc_hashes *hashes, mpc_hash_index hash_index, const uint8_t *bytes,
                        size_t length);

/* Runs hs_hash_batch_interleaved() on `batch`, absorbing pending input in the unused lanes. Returns
 * the number of items hashed, which is at least `min_count`.
 * Requires: each input and each output of `batch` fits one Keccak block. */
size_t hs_mpc_hash_batch_interleaved(mpc_hashes *hashes, const hs_keccak_batch *batch,
                                     size_t min_count);

/* Absorbs all pending input of `hash_index`, and returns its sponge. */
hs_sponge *hs_mpc_flush_hash(mpc_hashes *hashes, mpc_hash_index hash_index);

#endif
