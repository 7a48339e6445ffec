/* The round functions that kernels/aes/hardware.h requires, with AES-NI. */
#ifndef HEADSIGN_AES_ROUND_H
#define HEADSIGN_AES_ROUND_H

#include <immintrin.h>

#include "core/bytes.h"

HS_INLINE hs_block aes_encrypt_round(hs_block state, hs_block key) {
  return (hs_block)_mm_aesenc_si128((__m128i)state, (__m128i)key);
}

HS_INLINE hs_block aes_encrypt_last_round(hs_block state, hs_block key) {
  return (hs_block)_mm_aesenclast_si128((__m128i)state, (__m128i)key);
}

/* An explicit blend, because GCC otherwise emits a shuffle, which runs on only one execution
 * port. */
HS_INLINE hs_block aes_blend_halves(hs_block lower, hs_block upper) {
  return (hs_block)_mm_blend_epi32((__m128i)lower, (__m128i)upper, 0xC);
}

#endif
