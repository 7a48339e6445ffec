/* Bitsliced implementation of gf2n_batch.h on the `word` type of the AES kernel. No multiplication
 * instruction is required.
 *
 * A batch is a polynomial of planes: plane i is a word with the coefficient of x^i of every lane.
 * Two batches are multiplied by Karatsuba's method. Multiplication by a public factor has half the
 * cost of that general product, because a sliding window over the factor's bits can index
 * precomputed multiples of the batch. */
#ifndef HEADSIGN_KERNELS_GF2N_BATCH_BITSLICED_H
#define HEADSIGN_KERNELS_GF2N_BATCH_BITSLICED_H

#include "kernels/aes/words.h"
#include "kernels/gf2n_batch/gf2n_batch.h"

enum {
  REGISTER_PLANES = 8,                /* planes accumulated in registers */
  WINDOW_BITS = 4,                    /* bits of a public factor that select a multiple */
  MULTIPLES = 1 << (WINDOW_BITS - 1), /* only odd multiples are stored */
  PADDING_PLANES = REGISTER_PLANES + WINDOW_BITS, /* zero planes before and after each multiple */
  MAX_WINDOWS = 24 * HS_GF2N_MAX_BYTES / WINDOW_BITS
};

/* A window of a public factor, starting at the set bit `position`. */
typedef struct window {
  int32_t position;
  /* Plane i of the product adds the word at this byte offset from multiples[i]. */
  int32_t offset;
} window;

typedef struct bitsliced_workspace {
  /* `out`, `a` and `b` are the operands of the pending products. */
  uint8_t *out[LANES];
  const uint8_t *a[LANES], *b[LANES];
  window windows[MAX_WINDOWS + 1];
  word rows[LANES];
  word planes[]; /* the product, followed by the factors and scratch or by the multiples */
} bitsliced_workspace;

static size_t get_bitsliced_workspace_bytes(const hs_gf2n_field *field) {
  const size_t n = 8 * field->bytes;
  return sizeof(bitsliced_workspace) +
         (4 * n + REGISTER_PLANES + MULTIPLES * (n + PADDING_PLANES) + LANES) * sizeof(word);
}

/* Loads one word of an element from `source`, and reads at most `remaining_bytes` bytes. */
HS_INLINE word load_word(const uint8_t *source, size_t remaining_bytes) {
#ifdef WORD_IS_VECTOR
  return remaining_bytes < sizeof(word) ? (word){hs_load64(source), 0}
                                        : (word) * (const hs_block *)source;
#else
  (void)remaining_bytes;
  return sizeof(word) == 8 ? (word)hs_load64(source) : hs_load32(source);
#endif
}

HS_INLINE void add_word(uint8_t *destination, word value, size_t remaining_bytes) {
  value ^= load_word(destination, remaining_bytes);
#ifdef WORD_IS_VECTOR
  if (remaining_bytes < sizeof(word)) {
    hs_store64(destination, value[0]);
  } else {
    *(hs_block *)destination = (hs_block)value;
  }
#else
  if (sizeof(word) == 8) {
    hs_store64(destination, value);
  } else {
    hs_store32(destination, (uint32_t)value);
  }
#endif
}

[[gnu::noinline]] static void transpose_rows(word *destination, const word *source) {
  transpose_bit_matrix(destination, 1, source, 1);
}

/* Transposes `count` elements into `planes`. Element i is at pointers[i] or, if `pointers` is
 * nullptr, at index i of `array`. The number of planes written is rounded up to a multiple of
 * LANES. */
[[gnu::noinline]] static void bitslice_elements(bitsliced_workspace *workspace, word *planes,
                                                const uint8_t *const *pointers,
                                                const uint8_t *array, size_t bytes, size_t count) {
  for (size_t offset = 0; offset < bytes; offset += sizeof(word)) {
    if (!pointers && bytes == sizeof(word) && count == LANES &&
        (uintptr_t)array % sizeof(word) == 0) {
      transpose_rows(planes, (const word *)array);
      return;
    }
    for (size_t i = 0; i < count; i++) {
      workspace->rows[i] =
          load_word((pointers ? pointers[i] : array + i * bytes) + offset, bytes - offset);
    }
    transpose_rows(planes + 8 * offset, workspace->rows);
  }
}

/* Reduces the product in the first `plane_count` planes of `workspace`, and adds lane i to the
 * element at pointers[i] or, if `pointers` is nullptr, at index i of `array`. */
[[gnu::noinline]] static void reduce_and_add_product(bitsliced_workspace *workspace,
                                                     const hs_gf2n_field *field, size_t plane_count,
                                                     uint8_t *const *pointers, uint8_t *array,
                                                     size_t count) {
  const size_t bytes = field->bytes;
  const size_t taps[3] = {field->taps[0], field->taps[1], field->taps[2]};
  for (word *low = workspace->planes + plane_count - 8 * bytes; low-- != workspace->planes;) {
    const word high = low[8 * bytes];
    low[0] ^= high;
    UNROLLED(k, 3) { low[taps[k]] ^= high; }
  }
  for (size_t offset = 0; offset < bytes; offset += sizeof(word)) {
    transpose_rows(workspace->rows, workspace->planes + 8 * offset);
    for (size_t i = 0; i < count; i++) {
      add_word((pointers ? pointers[i] : array + i * bytes) + offset, workspace->rows[i],
               bytes - offset);
    }
  }
}

