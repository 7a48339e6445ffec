/* Batched hashing with XKCP's 4-way Keccak permutation. */
#include "KeccakP-1600-times4-SnP.h"
#include "kernels/keccak_batch/dispatch.h"
#include "kernels/keccak_batch/lanes.h"

static void permute_lanes(lane_words state[HS_KECCAK_WORDS], [[maybe_unused]] size_t output_bytes) {
  KeccakP1600times4_PermuteAll_24rounds((KeccakP1600times4_states *)state);
}

const hs_keccak_batch_impl hs_keccak_batch_baseline_impl = {0, lanes_hash_batch,
                                                            lanes_absorb_squeeze_batch};
