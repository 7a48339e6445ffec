/* GF(256) and GF(2^16) with byte shuffles, for every back end that has a vector.h. A secret scalar
 * is expanded into in-register tables, which are indexed by public nibbles. */
#include "kernels/gf256/gf256.h"

#include "kernels/unrolled.h"
#include "kernels/vectors.h"

enum { STEP_VECTORS = HS_GF256_STEP_BYTES / VECTOR_BYTES };

typedef uint8_t unaligned_vec __attribute__((vector_size(VECTOR_BYTES), aligned(1), may_alias));

HS_INLINE vec multiply_by_t(vec a) { return vec_double(a) ^ (vec_get_sign_mask(a) & 0x1B); }

HS_INLINE vec multiply_by_0x20(vec a) {
  for (size_t i = 0; i < 5; i++) {
    a = multiply_by_t(a);
  }
  return a;
}

/* A scalar's products with every low nibble and every high nibble. */
typedef struct tables {
  uint8_t low[16], high[16];
} tables;

HS_INLINE void build_nibble_tables(tables *t, vec scalar) {
  static const uint8_t nibble_values[32] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  vec halves[2] = {{0}, {0}};
  UNROLLED(b, 8) {
    const uint8_t bit = (uint8_t)(1U << b % 4);
    halves[b / 4] ^= scalar & (vec)((*(const unaligned_vec *)nibble_values & bit) != 0);
    scalar = multiply_by_t(scalar);
  }
  *(hs_block *)t->low = *(const hs_block *)&halves[0];
  *(hs_block *)t->high = *(const hs_block *)&halves[1];
}

typedef struct nibbles {
  vec low, high;
} nibbles;

HS_INLINE nibbles split_nibbles(vec a) { return (nibbles){a & 15, (vec)((vec_u16)a >> 4) & 15}; }

HS_INLINE vec multiply_by_tables(const tables *t, nibbles a) {
  return vec_lookup(t->low, a.low) ^ vec_lookup(t->high, a.high);
}

HS_INLINE void add_products_gf256(uint8_t *row, size_t stride, const tables *t, size_t count,
                                  const unaligned_vec *a) {
  nibbles split[STEP_VECTORS];
  UNROLLED(v, STEP_VECTORS) { split[v] = split_nibbles(a[v]); }
  for (const tables *end = t + count; t < end; t++, row += stride) {
    const tables *row_tables = pointer_barrier(t);
    const tables cached_tables = *row_tables;
    unaligned_vec *c = pointer_barrier(row);
    UNROLLED(v, STEP_VECTORS) { c[v] ^= multiply_by_tables(&cached_tables, split[v]); }
  }
}

/* Karatsuba multiplication of two vectors of `a` by each scalar s0 + s1 Y. `t` has three tables per
 * row, for s0, 0x20 s1 and s0 + s1. */
HS_INLINE void add_products_gf65536(uint8_t *row, size_t stride, const tables *t, size_t count,
                                    const unaligned_vec *a) {
  vec a0 = a[0];
  vec a1 = a[1];
  /* The byte interleaving is a permutation of order 5, so four applications invert it. */
  UNROLLED(round, 4) {
    const vec low = vec_zip_low(a0, a1);
    a1 = vec_zip_high(a0, a1);
    a0 = low;
  }
  const nibbles split[3] = {split_nibbles(a0), split_nibbles(a1), split_nibbles(a0 ^ a1)};
  for (const tables *end = t + 3 * count; t < end; t += 3, row += stride) {
    const tables *row_tables = pointer_barrier(t);
    unaligned_vec *c = pointer_barrier(row);
    const vec a0_s0 = multiply_by_tables(&row_tables[0], split[0]);
    const vec c0 = a0_s0 ^ multiply_by_tables(&row_tables[1], split[1]);
    const vec c1 = a0_s0 ^ multiply_by_tables(&row_tables[2], split[2]);
    c[0] ^= vec_zip_low(c0, c1);
    c[1] ^= vec_zip_high(c0, c1);
  }
}

