#include "vole/bit_matrix.h"

#include "core/mask.h"
#include "kernels/unrolled.h"

uint32_t hs_extract_bits(const uint8_t *bits, size_t offset, size_t width) {
  uint32_t value = 0;
  for (size_t i = (offset + width + 7) / 8; i-- > offset / 8;) {
    value = value << 8 | bits[i];
  }
  return value >> offset % 8 & ((UINT32_C(1) << width) - 1);
}

void hs_xor_bits(uint8_t *bits, size_t offset, uint32_t value, size_t width) {
  value <<= offset % 8;
  for (size_t i = offset / 8; 8 * i < offset + width; i++, value >>= 8) {
    bits[i] ^= (uint8_t)value;
  }
}

void hs_gf2_multiply_vector_matrix(uint8_t *out, const uint8_t *matrix, const uint8_t *vector,
                                   size_t row_count, size_t row_bytes) {
  hs_block low = {};
  hs_block high = {}; /* the last 16 bytes, which overlap `low` if row_bytes < 32 */
  for (size_t i = 0; i < row_count; i++, matrix += row_bytes) {
    const uint32_t mask = (uint32_t)hs_ct_mask_from_bit(hs_get_bit(vector, i));
    low ^= *(const hs_block *)matrix & mask;
    high ^= *(const hs_block *)(matrix + row_bytes - 16) & mask;
  }
  high ^= *(hs_block *)(out + row_bytes - 16);
  *(hs_block *)out ^= low;
  *(hs_block *)(out + row_bytes - 16) = high;
}

void hs_gf2_multiply_matrix_vector(uint8_t *out, size_t offset, const uint8_t *matrix,
                                   const uint8_t *vector, size_t row_count, size_t row_bytes) {
  for (size_t i = offset; i < offset + row_count; i++, matrix += row_bytes) {
    uint64_t sum = 0;
    for (size_t k = 0; k < row_bytes; k += 8) {
      sum ^= hs_load64(matrix + k) & hs_load64(vector + k);
    }
    uint32_t parity = (uint32_t)(sum ^ sum >> 32);
    parity ^= parity >> 1;
    parity ^= parity >> 2;
    /* The multiplication sums the parities of the eight nibbles in the top nibble. */
    parity = (parity & 0x11111111) * 0x11111111;
    out[i / 8] ^= (uint8_t)((parity >> 28 & 1) << i % 8);
  }
}

/* Computes `block_count` <= 8 blocks of hs_gf2_sum_rows(), so that the sums fit in registers. */
HS_INLINE void sum_strip(hs_block *out, size_t block_count, const uint8_t *matrix, size_t stride,
                         const uint8_t *selector, size_t selector_bytes) {
  hs_block sums[8];
  UNROLLED(k, block_count) { sums[k] = (hs_block){}; }
  for (size_t offset = 0; offset < selector_bytes; offset += 8, matrix += 64 * stride) {
    for (uint64_t remaining = hs_load64(selector + offset); remaining != 0;
         remaining &= remaining - 1) {
      const hs_block *row = pointer_barrier(matrix + (size_t)__builtin_ctzll(remaining) * stride);
      UNROLLED(k, block_count) { sums[k] ^= row[k]; }
    }
  }
  UNROLLED(k, block_count) { out[k] = sums[k]; }
}

void hs_gf2_sum_rows(uint8_t *out, size_t out_bytes, const uint8_t *matrix, size_t stride,
                     const uint8_t *selector, size_t selector_bytes) {
  size_t offset = 0;
  for (; offset + 128 <= out_bytes; offset += 128) {
    sum_strip((hs_block *)(out + offset), 8, matrix + offset, stride, selector, selector_bytes);
  }
  for (; offset < out_bytes; offset += HS_GF2_STRIP_BYTES) {
    sum_strip((hs_block *)(out + offset), 2, matrix + offset, stride, selector, selector_bytes);
  }
}

/* Swaps the off-diagonal submatrices at each block size, from 32 x 32 down to 1 x 1. */
static void transpose_64x64(uint64_t rows[64]) {
  uint64_t mask = UINT32_MAX;
  for (size_t size = 32; size > 0; size /= 2, mask ^= mask << size) {
    for (size_t i = 0; i < 64; i = (i + size + 1) & ~size) {
      const uint64_t difference = (rows[i] >> size ^ rows[i + size]) & mask;
      rows[i] ^= difference << size;
      rows[i + size] ^= difference;
    }
  }
}

void hs_gf2_transpose_matrix(uint8_t *out, size_t column_count, const uint8_t *matrix,
                             size_t stride, size_t element_bytes) {
  uint64_t tile[64];
  for (size_t first_column = 0; first_column < column_count; first_column += 64) {
    for (size_t offset = 0; offset < element_bytes; offset += 8) {
      for (size_t i = 0; i < 64; i++) {
        tile[i] = hs_load64(matrix + (8 * offset + i) * stride + first_column / 8);
      }
      transpose_64x64(tile);
      for (size_t j = 0; j < hs_min(64, column_count - first_column); j++) {
        hs_store64(out + (first_column + j) * element_bytes + offset, tile[j]);
      }
    }
  }
}
