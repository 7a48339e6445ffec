/* The method of kernels/gf4/bitsliced.h with larger tables and fewer lookups, because a WebAssembly
 * engine emits three instructions for each index computation.
 *
 * A table contains the 256 subset sums of eight variables, for up to three slices of 64 items. Two
 * such tables fit in the L1 cache, so each pair is used for a whole tile of equations before the
 * next pair is built. The tables are secret, and the coefficients that index them are public.
 *
 * With L the triangular matrix of an equation, F(z) = z . Lz + linear . z and
 * G(u, z) = u . (Lz + L^T z). */
#include "kernels/gf4/gf4.h"

#include "kernels/gf4/bitslicing.h"
#include "kernels/unrolled.h"

enum { MAX_SLICES = 3, TABLE_ENTRIES = 256, TABLE_COUNT = 2, PARALLEL_DOTS = 4 };

/* The partition of the scratch buffer for `slice_count` slices. Point 0 is z and output 0 is F(z);
 * the polar forms follow. */
typedef struct scratch_layout {
  element *tables;   /* indexed by table, entry and slice */
  element *products; /* Lz, later Lz + L^T z; indexed by equation, row and slice */
  element *points;   /* indexed by slice, point and variable; padded to whole tiles */
  element *outputs;  /* indexed by slice, point and equation */
  size_t n, padded_n, point_count, slice_count;
} scratch_layout;

size_t hs_gf4_get_scratch_bytes(size_t n, size_t polar_count) {
  const size_t element_count = (size_t)TABLE_COUNT * TABLE_ENTRIES + TILE_SIZE * n +
                               (1 + polar_count) * (hs_round_up(n, TILE_SIZE) + TILE_SIZE);
  return CACHE_LINE_BYTES - 1 + MAX_SLICES * element_count * sizeof(element);
}

static scratch_layout partition_scratch(const hs_gf4_batch *batch, size_t slice_count) {
  const size_t n = batch->F->n;
  scratch_layout layout = {.n = n,
                           .padded_n = hs_round_up(n, TILE_SIZE),
                           .point_count = 1 + batch->polar_count,
                           .slice_count = slice_count};
  layout.tables = (element *)(batch->scratch + -(uintptr_t)batch->scratch % CACHE_LINE_BYTES);
  layout.points = layout.tables + slice_count * TABLE_COUNT * TABLE_ENTRIES;
  layout.outputs = layout.points + slice_count * layout.point_count * layout.padded_n;
  layout.products = layout.outputs + slice_count * layout.point_count * TILE_SIZE;
  return layout;
}

HS_INLINE element *get_point(const scratch_layout *layout, size_t slice_index, size_t i) {
  return layout->points + (slice_index * layout->point_count + i) * layout->padded_n;
}

HS_INLINE element *get_outputs(const scratch_layout *layout, size_t slice_index, size_t i) {
  return layout->outputs + (slice_index * layout->point_count + i) * TILE_SIZE;
}

/* Builds `table` for the eight variables of block column `column`. If `column` is n / 8, the
 * variables are the padding of point z. */
static void build_subset_sum_table(const scratch_layout *layout, element *table, size_t column) {
  const size_t slice_count = layout->slice_count;
  for (size_t slice_index = 0; slice_index < slice_count; slice_index++, table++) {
    const element *z = get_point(layout, slice_index, 0) + 8 * column;
    table[0] = (element){0};
    table[slice_count] = z[0];
    for (size_t bit = 1; bit < 8; bit++) {
      const element variable = z[bit];
      const size_t half = slice_count << bit;
      for (element *entry = table; entry != table + half; entry += 2 * slice_count) {
        entry[half] = entry[0] ^ variable;
        entry[half + slice_count] = entry[slice_count] ^ variable;
      }
    }
  }
}

/* Adds to `products` the product of z with the adjacent blocks `left` and `right`, by Horner's rule
 * in w. */
HS_INLINE void add_blocks(element *products, const element *tables, const uint8_t *left,
                          const uint8_t *right, const size_t slice_count) {
  UNROLLED(row, 8) {
    element sums[MAX_SLICES];
    UNROLLED(step, 2) {
      const size_t offset = (1 - step) * HS_QUADRATIC_PLANE_BYTES + row;
      const element *a = pointer_barrier(tables + left[offset] * slice_count);
      const element *b = pointer_barrier(tables + right[offset] * slice_count);
      UNROLLED(slice_index, slice_count) {
        const element sum = a[slice_index] ^ b[TABLE_ENTRIES * slice_count + slice_index];
        if (step == 0) {
          sums[slice_index] = multiply_by_w(sum);
        } else {
          products[row * slice_count + slice_index] ^= sums[slice_index] ^ sum;
        }
      }
    }
  }
}

