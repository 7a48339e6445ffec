/* GF(16) matrix products with byte shuffles.
 *
 * A table contains the 16 multiples of one byte (two entries), and a shuffle indexes the table with
 * a vector of nibbles. The lookup is within registers, so both the table and the indices may be
 * secret. */
#ifndef HEADSIGN_KERNELS_GF16_SHUFFLES_H
#define HEADSIGN_KERNELS_GF16_SHUFFLES_H

#include "core/bytes.h"
#include "core/injection.h"
#include "kernels/gf16/gf16.h"
#include "kernels/transpose.h"

enum { MAX_TABLES = HS_GF16_MAX_INNER_DIMENSION };

typedef uint8_t table[LANE_BYTES];
typedef uint8_t unaligned_vec __attribute__((vector_size(VECTOR_BYTES), aligned(1), may_alias));

HS_INLINE vec load_vector(const uint8_t *bytes) { return *(const unaligned_vec *)bytes; }
HS_INLINE vec shift_words_right(vec v, int bits) { return (vec)((vec_u16)v >> bits); }
HS_INLINE vec shift_words_left(vec v, int bits) { return (vec)((vec_u16)v << bits); }
HS_INLINE vec get_low_nibbles(vec v) { return v & 15; }
HS_INLINE vec get_high_nibbles(vec v) { return shift_words_right(v, 4) & 15; }

HS_INLINE vec multiply_by_x(vec v) {
  const vec overflow = shift_words_right(v, 3) & 0x11;
  vec product = (vec_double(v) & 0xEE) ^ overflow ^ vec_double(overflow);
  HS_INJECTION_POINT(gf16_reduction, &product, &overflow);
  return product;
}

/* Exchanges the high nibbles of x with the low nibbles of y. */
HS_INLINE void exchange_nibbles(vec *x, vec *y) {
  const vec difference = (shift_words_right(*x, 4) ^ *y) & 15;
  *x ^= shift_words_left(difference, 4);
  *y ^= difference;
}

HS_INLINE void compute_multiples(vec multiples[LANE_BYTES], vec bytes) {
  multiples[0] = (vec){0};
#pragma GCC unroll 4
  for (size_t power = 1; power < LANE_BYTES; power *= 2) {
#pragma GCC unroll 8
    for (size_t i = 0; i < power; i++) {
      multiples[power + i] = multiples[i] ^ bytes;
    }
    bytes = multiply_by_x(bytes);
  }
}

/* Sets tables[i * stride] to the multiples of byte i of `bytes`. */
static void build_product_tables(table *tables, size_t stride, vec bytes) {
  vec multiples[LANE_BYTES];
  compute_multiples(multiples, bytes);
  vec_transpose(multiples);
#pragma GCC unroll 16
  for (size_t i = 0; i < LANE_BYTES; i++) {
    vec_store_lanes(tables[i * stride], LANE_BYTES * LANE_BYTES * stride, multiples[i]);
  }
}

/* If A has many rows, the entries of A are the indices, and each pair of columns of B provides the
 * tables. */

enum { PAIRS = 2, TALL_COLUMNS = 2 * PAIRS, TALL_VECTORS = 2 };

/* Returns a mask whose first min(count, VECTOR_BYTES) bytes are all ones. */
HS_INLINE vec compute_prefix_mask(size_t count) {
  static const uint8_t positions[32] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10,
                                        11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
                                        22, 23, 24, 25, 26, 27, 28, 29, 30, 31};
  return (vec)(load_vector(positions) < (uint8_t)hs_min(count, VECTOR_BYTES));
}

static void add_to_column(uint8_t *c, size_t remaining_bytes, vec sum) {
  *(unaligned_vec *)c ^= sum & compute_prefix_mask(remaining_bytes);
}

HS_INLINE void multiply_tall_block(const hs_gf16_product *m, table tables[PAIRS][MAX_TABLES],
                                   size_t column, size_t offset, const size_t vector_count) {
  vec sums[TALL_VECTORS][TALL_COLUMNS] = {{{0}}};
  const uint8_t *a = m->a + offset;
  for (size_t j = 0; j < m->inner_dimension; j++, a += m->a_stride) {
#pragma GCC unroll 2
    for (size_t v = 0; v < vector_count; v++) {
      const vec entries = load_vector(a + v * VECTOR_BYTES);
#pragma GCC unroll 2
      for (size_t pair = 0; pair < PAIRS; pair++) {
        sums[v][2 * pair] ^= vec_lookup(tables[pair][j], get_low_nibbles(entries));
        sums[v][2 * pair + 1] ^= vec_lookup(tables[pair][j], get_high_nibbles(entries));
      }
    }
  }
#pragma GCC unroll 2
  for (size_t v = 0; v < vector_count; v++, offset += VECTOR_BYTES) {
#pragma GCC unroll 4
    for (size_t i = 0; i < TALL_COLUMNS; i++) {
      if (i % 2 == 0) {
        exchange_nibbles(&sums[v][i], &sums[v][i + 1]);
      }
      if (column + i < m->column_count) {
        add_to_column(m->c + (column + i) * m->c_stride + offset, m->column_bytes - offset,
                      sums[v][i]);
      }
    }
  }
}

/* Clamps `column` to the last column of B. The caller discards the results for columns out of
 * range. */
static const uint8_t *get_b_column(const hs_gf16_product *m, size_t column) {
  return m->b + hs_min(column, m->column_count - 1) * m->b_stride;
}

