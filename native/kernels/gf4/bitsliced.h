/* Bitsliced, low-memory implementation of gf4.h, for any register width.
 *
 * For each group of four variables, a table contains the 16 subset sums of their values, and is
 * indexed by four coefficient bits. The tables are secret but the coefficients are public, so no
 * address depends on a secret.
 *
 * With L the triangular matrix of an equation, F(z) = z . Lz + linear . z and
 * G(u, z) = u . (Lz + L^T z).
 *
 * Besides the definitions for bitslicing.h, a back end's gf4_element.h defines the names below.
 * AVX2 uses avx2/gf4_element.h, and the default is ref/gf4_element.h.
 *     ROWS                                   rows of a block summed per pass; a divisor of 8
 *     add_elements(a, b), multiply_by_w(a)
 *     get_element_address(base, offset)      `base` advanced by `offset` bytes
 *     compute_dot_product(result, a, b, n)   *result = the sum of the n products a[i] b[i] */
#ifndef HEADSIGN_KERNELS_GF4_BITSLICED_H
#define HEADSIGN_KERNELS_GF4_BITSLICED_H

#include "kernels/gf4/bitslicing.h"
#include "kernels/gf4/gf4.h"

enum { TABLE_ENTRIES = 16 };

/* The partition of the scratch buffer. Point 0 is z and output 0 is F(z); the polar forms
 * follow. */
typedef struct scratch_layout {
  element *tables;   /* n / 4 tables */
  element *products; /* the n elements of Lz, and later of Lz + L^T z */
  element *points;   /* each padded to a multiple of TILE_SIZE */
  element *outputs;  /* TILE_SIZE equations for each point */
  size_t n, padded_n;
} scratch_layout;

size_t hs_gf4_get_scratch_bytes(size_t n, size_t polar_count) {
  const size_t element_count =
      n / 4 * TABLE_ENTRIES + n + (1 + polar_count) * (hs_round_up(n, TILE_SIZE) + TILE_SIZE);
  return CACHE_LINE_BYTES - 1 + element_count * sizeof(element);
}

static scratch_layout partition_scratch(const hs_gf4_batch *batch) {
  scratch_layout layout = {.n = batch->F->n, .padded_n = hs_round_up(batch->F->n, TILE_SIZE)};
  layout.tables = (element *)(batch->scratch + -(uintptr_t)batch->scratch % CACHE_LINE_BYTES);
  layout.products = layout.tables + layout.n / 4 * TABLE_ENTRIES;
  layout.points = layout.products + layout.n;
  layout.outputs = layout.points + (1 + batch->polar_count) * layout.padded_n;
  return layout;
}

static void build_subset_sum_tables(element *table, const element *z, size_t n) {
  for (; n != 0; n -= 4, table += TABLE_ENTRIES) {
    table[0] = (element){0};
    for (size_t size = 1; size < TABLE_ENTRIES; size *= 2, z++) {
      for (size_t i = 0; i < size; i++) {
        table[size + i] = add_elements(table[i], *z);
      }
    }
  }
}

/* Returns the sum of the variables selected by the eight `bits`. The indices are scaled to byte
 * offsets before they are masked, which saves a shift. */
HS_INLINE element lookup_sum(const element *tables, size_t bits) {
  const size_t mask = (TABLE_ENTRIES - 1) * sizeof(element);
  const size_t scaled = bits * sizeof(element);
  return add_elements(*get_element_address(tables, scaled & mask),
                      get_element_address(tables, scaled / TABLE_ENTRIES & mask)[TABLE_ENTRIES]);
}

/* Adds to `sums` the product of z with ROWS rows of one bit plane of `block_count` consecutive
 * blocks. */
HS_INLINE void add_plane(element sums[ROWS], const element *tables, const uint8_t *rows,
                         size_t block_count) {
  for (; block_count != 0;
       block_count--, rows += HS_QUADRATIC_BLOCK_BYTES, tables += 2 * TABLE_ENTRIES) {
#pragma GCC unroll 8
    for (unsigned r = 0; r < ROWS; r++) {
      sums[r] = add_elements(sums[r], lookup_sum(tables, rows[r]));
    }
  }
}

/* Adds to `products` the product of z with all eight rows of `block_count` consecutive blocks, by
 * Horner's rule in w. */
[[gnu::noinline]] static void add_block_row(element products[8], const element *tables,
                                            const uint8_t *blocks, size_t block_count) {
  for (size_t first_row = 0; first_row < 8; first_row += ROWS) {
    element sums[ROWS];
#pragma GCC unroll 8
    for (size_t r = 0; r < ROWS; r++) {
      sums[r] = (element){0};
    }
    add_plane(sums, tables, blocks + HS_QUADRATIC_PLANE_BYTES + first_row, block_count);
#pragma GCC unroll 8
    for (size_t r = 0; r < ROWS; r++) {
      sums[r] = add_elements(multiply_by_w(sums[r]), products[first_row + r]);
    }
    add_plane(sums, tables, blocks + first_row, block_count);
#pragma GCC unroll 8
    for (size_t r = 0; r < ROWS; r++) {
      products[first_row + r] = sums[r];
    }
  }
}

