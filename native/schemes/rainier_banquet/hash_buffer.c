#include "schemes/rainier_banquet/hash_buffer.h"

void hs_mpc_allocate_hashes(mpc_hashes *hashes, size_t first_capacity, size_t last_capacity,
                            hs_call *call) {
  hashes->flags = call->flags;
  for (size_t i = 0; i < 2; i++) {
    const size_t bytes = i == MPC_FIRST_HASH ? first_capacity : last_capacity;
    /* The extra block stores the partial block that remains from the previous batch. */
    const size_t capacity =
        bytes == 0 || call->flags & HEADSIGN_LOW_MEMORY ? 0 : bytes + sizeof(hs_keccak);
    hashes->pending[i] = (mpc_hash_buffer){hs_arena_alloc(&call->arena, capacity), 0, capacity};
  }
}

/* Removes the first `prefix_bytes` of `buffer`. Each copy is at most `prefix_bytes` long, because
 * hs_copy_bytes() does not allow overlap. */
static void discard_prefix(mpc_hash_buffer *buffer, size_t prefix_bytes) {
  buffer->length -= prefix_bytes;
  for (size_t offset = 0; prefix_bytes != 0 && offset < buffer->length; offset += prefix_bytes) {
    hs_copy_bytes(buffer->bytes + offset, buffer->bytes + prefix_bytes + offset,
                  hs_min(prefix_bytes, buffer->length - offset));
  }
}

/* Returns the pending length of `hash_index`, rounded down to a multiple of the sponge's rate. */
static size_t get_full_block_bytes(const mpc_hashes *hashes, size_t hash_index) {
  const size_t length = hashes->pending[hash_index].length;
  size_t bytes = 0;
  while (length != 0 && bytes + hashes->sponges[hash_index].rate <= length) {
    bytes += hashes->sponges[hash_index].rate;
  }
  return bytes;
}

/* Absorbs the same number of blocks into both sponges in one batch. Afterwards at most one buffer
 * contains a full block. */
static void absorb_common_blocks(mpc_hashes *hashes) {
  mpc_hash_buffer *pending = hashes->pending;
  const size_t common_bytes =
      hs_min(get_full_block_bytes(hashes, 0), get_full_block_bytes(hashes, 1));
  if (common_bytes != 0) {
    const hs_strided_input in = {pending[0].bytes, (size_t)(pending[1].bytes - pending[0].bytes),
                                 common_bytes};
    hs_absorb_squeeze_batch(hashes->sponges, 2, in, (hs_strided_output){0}, hashes->flags);
    discard_prefix(&pending[0], common_bytes);
    discard_prefix(&pending[1], common_bytes);
  }
}

hs_sponge *hs_mpc_flush_hash(mpc_hashes *hashes, mpc_hash_index hash_index) {
  mpc_hash_buffer *buffer = &hashes->pending[hash_index];
  absorb_common_blocks(hashes);
  hs_sponge_absorb(&hashes->sponges[hash_index], buffer->bytes, buffer->length);
  buffer->length = 0;
  return &hashes->sponges[hash_index];
}

/* The sponge's current block is filled directly, so that each buffer starts at a block boundary. */
void hs_mpc_hash_update(mpc_hashes *hashes, mpc_hash_index hash_index, const uint8_t *bytes,
                        size_t length) {
  hs_sponge *sponge = &hashes->sponges[hash_index];
  mpc_hash_buffer *buffer = &hashes->pending[hash_index];
  if (buffer->length + length > buffer->capacity) {
    absorb_common_blocks(hashes);
  }
  size_t direct_bytes = 0;
  if (buffer->length + length > buffer->capacity) {
    hs_mpc_flush_hash(hashes, hash_index);
    direct_bytes = length > buffer->capacity ? length : 0;
  }
  if (direct_bytes == 0 && sponge->position != 0) {
    direct_bytes = hs_min(length, (size_t)sponge->rate - sponge->position);
  }
  hs_sponge_absorb(sponge, bytes, direct_bytes);
  hs_copy_bytes(buffer->bytes + buffer->length, bytes + direct_bytes, length - direct_bytes);
  buffer->length += length - direct_bytes;
}

size_t hs_mpc_hash_batch_interleaved(mpc_hashes *hashes, const hs_keccak_batch *batch,
                                     size_t min_count) {
  absorb_common_blocks(hashes);
  const size_t hash_index = get_full_block_bytes(hashes, MPC_LAST_HASH) != 0;
  const size_t bytes = get_full_block_bytes(hashes, hash_index);
  const size_t hashed_count =
      hs_hash_batch_interleaved(batch, min_count, &hashes->sponges[hash_index],
                                hashes->pending[hash_index].bytes, bytes, hashes->flags);
  discard_prefix(&hashes->pending[hash_index], bytes);
  return hashed_count;
}
