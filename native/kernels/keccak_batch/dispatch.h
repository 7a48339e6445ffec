/* Run-time dispatch between two batched Keccak implementations: the baseline, and an implementation
 * that requires a CPU extension. dispatch.c selects the implementation for each batch. */
#ifndef HEADSIGN_KERNELS_KECCAK_BATCH_DISPATCH_H
#define HEADSIGN_KERNELS_KECCAK_BATCH_DISPATCH_H

#include "core/cpu.h"
#include "kernels/keccak_batch/keccak_batch.h"

typedef struct hs_keccak_batch_impl {
  unsigned required_feature; /* the required hs_cpu_feature, or 0 */
  void (*hash_batch)(const hs_keccak_batch *batch);
  void (*absorb_squeeze_batch)(hs_sponge *sponges, size_t count, const hs_strided_input *in,
                               const hs_strided_output *out);
} hs_keccak_batch_impl;

extern const hs_keccak_batch_impl hs_keccak_batch_baseline_impl, hs_keccak_batch_extension_impl;

#endif
