/* Selects the AES instructions if the CPU has them, and otherwise bitsliced AES on 128 lanes. */
#include "core/cpu.h"
#include "kernels/aes/bitsliced.h"
#include "kernels/aes/dispatch.h"

void hs_aes_select_impl(hs_aes *aes, unsigned flags) {
  aes->impl = hs_cpu_has_feature(flags, HS_CPU_AES) ? &hs_aes_hardware_impl : &bitsliced_impl;
  aes->lane_count = LANES;
}

void hs_aes_encrypt_with_shared_key(const hs_aes *aes, hs_block *out, const hs_block *in,
                                    const hs_aes_round_keys *key, size_t count, hs_aes_memo *memo) {
  if (aes->impl == &bitsliced_impl) {
    encrypt_with_shared_key(aes, out, in, key, memo);
  } else {
    hs_aes_hardware_encrypt(aes, out, in, key, count);
  }
}
