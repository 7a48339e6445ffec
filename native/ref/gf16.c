/* GF(16) matrix products on 64-bit words, without tables. */
#include "kernels/gf16/gf16.h"

#include "core/bytes.h"

constexpr uint64_t LOW_BITS = 0x1111111111111111;

static uint64_t multiply_by_x(uint64_t entries) {
  const uint64_t overflow = entries >> 3 & LOW_BITS;
  return (entries << 1 & ~LOW_BITS) ^ overflow ^ overflow << 1;
}

/* Returns the product of 16 rows of A and the column `b`. An integer product of one bit of each
 * entry and a scalar < 16 does not carry into the next entry. Horner's rule combines the four bits'
 * sums. */
static uint64_t multiply_rows_by_column(const uint8_t *a, size_t a_stride, const uint8_t *b,
                                        size_t inner_dimension) {
  uint64_t sums[4] = {0};
  for (size_t j = 0; j < inner_dimension; j++) {
    const uint64_t entries = hs_load64(a + j * a_stride);
    const uint64_t scalar = (b[j / 2] >> (j % 2 * 4)) & 15;
#pragma GCC unroll 4
    for (unsigned bit = 0; bit < 4; bit++) {
      sums[bit] ^= (entries >> bit & LOW_BITS) * scalar;
    }
  }
  return sums[0] ^ multiply_by_x(sums[1] ^ multiply_by_x(sums[2] ^ multiply_by_x(sums[3])));
}

void hs_gf16_multiply_add(const hs_gf16_product *product) {
  const hs_gf16_product m = *product;
  for (size_t column = 0; column < m.column_count; column++) {
    for (size_t offset = 0; offset < m.column_bytes; offset += 8) {
      uint8_t bytes[8];
      hs_store64(bytes, multiply_rows_by_column(m.a + offset, m.a_stride, m.b + column * m.b_stride,
                                                m.inner_dimension));
      hs_xor_bytes(m.c + column * m.c_stride + offset, bytes, hs_min(8, m.column_bytes - offset));
    }
  }
}
