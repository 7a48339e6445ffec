/* GF(256) and GF(2^16) on 64-bit words. Each bit of a scalar is applied as a constant-time mask. */
#include "kernels/gf256/gf256.h"

#include "core/mask.h"

enum { BLOCK_WORDS = 4, BLOCK_BYTES = 8 * BLOCK_WORDS };

static uint64_t multiply_by_t(uint64_t a) {
  const uint64_t high = a & 0x8080808080808080;
  return (a ^ high) << 1 ^ ((high - (high >> 7)) & 0x1B1B1B1B1B1B1B1B);
}

/* Y (a0 + a1 Y) = 0x20 a1 + (a0 + a1) Y. */
static uint64_t multiply_by_Y(uint64_t a) {
  uint64_t a1 = a >> 8 & 0x00FF00FF00FF00FF;
  const uint64_t high = (a ^ a << 8) & 0xFF00FF00FF00FF00;
  for (size_t i = 0; i < 5; i++) {
    a1 = multiply_by_t(a1);
  }
  return a1 | high;
}

void hs_gf256_add_outer_product(size_t element_bytes, const hs_strided_output *rows,
                                const hs_strided_input *scalars, size_t count, const uint8_t *a) {
  /* multiples[b] is a block of `a` times the basis element for bit b. */
  uint64_t multiples[16][BLOCK_WORDS];
  for (size_t offset = 0; offset < rows->length; offset += BLOCK_BYTES) {
    hs_zero_bytes((uint8_t *)multiples, BLOCK_BYTES);
    hs_copy_bytes((uint8_t *)multiples, a + offset, hs_min(BLOCK_BYTES, rows->length - offset));
    for (size_t b = 1; b < 8 * element_bytes; b++) {
      for (size_t w = 0; w < BLOCK_WORDS; w++) {
        multiples[b][w] =
            b == 8 ? multiply_by_Y(multiples[0][w]) : multiply_by_t(multiples[b - 1][w]);
      }
    }
    for (size_t i = 0; i < count; i++) {
      const uint8_t *scalar = scalars->bytes + i * scalars->stride;
      const uint32_t bits = scalar[0] | (uint32_t)scalar[element_bytes - 1] << 8;
      hs_unaligned64 *row = (hs_unaligned64 *)(rows->bytes + i * rows->stride + offset);
      uint64_t sum[BLOCK_WORDS] = {row[0], row[1], row[2], row[3]};
      for (size_t b = 0; b < 8 * element_bytes; b++) {
        const uint64_t mask = hs_ct_mask_from_bit(bits >> b);
#pragma GCC unroll 4
        for (size_t w = 0; w < BLOCK_WORDS; w++) {
          sum[w] ^= multiples[b][w] & mask;
        }
      }
#pragma GCC unroll 4
      for (size_t w = 0; w < BLOCK_WORDS; w++) {
        row[w] = sum[w];
      }
    }
  }
}

/* Horner's rule over the bits of `scalars`, most significant first. */
void hs_gf256_add_linear_combination(size_t element_bytes, uint8_t *sum,
                                     const hs_strided_input *vectors, const uint8_t *scalars,
                                     size_t count) {
  for (size_t offset = 0; offset < vectors->length; offset += 8) {
    uint64_t total = 0;
    for (size_t byte_index = element_bytes; byte_index-- > 0;) {
      uint64_t partial = 0;
      for (size_t b = 8; b-- > 0;) {
        partial = multiply_by_t(partial);
        for (size_t i = 0; i < count; i++) {
          partial ^= hs_load64(vectors->bytes + i * vectors->stride + offset) &
                     hs_ct_mask_from_bit(scalars[i * element_bytes + byte_index] >> b);
        }
      }
      total = multiply_by_Y(total) ^ partial;
    }
    hs_xor_bytes(sum + offset, (const uint8_t *)&total, hs_min(8, vectors->length - offset));
  }
}
