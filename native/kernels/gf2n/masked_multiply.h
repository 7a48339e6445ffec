/* Carry-less 32 x 32-bit multiplication from masked integer multiplication, without tables.
 *
 * Each word is split into four parts, each with every fourth bit. In the integer product of two
 * parts at most eight set bits are added at one position, so the carries do not reach the next used
 * position, and the low bit is the sum in GF(2). */
#ifndef HEADSIGN_KERNELS_GF2N_MASKED_MULTIPLY_H
#define HEADSIGN_KERNELS_GF2N_MASKED_MULTIPLY_H

#include "kernels/gf2n/integers.h"

constexpr uint64_t EVERY_FOURTH_BIT = 0x1111111111111111;
// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a name to declare
#define EACH_PART(part) _Pragma("GCC unroll 4") for (unsigned part = 0; part < 4; part++)

HS_INLINE void add_product(product_accumulator *sum, uint32_t a, uint32_t b) {
  EACH_PART(i) {
    EACH_PART(j) {
      sum->parts[(i + j) % 4] ^=
          (uint64_t)(a & (uint32_t)EVERY_FOURTH_BIT << i) * (b & (uint32_t)EVERY_FOURTH_BIT << j);
    }
  }
}

HS_INLINE uint64_t clear_carry_bits(const product_accumulator *sum) {
  uint64_t product = 0;
  EACH_PART(i) { product |= sum->parts[i] & EVERY_FOURTH_BIT << i; }
  return product;
}

#endif
