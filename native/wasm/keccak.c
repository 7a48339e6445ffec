/* One Keccak state in the standard layout, for both the scalar and the SIMD modules. */
#include "kernels/keccak/standard_layout.h"
#include "kernels/keccak/wasm_permutation.h"

HS_INLINE void complement_words(hs_keccak *state) {
  UNROLLED(i, HS_KECCAK_WORDS) { state->words[i] ^= -(uint64_t)keccak_is_complemented(i); }
}

[[gnu::noinline]] void hs_keccak_permute(hs_keccak *state) {
  complement_words(state);
  PERMUTE_WORDS(uint64_t, state->words, state->words, sizeof *state);
  complement_words(state);
}
