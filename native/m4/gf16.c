/* GF(16) matrix products for 32-bit registers. */
#include "kernels/gf16/gf16.h"

#include "core/bytes.h"

enum { LOW_BITS = 0x11111111, PACKED_COLUMNS = 4, TABLE_COUNT = 8, ROW_BLOCK_BYTES = 64 };

HS_INLINE uint32_t multiply_by_x(uint32_t entries) {
  const uint32_t overflow = entries >> 3 & LOW_BITS;
  return (entries << 1 & ~(uint32_t)LOW_BITS) ^ overflow ^ overflow << 1;
}

/* Used if A and B are secret. Splits `entries`, eight rows of A, into four bit planes. The
 * single-cycle multiplier then copies `scalar` to each nibble whose bit is set. */
HS_INLINE void add_multiple(uint32_t sums[4], uint32_t entries, uint32_t scalar) {
#pragma GCC unroll 4
  for (unsigned bit = 0; bit < 4; bit++) {
    sums[bit] ^= (entries >> bit & LOW_BITS) * scalar;
  }
}

static void multiply_add_secret_matrix(const hs_gf16_product *m) {
  for (size_t column = 0; column < m->column_count; column++) {
    const uint8_t *b = m->b + column * m->b_stride;
    for (size_t offset = 0; offset < m->column_bytes; offset += 4) {
      uint32_t sums[4] = {0};
      const uint8_t *a = m->a + offset;
      for (size_t j = 0; j < m->inner_dimension / 2; j++, a += 2 * m->a_stride) {
        add_multiple(sums, hs_load32(a), b[j] & 15);
        add_multiple(sums, hs_load32(a + m->a_stride), b[j] >> 4);
      }
      if (m->inner_dimension % 2) {
        add_multiple(sums, hs_load32(a), b[m->inner_dimension / 2] & 15);
      }
      const uint32_t sum =
          sums[0] ^ multiply_by_x(sums[1] ^ multiply_by_x(sums[2] ^ multiply_by_x(sums[3])));
      const uint32_t valid_mask = UINT32_MAX >> (32 - 8 * hs_min(4, m->column_bytes - offset));
      uint8_t *c = m->c + column * m->c_stride + offset;
      hs_store32(c, hs_load32(c) ^ (sum & valid_mask));
    }
  }
}

/* Used if A is public. A table contains the 16 multiples of one row of four columns of B, one byte
 * per column. A public entry of A indexes the table, so one load returns four products. */
typedef uint32_t table[16];

static void build_product_table(table multiples, const hs_gf16_product *m, size_t column,
                                size_t row) {
  uint32_t packed_row = 0;
#pragma GCC unroll 4
  for (size_t i = 0; i < PACKED_COLUMNS; i++) {
    packed_row |= (uint32_t)m->b[hs_min(column + i, m->column_count - 1) * m->b_stride + row / 2]
                  << (8 * i);
  }
  packed_row = packed_row >> (row % 2 * 4) & 0x0F0F0F0F;
  multiples[0] = 0;
#pragma GCC unroll 4
  for (size_t power = 1; power < 16; power *= 2) {
#pragma GCC unroll 8
    for (size_t i = 0; i < power; i++) {
      multiples[power + i] = multiples[i] ^ packed_row;
    }
    packed_row = multiply_by_x(packed_row);
  }
}

/* For each table in [tables, end), adds the products with one column of `a` to the first
 * `row_block_bytes` words of `sums`, four words per iteration. */
[[gnu::noinline]] static void add_columns(uint32_t *sums, size_t row_block_bytes, const uint8_t *a,
                                          size_t stride, table *tables, table *end) {
  for (const uint32_t *sums_end = sums + row_block_bytes; sums < sums_end; sums += 4, a += 4) {
    uint32_t accumulators[4] = {sums[0], sums[1], sums[2], sums[3]};
    const uint8_t *column = a;
    for (table *multiples = tables; multiples < end; multiples++, column += stride) {
      const uint32_t entries = hs_load32(column);
#pragma GCC unroll 8
      for (unsigned i = 0; i < 8; i++) {
        accumulators[i / 2] ^= (*multiples)[entries >> (4 * i) & 15] << (i % 2 * 4);
      }
    }
#pragma GCC unroll 4
    for (unsigned i = 0; i < 4; i++) {
      sums[i] = accumulators[i];
    }
  }
}

static void multiply_add_public_matrix(const hs_gf16_product *m) {
  table tables[TABLE_COUNT];
  uint32_t sums[ROW_BLOCK_BYTES];
  for (size_t column = 0; column < m->column_count; column += PACKED_COLUMNS) {
    for (size_t start = 0; start < m->column_bytes; start += ROW_BLOCK_BYTES) {
      const size_t row_block_bytes = hs_min(ROW_BLOCK_BYTES, m->column_bytes - start);
      hs_zero_bytes((uint8_t *)sums, sizeof sums);
      for (size_t row = 0; row < m->inner_dimension; row += TABLE_COUNT) {
        const size_t count = hs_min(TABLE_COUNT, m->inner_dimension - row);
        for (size_t j = 0; j < count; j++) {
          build_product_table(tables[j], m, column, row + j);
        }
        add_columns(sums, row_block_bytes, m->a + row * m->a_stride + start, m->a_stride, tables,
                    tables + count);
      }
      for (size_t i = 0; i < hs_min(PACKED_COLUMNS, m->column_count - column); i++) {
        uint8_t *c = m->c + (column + i) * m->c_stride + start;
        for (size_t offset = 0; offset < row_block_bytes; offset++) {
          c[offset] ^= (uint8_t)(sums[offset] >> (8 * i));
        }
      }
    }
  }
}

void hs_gf16_multiply_add(const hs_gf16_product *product) {
  /* Building tables is amortized only if `product` has several columns of more than 4 bytes. */
  if (product->a_is_public && product->column_count > 1 && product->column_bytes > 4) {
    multiply_add_public_matrix(product);
  } else {
    multiply_add_secret_matrix(product);
  }
}
