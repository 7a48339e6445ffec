/* Batched hashing with XKCP's 8-way Keccak permutation. */
#include "KeccakP-1600-times8-SnP.h"
#include "kernels/keccak_batch/dispatch.h"
#include "kernels/keccak_batch/lanes.h"

static void permute_lanes(lane_words state[HS_KECCAK_WORDS], [[maybe_unused]] size_t output_bytes) {
  KeccakP1600times8_PermuteAll_24rounds((KeccakP1600times8_states *)state);
}

const hs_keccak_batch_impl hs_keccak_batch_extension_impl = {HS_CPU_AVX512, lanes_hash_batch,
                                                             lanes_absorb_squeeze_batch};