#define DEFINE_ADD_BLOCKS(slice_count)                                                             \
  [[gnu::noinline]] static void add_blocks_##slice_count(                                          \
      element *products, const element *tables, const uint8_t *left, const uint8_t *right) {       \
    add_blocks(products, tables, left, right, slice_count);                                        \
  }
DEFINE_ADD_BLOCKS(1)
DEFINE_ADD_BLOCKS(2)
DEFINE_ADD_BLOCKS(3)

HS_INLINE void dispatch_add_blocks(element *products, const element *tables, const void *left,
                                   const void *right, size_t slice_count) {
  if (slice_count == 3) {
    add_blocks_3(products, tables, left, right);
  } else if (slice_count == 2) {
    add_blocks_2(products, tables, left, right);
  } else {
    add_blocks_1(products, tables, left, right);
  }
}

static const hs_gf4_planes zero_block = {0};

/* Adds the contribution of block columns `column` and `column` + 1 to Lz in `products`. */
static void add_columns(const scratch_layout *layout, element *products, const uint8_t *equation,
                        size_t column) {
  const size_t slice_count = layout->slice_count;
  const size_t block_count = layout->n / 8;
  const element *tables = layout->tables;
  const hs_gf4_planes *left =
      (const hs_gf4_planes *)(equation + hs_quadratic_get_block_offset(column, column));
  for (size_t row = column; row < block_count; row++, left += row) {
    dispatch_add_blocks(products + 8 * row * slice_count, tables, left,
                        row == column ? &zero_block : left + 1, slice_count);
  }
}

/* Adds the contribution of block columns `column` and `column` + 1 of L^T, which are rows of L, to
 * `products`. */
static void add_transposed_columns(const scratch_layout *layout, element *products,
                                   const uint8_t *equation, size_t column) {
  const size_t slice_count = layout->slice_count;
  const size_t row_count = hs_min(column + TABLE_COUNT, layout->n / 8);
  const hs_gf4_planes *block =
      (const hs_gf4_planes *)(equation + hs_quadratic_get_block_offset(column, 0));
  hs_gf4_planes blocks[TABLE_COUNT][HS_QUADRATIC_MAX_N / 8];
  for (size_t row = 0; row < row_count; row++) {
    blocks[0][row] = hs_gf4_transpose_block(row <= column ? block[row] : zero_block);
    blocks[1][row] =
        hs_gf4_transpose_block(row_count > column + 1 ? block[column + 1 + row] : zero_block);
  }
  for (size_t row = 0; row < row_count; row++) {
    dispatch_add_blocks(products + 8 * row * slice_count, layout->tables, &blocks[0][row],
                        &blocks[1][row], slice_count);
  }
}

/* Adds the contribution of block columns `column` and `column` + 1 to linear . z in equation
 * `k`. */
static void add_linear_part(const scratch_layout *layout, size_t k, const uint8_t *coefficients,
                            size_t column) {
  const size_t slice_count = layout->slice_count;
  const size_t plane_bytes = layout->n / 8;
  const element *table = layout->tables;
  for (size_t i = column; i < hs_min(column + TABLE_COUNT, plane_bytes);
       i++, table += TABLE_ENTRIES * slice_count) {
    const element *low = table + coefficients[i] * slice_count;
    const element *high = table + coefficients[plane_bytes + i] * slice_count;
    for (size_t slice_index = 0; slice_index < slice_count; slice_index++) {
      get_outputs(layout, slice_index, 0)[k] ^= low[slice_index] ^ multiply_by_w(high[slice_index]);
    }
  }
}

static void multiply_by_triangles(const scratch_layout *layout, const uint8_t *equations,
                                  size_t count, bool is_transposed) {
  for (size_t column = 0; column < layout->n / 8; column += TABLE_COUNT) {
    build_subset_sum_table(layout, layout->tables, column);
    build_subset_sum_table(layout, layout->tables + TABLE_ENTRIES * layout->slice_count,
                           column + 1);
    for (size_t k = 0; k < count; k++) {
      const uint8_t *equation = equations + k * hs_quadratic_get_equation_bytes(layout->n);
      element *products = layout->products + k * layout->n * layout->slice_count;
      if (is_transposed) {
        add_transposed_columns(layout, products, equation, column);
      } else {
        add_columns(layout, products, equation, column);
        add_linear_part(layout, k, equation + hs_quadratic_get_linear_offset(layout->n), column);
      }
    }
  }
}

/* Adds a . b to `outputs` for `count` consecutive points `a`. The products with `b` and with its
 * swapped words are accumulated separately, and combined once at the end. */