HS_INLINE void multiply_schoolbook(word *restrict out, const word *restrict a,
                                   const word *restrict b, size_t n) {
  UNROLLED(k, 2 * n) {
    word sum = {0};
    UNROLLED(i, n) {
      if (i <= k && k - i < n) {
        sum ^= a[i] & b[k - i];
      }
    }
    out[k] = sum;
  }
}

HS_INLINE void add_plane_pair(word *out, const word *a, const word *b) {
  out = pointer_barrier(out);
  a = pointer_barrier(a);
  b = pointer_barrier(b);
  UNROLLED(k, 2) { out[k] = a[k] ^ b[k]; }
}

/* Writes the 2n planes of a b to `out`, using 4n planes of `scratch`. Requires: `n` is 6 or 8 times
 * a power of two. */
// NOLINTNEXTLINE(misc-no-recursion): the depth is at most five, and the frame is small
static void multiply_karatsuba(word *restrict out, const word *a, const word *b, size_t n,
                               word *restrict scratch) {
  if (n == 8) {
    multiply_schoolbook(out, a, b, 8);
    return;
  }
  if (n == 6) {
    multiply_schoolbook(out, a, b, 6);
    return;
  }
  const size_t h = n / 2;
  word *middle = scratch + n;
  for (size_t i = 0; i < h; i += 2) {
    add_plane_pair(scratch + i, a + i, a + h + i);
    add_plane_pair(scratch + h + i, b + i, b + h + i);
  }
  multiply_karatsuba(middle, scratch, scratch + h, h, middle + n);
  multiply_karatsuba(out, a, b, h, middle + n);
  multiply_karatsuba(out + n, a + h, b + h, h, middle + n);
  for (size_t i = 0; i < h; i += 2) {
    word *quarters[4];
    UNROLLED(q, 4) { quarters[q] = pointer_barrier(out + q * h + i); }
    const word *halves[2] = {pointer_barrier(middle + i), pointer_barrier(middle + h + i)};
    UNROLLED(k, 2) {
      const word shared = quarters[1][k] ^ quarters[2][k];
      quarters[1][k] = shared ^ quarters[0][k] ^ halves[0][k];
      quarters[2][k] = shared ^ quarters[3][k] ^ halves[1][k];
    }
  }
}

/* An unbatched product takes about as long as three lanes of a batch, so up to LANES / 3 pending
 * products are computed individually. */
static void flush_pending_products(hs_gf2n_batch *batch) {
  bitsliced_workspace *workspace = batch->workspace;
  const size_t bytes = batch->field.bytes;
  const size_t n = 8 * bytes;
  const size_t count = batch->pending_count;
  batch->pending_count = 0;
  if (count <= LANES / 3) {
    for (size_t i = 0; i < count; i++) {
      hs_gf2n_compute_dot_product(&batch->field, (uint8_t *)workspace->planes, workspace->a[i],
                                  workspace->b[i], 1);
      hs_xor_bytes(workspace->out[i], (const uint8_t *)workspace->planes, bytes);
    }
    return;
  }
  word *a = workspace->planes + 2 * n;
  word *b = a + n;
  bitslice_elements(workspace, a, workspace->a, nullptr, bytes, count);
  bitslice_elements(workspace, b, workspace->b, nullptr, bytes, count);
  multiply_karatsuba(workspace->planes, a, b, n, b + n);
  reduce_and_add_product(workspace, &batch->field, 2 * n, workspace->out, nullptr, count);
}

static void enqueue_products(hs_gf2n_batch *batch, uint8_t *out, const uint8_t *a, const uint8_t *b,
                             size_t b_stride, size_t count) {
  bitsliced_workspace *workspace = batch->workspace;
  const size_t bytes = batch->field.bytes;
  while (count > 0) {
    const size_t end = hs_min(LANES, batch->pending_count + count);
    for (size_t i = batch->pending_count; i < end; i++, out += bytes, a += bytes, b += b_stride) {
      workspace->out[i] = out;
      workspace->a[i] = a;
      workspace->b[i] = b;
    }
    count -= end - batch->pending_count;
    batch->pending_count = end;
    if (end == LANES) {
      flush_pending_products(batch);
    }
  }
}

static void multiply_elements(hs_gf2n_batch *batch, uint8_t *out, const uint8_t *a,
                              const uint8_t *b, size_t count) {
  enqueue_products(batch, out, a, b, batch->field.bytes, count);
}

/* Splits `c` into `windows`, for multiples that are `stride` planes apart. A sentinel with the
 * position INT32_MAX ends the list. */
