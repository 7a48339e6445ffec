/* Batched hashing on a single state, one item at a time. */
#include "kernels/keccak_batch/keccak_batch.h"

void hs_hash_batch(const hs_keccak_batch *batch, [[maybe_unused]] unsigned flags) {
  for (size_t i = 0; i < batch->count; i++) {
    if (batch->skip && batch->skip[i]) {
      continue;
    }
    hs_sponge sponge = *batch->prefix;
    for (size_t k = 0; k < HS_KECCAK_BATCH_MAX_PARTS && batch->parts[k].length != 0; k++) {
      const hs_strided_input *part = &batch->parts[k];
      hs_sponge_absorb(&sponge, part->bytes + i * part->stride, part->length);
    }
    hs_sponge_squeeze(&sponge, batch->out.bytes + i * batch->out.stride, batch->out.length);
  }
}

size_t hs_hash_batch_interleaved(const hs_keccak_batch *batch, [[maybe_unused]] size_t min_count,
                                 hs_sponge *interleaved_sponge, const uint8_t *bytes, size_t length,
                                 unsigned flags) {
  hs_hash_batch(batch, flags);
  hs_sponge_absorb(interleaved_sponge, bytes, length);
  return batch->count;
}

void hs_absorb_squeeze_batch(hs_sponge *sponges, size_t count, hs_strided_input in,
                             hs_strided_output out, [[maybe_unused]] unsigned flags) {
  for (size_t i = 0; i < count; i++) {
    hs_sponge_absorb(&sponges[i], in.bytes + i * in.stride, in.length);
    if (out.length != 0) {
      hs_sponge_squeeze(&sponges[i], out.bytes + i * out.stride, out.length);
    }
  }
}
