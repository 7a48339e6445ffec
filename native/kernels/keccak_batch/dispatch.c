#include "kernels/keccak_batch/dispatch.h"

static const hs_keccak_batch_impl *select_impl(unsigned flags) {
  return hs_cpu_get_features(flags) & hs_keccak_batch_extension_impl.required_feature
             ? &hs_keccak_batch_extension_impl
             : &hs_keccak_batch_baseline_impl;
}

void hs_hash_batch(const hs_keccak_batch *batch, unsigned flags) {
  select_impl(flags)->hash_batch(batch);
}

size_t hs_hash_batch_interleaved(const hs_keccak_batch *batch, [[maybe_unused]] size_t min_count,
                                 hs_sponge *interleaved_sponge, const uint8_t *bytes, size_t length,
                                 unsigned flags) {
  hs_hash_batch(batch, flags);
  hs_sponge_absorb(interleaved_sponge, bytes, length);
  return batch->count;
}

void hs_absorb_squeeze_batch(hs_sponge *sponges, size_t count, hs_strided_input in,
                             hs_strided_output out, unsigned flags) {
  select_impl(flags)->absorb_squeeze_batch(sponges, count, &in, &out);
}
