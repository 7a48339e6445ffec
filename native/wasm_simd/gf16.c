/* GF(16) matrix products. A shuffle costs three instructions in V8, so if A is public and B has
 * many columns, the entries of A index tables in memory instead. Each table contains the 16
 * multiples of a row of B. */
#include "kernels/gf16/shuffles.h"
#include "kernels/unrolled.h"

enum {
  /* A strip is the 32 columns in one vector: column i in a low nibble, and column i + 16 in the
   * high nibble. */
  STRIP_COLUMNS = 2 * LANE_BYTES,
  MAX_STRIPS = 5,
  NARROW_STRIPS = 2, /* strip count for a block with few columns */
  BLOCK_COLUMNS = MAX_STRIPS * STRIP_COLUMNS,
  BLOCK_COLUMN_BYTES = 128,
  TABLE_COUNT = 16 /* sized for the L1 data cache */
};

/* A row of a block of B or C. */
typedef vec row[MAX_STRIPS];

/* Loads 32 rows of B into `rows`. Requires: `first_row` is even. */
static void read_rows(row rows[STRIP_COLUMNS], const hs_gf16_product *m, size_t first_row,
                      size_t strip_count) {
  for (size_t strip = 0; strip < strip_count; strip++) {
    vec bytes[STRIP_COLUMNS];
    for (size_t i = 0; i < STRIP_COLUMNS; i++) {
      bytes[i] = load_vector(get_b_column(m, strip * STRIP_COLUMNS + i) + first_row / 2);
    }
    vec_transpose(bytes);
    vec_transpose(bytes + LANE_BYTES);
    for (size_t i = 0; i < LANE_BYTES; i++) {
      exchange_nibbles(&bytes[i], &bytes[LANE_BYTES + i]);
      rows[2 * i][strip] = bytes[i];
      rows[2 * i + 1][strip] = bytes[LANE_BYTES + i];
    }
  }
}

static void compute_row_multiples(row multiples[LANE_BYTES], const row entries,
                                  size_t strip_count) {
  for (size_t strip = 0; strip < strip_count; strip++) {
    row *destination = pointer_barrier(&multiples[0][strip]);
    vec strip_multiples[LANE_BYTES];
    compute_multiples(strip_multiples, entries[strip]);
    UNROLLED(i, LANE_BYTES) { destination[i][0] = strip_multiples[i]; }
  }
}

/* Computes the table byte offset of each entry in 32 rows and `count` columns of `a`. An odd
 * `count` is padded with a zero column. */
static void compute_table_offsets(uint16_t offsets[TABLE_COUNT][STRIP_COLUMNS], const uint8_t *a,
                                  size_t a_stride, size_t count) {
  for (size_t j = 0; j < hs_round_up(count, 2); j++, a += a_stride) {
    const vec bytes = j < count ? load_vector(a) : (vec){0};
    const uint16_t table_offset = j < count ? (uint16_t)(j * LANE_BYTES * sizeof(row)) : 0;
    const vec entries[2] = {vec_zip_low(get_low_nibbles(bytes), get_high_nibbles(bytes)),
                            vec_zip_high(get_low_nibbles(bytes), get_high_nibbles(bytes))};
    unaligned_vec *destination = pointer_barrier(offsets[j]);
    UNROLLED(i, 4) {
      const vec widened =
          i % 2 ? vec_zip_high(entries[i / 2], (vec){0}) : vec_zip_low(entries[i / 2], (vec){0});
      destination[i] = (vec)((vec_u16)widened * (uint16_t)sizeof(row) + table_offset);
    }
  }
}

/* Adds the table entries at `offsets` to `row_count` rows of C, two rows per iteration; further
 * unrolling would cause register spills in V8. */
HS_INLINE void add_multiples(row *rows, size_t row_count, const row *tables,
                             const uint16_t *offsets, size_t count, const size_t strip_count) {
  for (const row *rows_end = rows + row_count; rows != rows_end; rows++, offsets++) {
    vec *destination = pointer_barrier(rows);
    vec sums[MAX_STRIPS];
    UNROLLED(strip, strip_count) { sums[strip] = destination[strip]; }
    const uint16_t *offset = offsets;
    const uint16_t *end = offsets + hs_round_up(count, 2) * STRIP_COLUMNS;
    do {
      offset = pointer_barrier(offset);
      const vec *even = pointer_barrier((const uint8_t *)tables + offset[0]);
      const vec *odd = pointer_barrier((const uint8_t *)tables + offset[STRIP_COLUMNS]);
      UNROLLED(strip, strip_count) { sums[strip] ^= even[strip] ^ odd[strip]; }
      offset += (size_t)2 * STRIP_COLUMNS;
    } while (offset != end);
    destination = pointer_barrier(destination);
    UNROLLED(strip, strip_count) { destination[strip] = sums[strip]; }
  }
}