static void split_into_windows(window *windows, const uint8_t *c, size_t bytes, size_t stride) {
  for (size_t position = 0; position < 8 * bytes;) {
    const size_t offset = position / 8;
    const size_t bits =
        (size_t)(c[offset] | (offset + 1 < bytes ? c[offset + 1] << 8 : 0)) >> position % 8;
    if (bits % 2 == 0) {
      position += (size_t)__builtin_ctz((unsigned)bits | 0x100);
      continue;
    }
    const size_t plane_offset = bits / 2 % MULTIPLES * stride - position;
    *windows++ = (window){(int32_t)position, (int32_t)(plane_offset * sizeof(word))};
    position += WINDOW_BITS;
  }
  windows->position = INT32_MAX;
}

/* Appends to the `n` planes at `multiples` their products with the polynomials 3, 5, ...,
 * 15, `stride` planes apart and padded with zeros. */
HS_INLINE void compute_odd_multiples(word *multiples, size_t n, size_t stride) {
  UNROLLED(i, PADDING_PLANES) {
    multiples[n + i] = multiples[(ptrdiff_t)i - PADDING_PLANES] = (word){0};
  }
  word previous[WINDOW_BITS - 1]; /* previous[k] is the plane k + 1 before `plane` */
  UNROLLED(k, WINDOW_BITS - 1) { previous[k] = (word){0}; }
  for (word *plane = multiples; plane < multiples + stride; plane++) {
    word sums[MULTIPLES];
    sums[0] = *plane;
    UNROLLED(m, MULTIPLES - 1) {
      sums[m + 1] = sums[m & (m + 1)] ^ previous[__builtin_ctz((unsigned)m + 1)];
      plane[(m + 1) * stride] = sums[m + 1];
    }
    UNROLLED(k, WINDOW_BITS - 2) { previous[WINDOW_BITS - 2 - k] = previous[WINDOW_BITS - 3 - k]; }
    previous[0] = sums[0];
  }
}

[[gnu::noinline]] static void add_windows(word *out, size_t plane_count, const word *multiples,
                                          size_t n, const window *first_window) {
  for (int32_t offset = 0; offset < (int32_t)plane_count; offset += REGISTER_PLANES) {
    word sums[REGISTER_PLANES];
    UNROLLED(i, REGISTER_PLANES) { sums[i] = (word){0}; }
    while (first_window->position <= offset - (int32_t)n - (WINDOW_BITS - 1)) {
      first_window++;
    }
    for (const window *w = first_window; w->position < offset + REGISTER_PLANES; w++) {
      const word *planes = pointer_barrier((const uint8_t *)(multiples + offset) + w->offset);
      UNROLLED(i, REGISTER_PLANES) { sums[i] ^= planes[i]; }
    }
    word *output_planes = pointer_barrier(out + offset);
    UNROLLED(i, REGISTER_PLANES) { output_planes[i] = sums[i]; }
  }
}

static void multiply_by_public_wide(hs_gf2n_batch *batch, const hs_gf2n_field *wide_field,
                                    uint8_t *out, const uint8_t *a, const uint8_t *c,
                                    size_t count) {
  bitsliced_workspace *workspace = batch->workspace;
  const size_t bytes = batch->field.bytes;
  const size_t n = 8 * bytes;
  const size_t plane_count = n + 8 * wide_field->bytes;
  word *multiples = workspace->planes + plane_count + PADDING_PLANES;
  split_into_windows(workspace->windows, c, wide_field->bytes, n + PADDING_PLANES);
  for (size_t first_index = 0; first_index < count; first_index += LANES) {
    const size_t lane_count = hs_min(count - first_index, LANES);
    bitslice_elements(workspace, multiples, nullptr, a + first_index * bytes, bytes, lane_count);
    compute_odd_multiples(multiples, n, n + PADDING_PLANES);
    add_windows(workspace->planes, plane_count, multiples, n, workspace->windows);
    reduce_and_add_product(workspace, wide_field, plane_count, nullptr,
                           out + first_index * wide_field->bytes, lane_count);
  }
}

/* A remainder of fewer than LANES / 2 products is enqueued for flush_pending_products(), which
 * treats `c` as a secret factor. */
static void multiply_by_public(hs_gf2n_batch *batch, uint8_t *out, const uint8_t *a,
                               const uint8_t *c, size_t count) {
  const size_t bytes = batch->field.bytes;
  const size_t remainder_count = count % LANES < LANES / 2 ? count % LANES : 0;
  count -= remainder_count;
  if (count != 0) {
    multiply_by_public_wide(batch, &batch->field, out, a, c, count);
  }
  enqueue_products(batch, out + count * bytes, a + count * bytes, c, 0, remainder_count);
}

static const hs_gf2n_batch_impl bitsliced_impl = {multiply_elements, multiply_by_public,
                                                  multiply_by_public_wide, flush_pending_products};

#endif