static void add_linear_part(element *output, const scratch_layout *layout,
                            const uint8_t *coefficients) {
  const size_t plane_bytes = layout->n / 8;
  element sum = *output;
  for (size_t i = 0; i < plane_bytes; i++) {
    const element *tables = layout->tables + i * 2 * TABLE_ENTRIES;
    sum = add_elements(sum, lookup_sum(tables, coefficients[i]));
    sum = add_elements(sum, multiply_by_w(lookup_sum(tables, coefficients[plane_bytes + i])));
  }
  *output = sum;
}

static void multiply_by_triangle(const scratch_layout *layout, const uint8_t *equation) {
  hs_zero_bytes((uint8_t *)layout->products, layout->n * sizeof(element));
  for (size_t row = 0; row < layout->n / 8; row++) {
    add_block_row(layout->products + 8 * row, layout->tables,
                  equation + hs_quadratic_get_block_offset(row, 0), row + 1);
  }
}

static void add_transposed_triangle(const scratch_layout *layout, const uint8_t *equation) {
  hs_gf4_planes blocks[HS_QUADRATIC_MAX_N / 8];
  const size_t block_count = layout->n / 8;
  for (size_t column = 0; column < block_count; column++) {
    const hs_gf4_planes *block =
        (const hs_gf4_planes *)(equation + hs_quadratic_get_block_offset(column, column));
    for (size_t row = column; row < block_count; row++, block += row) {
      blocks[row] = hs_gf4_transpose_block(*block);
    }
    add_block_row(layout->products + 8 * column, layout->tables + column * 2 * TABLE_ENTRIES,
                  (const uint8_t *)&blocks[column], block_count - column);
  }
}

static void evaluate_equation(const scratch_layout *layout, const uint8_t *equation,
                              element *output, size_t polar_count) {
  const size_t n = layout->n;
  multiply_by_triangle(layout, equation);
  compute_dot_product(output, layout->points, layout->products, n);
  add_linear_part(output, layout, equation + hs_quadratic_get_linear_offset(n));
  if (polar_count != 0) {
    add_transposed_triangle(layout, equation);
  }
  for (size_t i = 1; i <= polar_count; i++) {
    compute_dot_product(output + i * TILE_SIZE, layout->points + i * layout->padded_n,
                        layout->products, n);
  }
}

static void evaluate_items(const hs_gf4_batch *batch, const scratch_layout *layout,
                           size_t first_item, size_t item_count) {
  const hs_quadratic_map *F = batch->F;
  for (size_t i = 0; i <= batch->polar_count; i++) {
    const hs_gf4_vectors *in = i == 0 ? &batch->z : &batch->polars[i - 1].u;
    bitslice_vectors(layout->points + i * layout->padded_n, layout->n,
                     in->bytes + first_item * in->stride, in->stride, item_count);
  }
  build_subset_sum_tables(layout->tables, layout->points, layout->n);

  const uint8_t *equation = F->bytes;
  for (size_t equation_offset = 0; equation_offset < F->equation_count;
       equation_offset += TILE_SIZE) {
    const size_t equation_count = hs_min(TILE_SIZE, F->equation_count - equation_offset);
    for (size_t k = 0; k < equation_count;
         k++, equation += hs_quadratic_get_equation_bytes(layout->n)) {
      evaluate_equation(layout, equation, layout->outputs + k, batch->polar_count);
    }
    for (size_t i = 0; i <= batch->polar_count; i++) {
      const hs_gf4_vectors *out = i == 0 ? &batch->image : &batch->polars[i - 1].sum;
      unbitslice_and_add(out->bytes + first_item * out->stride +
                             (F->first_equation + equation_offset) / 8,
                         out->stride, item_count, layout->n / 8, equation_count / 8,
                         layout->outputs + i * TILE_SIZE);
    }
  }
}

void hs_gf4_evaluate_batch(const hs_gf4_batch *batch) {
  const scratch_layout layout = partition_scratch(batch);
  /* A partial tile is transposed in full, so its unused rows must be initialized. */
  hs_zero_bytes((uint8_t *)layout.outputs, (1 + batch->polar_count) * TILE_SIZE * sizeof(element));
  for (size_t first_item = 0; first_item < batch->count; first_item += ITEMS_PER_WORD) {
    evaluate_items(batch, &layout, first_item, hs_min(ITEMS_PER_WORD, batch->count - first_item));
  }
}

#endif
