/* 2-way batched hashing with the SHA3 extension. */
#include "kernels/keccak_batch/aarch64.h"
#include "kernels/keccak_batch/dispatch.h"

const hs_keccak_batch_impl hs_keccak_batch_extension_impl = {HS_CPU_SHA3, lanes_hash_batch,
                                                             lanes_absorb_squeeze_batch};
