/* 2-way batched hashing with baseline NEON. */
#include "kernels/keccak_batch/aarch64.h"
#include "kernels/keccak_batch/dispatch.h"

const hs_keccak_batch_impl hs_keccak_batch_baseline_impl = {0, lanes_hash_batch,
                                                            lanes_absorb_squeeze_batch};