HS_INLINE void add_dot_products(const scratch_layout *layout, element *outputs, const element *a,
                                const element *b, const size_t count) {
  const size_t slice_count = layout->slice_count;
  const size_t padded_n = layout->padded_n;
  element aligned_sums[PARALLEL_DOTS] = {{0}};
  element swapped_sums[PARALLEL_DOTS] = {{0}};
  for (const element *end = a + layout->n; a != end; a += 2, b += 2 * slice_count) {
    const element factors[2] = {b[0], b[slice_count]};
    UNROLLED(i, count) {
      const element *point = pointer_barrier(a + i * padded_n);
      UNROLLED(j, 2) {
        aligned_sums[i] ^= point[j] & factors[j];
        swapped_sums[i] ^= point[j] & swap_words(factors[j]);
      }
    }
  }
  UNROLLED(i, count) {
    const element combined = __builtin_shufflevector(aligned_sums[i], swapped_sums[i], 0, 1, 4, 5) ^
                             __builtin_shufflevector(aligned_sums[i], swapped_sums[i], 2, 3, 6, 7);
    outputs[i * TILE_SIZE] ^= combined ^ mask_high_word(aligned_sums[i]);
  }
}

/* Adds the dot products of each equation's `products` with the points in [first_point,
 * end_point). */
[[gnu::noinline]] static void add_equation_dot_products(const scratch_layout *layout,
                                                        size_t equation_count, size_t first_point,
                                                        size_t end_point) {
  for (size_t k = 0; k < equation_count; k++) {
    for (size_t slice_index = 0; slice_index < layout->slice_count; slice_index++) {
      const element *products =
          layout->products + k * layout->n * layout->slice_count + slice_index;
      size_t i = first_point;
      for (; i + PARALLEL_DOTS <= end_point; i += PARALLEL_DOTS) {
        add_dot_products(layout, get_outputs(layout, slice_index, i) + k,
                         get_point(layout, slice_index, i), products, PARALLEL_DOTS);
      }
      for (; i < end_point; i++) {
        add_dot_products(layout, get_outputs(layout, slice_index, i) + k,
                         get_point(layout, slice_index, i), products, 1);
      }
    }
  }
}

static void evaluate_tile(const scratch_layout *layout, const uint8_t *equations, size_t count) {
  /* Also clears `products`, which follows `outputs`. */
  hs_zero_bytes((uint8_t *)layout->outputs,
                layout->slice_count * (layout->point_count * TILE_SIZE + count * layout->n) *
                    sizeof(element));
  multiply_by_triangles(layout, equations, count, false);
  add_equation_dot_products(layout, count, 0, 1);
  if (layout->point_count > 1) {
    multiply_by_triangles(layout, equations, count, true);
    add_equation_dot_products(layout, count, 1, layout->point_count);
  }
}

static void evaluate_items(const hs_gf4_batch *batch, const scratch_layout *layout,
                           size_t first_item) {
  const hs_quadratic_map *F = batch->F;
  for (size_t slice_index = 0, item = first_item; slice_index < layout->slice_count;
       slice_index++, item += ITEMS_PER_WORD) {
    for (size_t i = 0; i < layout->point_count; i++) {
      const hs_gf4_vectors *in = i == 0 ? &batch->z : &batch->polars[i - 1].u;
      bitslice_vectors(get_point(layout, slice_index, i), layout->n, in->bytes + item * in->stride,
                       in->stride, hs_min(ITEMS_PER_WORD, batch->count - item));
    }
  }
  for (size_t equation_offset = 0; equation_offset < F->equation_count;
       equation_offset += TILE_SIZE) {
    const size_t equation_count = hs_min(TILE_SIZE, F->equation_count - equation_offset);
    evaluate_tile(layout, F->bytes + equation_offset * hs_quadratic_get_equation_bytes(layout->n),
                  equation_count);
    for (size_t slice_index = 0, item = first_item; slice_index < layout->slice_count;
         slice_index++, item += ITEMS_PER_WORD) {
      for (size_t i = 0; i < layout->point_count; i++) {
        const hs_gf4_vectors *out = i == 0 ? &batch->image : &batch->polars[i - 1].sum;
        unbitslice_and_add(out->bytes + item * out->stride +
                               (F->first_equation + equation_offset) / 8,
                           out->stride, hs_min(ITEMS_PER_WORD, batch->count - item), layout->n / 8,
                           equation_count / 8, get_outputs(layout, slice_index, i));
      }
    }
  }
}

void hs_gf4_evaluate_batch(const hs_gf4_batch *batch) {
  for (size_t first_item = 0; first_item < batch->count;) {
    /* Four slices are faster as 2 + 2 than as 3 + 1. */
    const size_t remaining_slices =
        (batch->count - first_item + ITEMS_PER_WORD - 1) / ITEMS_PER_WORD;
    const scratch_layout layout = partition_scratch(
        batch, remaining_slices == MAX_SLICES + 1 ? 2 : hs_min(remaining_slices, MAX_SLICES));
    evaluate_items(batch, &layout, first_item);
    first_item += layout.slice_count * ITEMS_PER_WORD;
  }
}