void hs_gf256_add_outer_product(size_t element_bytes, const hs_strided_output *rows,
                                const hs_strided_input *scalars, size_t count, const uint8_t *a) {
  tables all_tables[3 * HS_GF256_MAX_ROWS];
  tables *next = all_tables;
  for (size_t i = 0; i < count; i++) {
    const uint8_t *scalar = scalars->bytes + i * scalars->stride;
    vec factors[3] = {(vec){0} + scalar[0]};
    if (element_bytes == 2) {
      const vec s1 = (vec){0} + scalar[1];
      factors[1] = multiply_by_0x20(s1);
      factors[2] = factors[0] ^ s1;
    }
    for (size_t k = 0; k < 2 * element_bytes - 1; k++) {
      build_nibble_tables(next++, factors[k]);
    }
  }

  const hs_strided_output c = *rows;
  uint8_t padded[HS_GF256_STEP_BYTES] = {0};
  for (size_t offset = 0; offset < c.length; offset += HS_GF256_STEP_BYTES) {
    const unaligned_vec *a_chunk = (const unaligned_vec *)(a + offset);
    if (c.length - offset < HS_GF256_STEP_BYTES) {
      hs_copy_bytes(padded, a + offset, c.length - offset);
      a_chunk = (const unaligned_vec *)padded;
    }
    if (element_bytes == 1) {
      add_products_gf256(c.bytes + offset, c.stride, all_tables, count, a_chunk);
      continue;
    }
    for (size_t v = 0; v < STEP_VECTORS; v += 2) {
      add_products_gf65536(c.bytes + offset + v * VECTOR_BYTES, c.stride, all_tables, count,
                           a_chunk + v);
    }
  }
}

/* Y (a0 + a1 Y) = 0x20 a1 + (a0 + a1) Y. */
HS_INLINE vec multiply_by_Y(vec a) {
  const vec_u16 pairs = (vec_u16)a;
  return multiply_by_0x20((vec)(pairs >> 8)) | (vec)((pairs ^ pairs << 8) & 0xFF00);
}

/* One all-ones or all-zeros word for each bit of a scalar, most significant bit first. A broadcast
 * load extends a word to a vector at no extra cost. */
typedef union bit_masks {
  hs_block halves[2];
  uint32_t words[8];
} bit_masks;

typedef uint32_t vec_u32 __attribute__((vector_size(VECTOR_BYTES)));

HS_INLINE vec combine_by_masks(const uint8_t *vectors, size_t stride, const bit_masks *m,
                               size_t count) {
  vec bit_sums[8];
  UNROLLED(b, 8) { bit_sums[b] = (vec){0}; }
  for (const bit_masks *end = m + count; m < end; m++, vectors += stride) {
    const vec a = *(const unaligned_vec *)vectors;
    const uint32_t *words = pointer_barrier(m->words);
    UNROLLED(b, 8) { bit_sums[b] ^= a & (vec)((vec_u32){0} + words[b]); }
  }
  vec total = bit_sums[0];
  UNROLLED(b, 7) { total = multiply_by_t(total) ^ bit_sums[b + 1]; }
  return total;
}

/* Both factors are secret, and each scalar multiplies too few vectors to amortize tables. This
 * function therefore accumulates one masked sum for each scalar bit, and combines the sums by
 * Horner's rule. */
void hs_gf256_add_linear_combination(size_t element_bytes, uint8_t *sum,
                                     const hs_strided_input *vectors, const uint8_t *scalars,
                                     size_t count) {
  enum { CHUNK_SCALARS = 64 };
  const hs_strided_input in = *vectors;
  bit_masks chunk_masks[CHUNK_SCALARS];
  for (size_t first_index = 0; first_index < count; first_index += CHUNK_SCALARS) {
    const size_t chunk_count = hs_min(CHUNK_SCALARS, count - first_index);
    for (size_t byte_index = 0; byte_index < element_bytes; byte_index++) {
      for (size_t i = 0; i < chunk_count; i++) {
        const hs_block scalar =
            (hs_block){0} + scalars[(first_index + i) * element_bytes + byte_index];
        const hs_block bits[2] = {{128, 64, 32, 16}, {8, 4, 2, 1}};
        UNROLLED(h, 2) { chunk_masks[i].halves[h] = (hs_block)((scalar & bits[h]) == bits[h]); }
      }
      for (size_t offset = 0; offset < in.length; offset += VECTOR_BYTES) {
        vec total = combine_by_masks(in.bytes + first_index * in.stride + offset, in.stride,
                                     chunk_masks, chunk_count);
        if (byte_index == 1) {
          total = multiply_by_Y(total);
        }
        hs_xor_bytes(sum + offset, (const uint8_t *)&total,
                     hs_min(VECTOR_BYTES, in.length - offset));
      }
    }
  }
}
