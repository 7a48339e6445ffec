/* The round functions that kernels/aes/hardware.h requires, on AArch64. AESE starts with
 * AddRoundKey, so its key operand is zero; the compiler may fold the previous round's key XOR into
 * that operand. */
#ifndef HEADSIGN_AES_ROUND_H
#define HEADSIGN_AES_ROUND_H

#include <arm_neon.h>

#include "core/bytes.h"

HS_INLINE hs_block aes_encrypt_round(hs_block state, hs_block key) {
  return (hs_block)(vaesmcq_u8(vaeseq_u8((uint8x16_t)state, vdupq_n_u8(0))) ^ (uint8x16_t)key);
}

HS_INLINE hs_block aes_encrypt_last_round(hs_block state, hs_block key) {
  return (hs_block)(vaeseq_u8((uint8x16_t)state, vdupq_n_u8(0)) ^ (uint8x16_t)key);
}

HS_INLINE hs_block aes_blend_halves(hs_block lower, hs_block upper) {
  return __builtin_shufflevector(lower, upper, 0, 1, 6, 7);
}

#endif