[[gnu::noinline]] static void multiply_add_tall_matrix(const hs_gf16_product *m) {
  table tables[PAIRS][MAX_TABLES];
  for (size_t column = 0; column < m->column_count; column += TALL_COLUMNS) {
    for (size_t pair = 0; pair < PAIRS; pair++) {
      for (size_t offset = 0; 2 * offset < m->inner_dimension; offset += VECTOR_BYTES) {
        vec even_rows = load_vector(get_b_column(m, column + 2 * pair) + offset);
        vec odd_rows = load_vector(get_b_column(m, column + 2 * pair + 1) + offset);
        exchange_nibbles(&even_rows, &odd_rows);
        build_product_tables(&tables[pair][2 * offset], 2, even_rows);
        build_product_tables(&tables[pair][2 * offset + 1], 2, odd_rows);
      }
    }
    size_t offset = 0;
    for (; offset + VECTOR_BYTES < m->column_bytes; offset += (size_t)TALL_VECTORS * VECTOR_BYTES) {
      multiply_tall_block(m, tables, column, offset, TALL_VECTORS);
    }
    if (offset < m->column_bytes) {
      multiply_tall_block(m, tables, column, offset, 1);
    }
  }
}

/* If A has few rows, the entries of A provide the tables, and a row of B provides the indices. */

enum { ROW_BLOCK_BYTES = sizeof(uint32_t) };

/* Transposes `sums`, one vector per byte, and writes four bytes of each column to `out`. The writes
 * may overlap the next column, so the row blocks must be written in descending order. */
HS_INLINE void write_row_block(uint8_t *out, size_t column_bytes, const vec sums[ROW_BLOCK_BYTES]) {
  const vec even[2] = {vec_zip_low(sums[0], sums[2]), vec_zip_high(sums[0], sums[2])};
  const vec odd[2] = {vec_zip_low(sums[1], sums[3]), vec_zip_high(sums[1], sums[3])};
  uint8_t words[ROW_BLOCK_BYTES * VECTOR_BYTES];
#pragma GCC unroll 2
  for (size_t i = 0; i < 2; i++) {
    vec_store_lanes(words + 2 * i * LANE_BYTES, (size_t)ROW_BLOCK_BYTES * LANE_BYTES,
                    vec_zip_low(even[i], odd[i]));
    vec_store_lanes(words + (2 * i + 1) * LANE_BYTES, (size_t)ROW_BLOCK_BYTES * LANE_BYTES,
                    vec_zip_high(even[i], odd[i]));
  }
#pragma GCC unroll 32
  for (size_t i = 0; i < VECTOR_BYTES; i++, out += column_bytes) {
    hs_store32(out, hs_load32(words + ROW_BLOCK_BYTES * i));
  }
}

[[gnu::noinline]] static void multiply_add_wide_matrix(const hs_gf16_product *product) {
  const hs_gf16_product m = *product;
  const size_t inner_bytes = (m.inner_dimension + 1) / 2;
  table tables[MAX_TABLES + LANE_BYTES];
  for (size_t offset = 0; offset < m.column_bytes * m.inner_dimension; offset += VECTOR_BYTES) {
    build_product_tables(&tables[offset], 1, load_vector(m.a + offset));
  }
  /* Zero tables cancel the padding nibble of B. */
  hs_zero_bytes(tables[m.column_bytes * m.inner_dimension], m.column_bytes * sizeof(table));

  /* Entries of `rows` and `sums` beyond the last column, or beyond `column_bytes`, are
   * discarded. */
  vec rows[LANE_BYTES];
  vec sums[LANE_BYTES];
  hs_zero_bytes((uint8_t *)rows, m.column_count < LANE_BYTES ? sizeof rows : 0);
  for (size_t offset = m.column_bytes; offset % ROW_BLOCK_BYTES != 0; offset++) {
    sums[offset] = (vec){0};
  }
  for (size_t column = 0; column < m.column_count; column += VECTOR_BYTES) {
    const size_t count = hs_min(VECTOR_BYTES, m.column_count - column);
    const uint8_t *b = m.b + column * m.b_stride;
    for (size_t i = 0; i < hs_min(LANE_BYTES, count); i++, b += m.b_stride) {
      rows[i] = vec_load_lanes(b, LANE_BYTES + i < count ? b + LANE_BYTES * m.b_stride : b);
    }
    vec_transpose(rows);
    for (size_t offset = 0; offset < m.column_bytes; offset++) {
      vec sum = {0};
      for (size_t j = 0; j < inner_bytes; j++) {
        sum ^= vec_lookup(tables[2 * j * m.column_bytes + offset], get_low_nibbles(rows[j])) ^
               vec_lookup(tables[(2 * j + 1) * m.column_bytes + offset], get_high_nibbles(rows[j]));
      }
      sums[offset] = sum;
    }
    uint8_t columns[VECTOR_BYTES * LANE_BYTES];
    for (size_t offset = hs_round_up(m.column_bytes, ROW_BLOCK_BYTES); offset != 0;
         offset -= ROW_BLOCK_BYTES) {
      write_row_block(columns + offset - ROW_BLOCK_BYTES, m.column_bytes,
                      sums + offset - ROW_BLOCK_BYTES);
    }
    hs_xor_bytes(m.c + column * m.column_bytes, columns, count * m.column_bytes);
  }
}

static void multiply_add_with_shuffles(const hs_gf16_product *product) {
  const bool is_small_a = product->column_bytes < LANE_BYTES &&
                          product->a_stride == product->column_bytes &&
                          product->c_stride == product->column_bytes &&
                          product->inner_dimension <= (size_t)2 * LANE_BYTES &&
                          product->column_bytes * product->inner_dimension <= MAX_TABLES;
  if (is_small_a) {
    multiply_add_wide_matrix(product);
  } else {
    multiply_add_tall_matrix(product);
  }
}

#endif