[[gnu::noinline]] static void add_to_rows(row *rows, size_t row_count, const row *tables,
                                          const uint16_t *offsets, size_t count,
                                          size_t strip_count) {
  if (strip_count == NARROW_STRIPS) {
    add_multiples(rows, row_count, tables, offsets, count, NARROW_STRIPS);
  } else {
    add_multiples(rows, row_count, tables, offsets, count, MAX_STRIPS);
  }
}

/* Adds the 32 `rows` to C, at byte `offset` of each column. */
static void write_rows(const hs_gf16_product *m, size_t offset, row rows[STRIP_COLUMNS]) {
  const vec mask = compute_prefix_mask(m->column_bytes - offset);
  const size_t stride = m->c_stride;
  uint8_t *c = m->c + offset;
  for (size_t column = 0; column < m->column_count; column += STRIP_COLUMNS) {
    vec bytes[STRIP_COLUMNS];
    for (size_t i = 0; i < LANE_BYTES; i++) {
      bytes[i] = rows[2 * i][column / STRIP_COLUMNS];
      bytes[LANE_BYTES + i] = rows[2 * i + 1][column / STRIP_COLUMNS];
      exchange_nibbles(&bytes[i], &bytes[LANE_BYTES + i]);
    }
    vec_transpose(bytes);
    vec_transpose(bytes + LANE_BYTES);
    const size_t count = hs_min(STRIP_COLUMNS, m->column_count - column);
    for (size_t i = 0; i < count; i++, c += stride) {
      *(unaligned_vec *)c ^= bytes[i] & mask;
    }
  }
}

[[gnu::noinline]] static void multiply_add_with_tables(const hs_gf16_product *m) {
  row c_rows[2 * BLOCK_COLUMN_BYTES];
  row b_rows[STRIP_COLUMNS];
  row tables[TABLE_COUNT * LANE_BYTES];
  uint16_t offsets[TABLE_COUNT][STRIP_COLUMNS];
  const size_t strip_count =
      m->column_count <= (size_t)NARROW_STRIPS * STRIP_COLUMNS ? NARROW_STRIPS : MAX_STRIPS;
  hs_zero_bytes((uint8_t *)c_rows, 2 * hs_round_up(m->column_bytes, LANE_BYTES) * sizeof(row));
  for (size_t j = 0; j < m->inner_dimension; j += TABLE_COUNT) {
    const size_t count = hs_min(TABLE_COUNT, m->inner_dimension - j);
    if (j % STRIP_COLUMNS == 0) {
      read_rows(b_rows, m, j, strip_count);
    }
    for (size_t i = 0; i < count; i++) {
      compute_row_multiples(tables + i * LANE_BYTES, b_rows[j % STRIP_COLUMNS + i], strip_count);
    }
    for (size_t offset = 0; offset < m->column_bytes; offset += LANE_BYTES) {
      compute_table_offsets(offsets, m->a + j * m->a_stride + offset, m->a_stride, count);
      add_to_rows(c_rows + 2 * offset, 2 * hs_min(LANE_BYTES, m->column_bytes - offset), tables,
                  offsets[0], count, strip_count);
    }
  }
  for (size_t offset = 0; offset < m->column_bytes; offset += LANE_BYTES) {
    write_rows(m, offset, c_rows + 2 * offset);
  }
}

/* Building tables is amortized only if `product` has at least STRIP_COLUMNS columns. */
void hs_gf16_multiply_add(const hs_gf16_product *product) {
  hs_gf16_product remaining = *product;
  while (remaining.a_is_public && remaining.column_bytes >= LANE_BYTES &&
         remaining.column_count >= STRIP_COLUMNS) {
    hs_gf16_product block = remaining;
    block.column_count = hs_min(remaining.column_count, BLOCK_COLUMNS);
    for (size_t offset = 0; offset < remaining.column_bytes; offset += BLOCK_COLUMN_BYTES) {
      block.a = remaining.a + offset;
      block.c = remaining.c + offset;
      block.column_bytes = hs_min(remaining.column_bytes - offset, BLOCK_COLUMN_BYTES);
      multiply_add_with_tables(&block);
    }
    remaining.column_count -= block.column_count;
    if (remaining.column_count == 0) {
      return;
    }
    remaining.b += block.column_count * remaining.b_stride;
    remaining.c += block.column_count * remaining.c_stride;
  }
  multiply_add_with_shuffles(&remaining);
}
