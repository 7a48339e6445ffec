/* Bitsliced AES on the `word` type of aes_word.h. */
#include "kernels/aes/bitsliced.h"

void hs_aes_select_impl(hs_aes *aes, [[maybe_unused]] unsigned flags) {
  aes->impl = &bitsliced_impl;
  aes->lane_count = LANES;
}

void hs_aes_encrypt_with_shared_key(const hs_aes *aes, hs_block *out, const hs_block *in,
                                    const hs_aes_round_keys *key, [[maybe_unused]] size_t count,
                                    hs_aes_memo *memo) {
  encrypt_with_shared_key(aes, out, in, key, memo);
}
