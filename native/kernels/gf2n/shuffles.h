/* Multiplication by public weights with byte shuffles, for CPUs without carry-less multiplication.
 *
 * With the modulus f = x^n + g, let V = floor(w x^2n / f) for a weight w. Then for any element a,
 *
 *     Y = floor(a V / x^n) mod x^n          w a mod f = Y + floor(Y g / x^n)
 *
 * So w a is the middle product of a and V, with a correction to its lowest bits, and requires no
 * modular reduction. The map from the reversed bytes of a to the bytes of Y is a Hankel matrix,
 * whose entry (i, j) is a linear map h_(i+j) on bytes. A Hankel product requires three products of
 * half the size, recursively down to single bytes:
 *
 *     y_0 = (h_0 + h_1) a_0 + h_1 (a_0 + a_1)          y_1 = (h_1 + h_2) a_1 + h_1 (a_0 + a_1)
 *
 * The subproducts have the indices 0, 1 and, for the shared subproduct, 2. The last two levels of
 * the recursion form a leaf, which is computed in registers. The base-3 digits of a leaf's index
 * are its subproduct indices on the levels above.
 *
 * For a back end with 16-byte vectors, this template defines add_dot_products_with_shuffles(), with
 * the contract of gf2n.h. */
#ifndef HEADSIGN_KERNELS_GF2N_SHUFFLES_H
#define HEADSIGN_KERNELS_GF2N_SHUFFLES_H

#include "kernels/gf2/planes.h"
#include "kernels/gf2n/narrow.h"

/* The capacity of the stack array of leaf sums. */
#ifdef __wasm__
enum { MAX_SUMS = 216 };
#else
enum { MAX_SUMS = 108 };
#endif

enum {
  MAX_PADDED_BYTES =
      HS_WIDE_FIELDS ? HS_GF2N_MAX_BYTES : 8, /* element size, padded to a power of two */
  MAX_LEAVES = HS_WIDE_FIELDS ? 27 : 3,
  DIRECT_MAPS = 8 /* maps computed directly (of nine per leaf); two leaves fill a vector */
};

/* If leaf i has a base-3 digit 2, it is the shared subproduct of the leaves i - d and i - 2d, where
 * d = leaf_distances[i]. Otherwise d is 0. */
static const uint8_t leaf_distances[27] = {0, 0, 1, 0, 0, 1, 3, 3, 1, 0, 0, 1, 0, 0,
                                           1, 3, 3, 1, 9, 9, 1, 9, 9, 1, 3, 3, 1};

typedef struct quad {
  vec planes[QUAD];
} quad;

/* The nine byte maps of each leaf of one weight. `last` is the sum of three of the `direct`
 * maps. */
typedef struct weight_tables {
  byte_tables direct[MAX_LEAVES + 1][DIRECT_MAPS], last[MAX_LEAVES];
} weight_tables;

/* Returns floor(a g / x^n), where `top` is the top 32 bits of a. */
HS_INLINE uint64_t get_overflow(const hs_gf2n_field *field, uint64_t top) {
  return hs_gf2n_reduce_high_word(field, top) >> 32;
}

/* Writes the 2n bits of V for `weight`. The high half of V times g is the remainder from which the
 * low half is computed. */
HS_INLINE void compute_quotient(const hs_gf2n_field *field, uint8_t *V, const uint8_t *weight) {
  const hs_gf2n_field f = *field;
  const size_t bytes = f.bytes;
  uint64_t correction = get_overflow(&f, hs_load32(weight + bytes - 4));
  if (is_narrow(bytes)) {
    const uint64_t high = load_narrow_element(weight, bytes) ^ correction;
    const uint64_t low = hs_gf2n_reduce_high_word(&f, high);
    // NOLINTNEXTLINE(clang-analyzer-core.BitwiseShift): gf2n.h requires n > 8
    hs_store64(V, low ^ get_overflow(&f, (uint32_t)(low >> (8 * bytes - 32))));
    hs_store64(V + bytes, high);
    return;
  }
  uint64_t carry = 0;
  uint64_t low = 0;
  for (size_t offset = 0; offset < bytes; offset += 8, correction = 0) {
    const uint64_t high = hs_load64(weight + offset) ^ correction;
    low = hs_gf2n_reduce_high_word(&f, high) ^ carry;
    carry = get_overflow(&f, high >> 32);
    hs_store64(V + offset, low);
    hs_store64(V + bytes + offset, high);
  }
  hs_store64(V, hs_load64(V) ^ get_overflow(&f, low >> 32));
}

/* Bytes d and d + 1 of a matrix determine its map h_d, so a leaf fits in one word. split_matrix_8()
 * and split_matrix_16() write the `leaves` of a matrix of size 8 and 16. */
HS_INLINE void split_matrix_8(uint64_t leaves[3], uint64_t first, uint64_t second) {
  const uint64_t shared = first >> 32 | second << 32;
  leaves[0] = first ^ shared;
  leaves[1] = second ^ shared;
  leaves[2] = shared;
}

[[gnu::noinline]] static void split_matrix_16(uint64_t leaves[9], const uint64_t h[4]) {
  const uint64_t words[4] = {h[0], h[1], h[2], h[3]};
  split_matrix_8(leaves, words[0] ^ words[1], words[1] ^ words[2]);
  split_matrix_8(leaves + 3, words[1] ^ words[2], words[2] ^ words[3]);
  split_matrix_8(leaves + 6, words[1], words[2]);
}

/* Writes the `leaves` of the matrix `h` of size `padded_bytes`, and returns the leaf count. */
HS_INLINE size_t split_matrix(uint64_t *leaves, const uint64_t *h, size_t padded_bytes) {
  if (padded_bytes == QUAD) {
    leaves[0] = h[0];
    return 1;
  }
  if (!HS_WIDE_FIELDS || padded_bytes == 8) {
    split_matrix_8(leaves, h[0], h[1]);
    return 3;
  }
  if (padded_bytes == 16) {
    split_matrix_16(leaves, h);
    return 9;
  }
  uint64_t sums[6];
  UNROLLED(i, 6) { sums[i] = h[i] ^ h[2 + i]; }
  split_matrix_16(leaves, sums);
  split_matrix_16(leaves + 9, sums + 2);
  split_matrix_16(leaves + 18, h + 2);
  return 27;
}

typedef uint64_t leaf_pair __attribute__((vector_size(LANE_BYTES)));

/* From the bytes h_0 .. h_6 of each leaf in `h`, computes the four sums h_j + ... + h_(j+3),
 * followed by h_2 + h_3, h_3 + h_4, h_1 + h_3 and h_3. The ninth map, h_3 + h_5, is the sum of maps
 * 2, 4 and 5. */
HS_INLINE table compute_leaf_maps(leaf_pair h) {
  const leaf_pair halves = h ^ h >> 16;
  return (table)(((halves ^ halves >> 8) & 0xFFFFFFFF) | ((h ^ h >> 8) << 16 & 0xFFFF00000000) |
                 (halves << 40 & 0xFF000000000000) | h >> 24 << 56);
}

/* Builds the `tables` of `weight`. Each map returns the middle byte of the input byte's product
 * with the polynomial lower + x^8 upper. */
[[gnu::noinline]] static void build_weight_tables(weight_tables *tables, const hs_gf2n_field *field,
                                                  const uint8_t *weight, size_t padded_bytes) {
  uint64_t V[MAX_PADDED_BYTES / 4];
  uint64_t leaves[MAX_LEAVES + 1];
  table images[(MAX_LEAVES + 1) / 2][8];
  UNROLLED(i, sizeof V / 8) { V[i] = 0; }
  compute_quotient(field, (uint8_t *)V + padded_bytes - field->bytes, weight);
  const size_t leaf_count = split_matrix(leaves, V, padded_bytes);
  leaves[leaf_count] = 0;
  for (size_t leaf = 0; leaf < leaf_count; leaf += 2) {
    /* `volatile` forces 64-bit loads, which match the width of the preceding stores. */
    const volatile uint64_t *pair = pointer_barrier(leaves + leaf);
    const leaf_pair h = {pair[0], pair[1]};
    table lower = compute_leaf_maps(h);
    table upper = compute_leaf_maps(h >> 8);
    table *bit_images = pointer_barrier(images[leaf / 2]);
    UNROLLED(b, 8) {
      bit_images[b] = upper;
      upper = vec_double(upper) - vec_get_sign_mask(lower);
      lower = vec_double(lower);
    }
  }
  for (size_t leaf = 0; leaf < leaf_count; leaf += 2) {
    hs_build_byte_tables((byte_tables *)tables->direct + leaf * DIRECT_MAPS, images[leaf / 2]);
  }
  for (size_t leaf = 0; leaf < leaf_count; leaf++) {
    const byte_tables *h = pointer_barrier(tables->direct[leaf]);
    *(byte_tables *)pointer_barrier(tables->last + leaf) =
        (byte_tables){h[2].low ^ h[4].low ^ h[5].low, h[2].high ^ h[4].high ^ h[5].high};
  }
}

HS_INLINE nibbles add_nibbles(nibbles a, nibbles b) {
  return (nibbles){a.low ^ b.low, a.high ^ b.high};
}

HS_INLINE void add_leaf(vec y[QUAD], const vec planes[QUAD], const byte_tables *h,
                        const byte_tables *last) {
  nibbles a[QUAD];
  UNROLLED(j, QUAD) { a[j] = split_nibbles(planes[j]); }
  const nibbles pair_sums[2] = {add_nibbles(a[0], a[2]), add_nibbles(a[1], a[3])};
  const vec common_term = apply_byte_map(h + 7, add_nibbles(pair_sums[0], pair_sums[1]));
  const vec shared[2] = {common_term ^ apply_byte_map(h + 4, pair_sums[0]),
                         common_term ^ apply_byte_map(h + 5, pair_sums[1])};
  UNROLLED(half, 2) {
    const vec pair = apply_byte_map(half ? last : h + 6, add_nibbles(a[2 * half], a[2 * half + 1]));
    UNROLLED(k, 2) {
      const size_t j = 2 * half + k;
      y[j] ^= shared[k] ^ pair ^ apply_byte_map(h + j, a[j]);
    }
  }
}

/* Adds one group's products to the leaf `sums`. `end` points past the group's last input plane. */
[[gnu::noinline]] static void add_leaves(quad *sums, const vec *end, const weight_tables *tables,
                                         size_t leaf_count) {
  quad inputs[MAX_LEAVES];
  quad *input = inputs;
  for (size_t leaf = 0; leaf < leaf_count; leaf++, input++, sums++) {
    const size_t distance = leaf_distances[leaf];
    vec a[QUAD];
    if (distance == 0) {
      end = pointer_barrier(end - QUAD);
      UNROLLED(j, QUAD) { a[j] = end[QUAD - 1 - j]; }
    } else {
      const vec *first = pointer_barrier(input - 2 * distance);
      const vec *second = pointer_barrier(input - distance);
      UNROLLED(j, QUAD) { a[j] = first[j] ^ second[j]; }
    }
    vec *saved_input = pointer_barrier(input);
    UNROLLED(j, QUAD) { saved_input[j] = a[j]; }
    add_leaf(pointer_barrier(sums), a, pointer_barrier(tables->direct[leaf]),
             pointer_barrier(tables->last + leaf));
  }
}

/* Combines the leaf `sums` into the planes of Y. `end` points past the last output plane. */
[[gnu::noinline]] static void combine_leaves(vec *end, quad *sums, size_t leaf_count) {
  while (leaf_count-- > 0) {
    const size_t distance = leaf_distances[leaf_count];
    const vec *sum = pointer_barrier(sums + leaf_count);
    if (distance == 0) {
      end = pointer_barrier(end - QUAD);
      UNROLLED(j, QUAD) { end[j] = sum[j]; }
    } else {
      vec *first = pointer_barrier(sums + leaf_count - 2 * distance);
      vec *second = pointer_barrier(sums + leaf_count - distance);
      UNROLLED(j, QUAD) {
        const vec shared = sum[j];
        first[j] ^= shared;
        second[j] ^= shared;
      }
    }
  }
}

/* Y += floor(Y g / x^n), computed from the top two planes as 16-bit words. */
static void correct_planes(const hs_gf2n_field *field, vec *Y) {
  const vec second_top = Y[field->bytes - 2];
  const vec top = Y[field->bytes - 1];
  const vec_u16 even = ((vec_u16)second_top & 0xFF) | (vec_u16)top << 8;
  const vec_u16 odd = (vec_u16)second_top >> 8 | ((vec_u16)top & 0xFF00);
  vec_u16 even_overflow = {0};
  vec_u16 odd_overflow = {0};
  for (size_t k = 0; k < 3; k++) {
    even_overflow ^= even >> (16 - field->taps[k]);
    odd_overflow ^= odd >> (16 - field->taps[k]);
  }
  Y[0] ^= (vec)((even_overflow & 0xFF) | odd_overflow << 8);
  Y[1] ^= (vec)(even_overflow >> 8 | (odd_overflow & 0xFF00));
}

static void add_dot_products_with_shuffles(const hs_gf2n_field *field, const uint8_t *weights,
                                           const hs_strided_input *in, const hs_strided_output *out,
                                           size_t count) {
  const size_t bytes = field->bytes;
  size_t padded_bytes = QUAD;
  size_t leaf_count = 1;
  for (; padded_bytes < bytes; padded_bytes *= 2) {
    leaf_count *= 3;
  }
  weight_tables tables;
  quad sums[MAX_SUMS];
  vec planes[HS_GF2N_MAX_BYTES];
  for (size_t first_item = 0; first_item < count;) {
    size_t end_item = first_item;
    size_t sum_count = 0;
    for (; end_item < count && sum_count + leaf_count <= MAX_SUMS; end_item += VECTOR_BYTES) {
      sum_count += leaf_count;
    }
    hs_zero_bytes((uint8_t *)sums, sum_count * sizeof(quad));
    for (size_t term_offset = 0; term_offset < in->length; term_offset += bytes) {
      build_weight_tables(&tables, field, weights + term_offset, padded_bytes);
      for (size_t item = first_item, offset = 0; item < end_item;
           item += VECTOR_BYTES, offset += leaf_count) {
        for (size_t j = 0; j < bytes; j += LANE_BYTES) {
          hs_load_planes(planes + j, in, term_offset + j, item, count);
        }
        for (size_t j = bytes; j < padded_bytes; j++) {
          planes[j] = (vec){0};
        }
        add_leaves(sums + offset, planes + padded_bytes, &tables, leaf_count);
      }
    }
    for (size_t offset = 0; first_item < end_item;
         first_item += VECTOR_BYTES, offset += leaf_count) {
      combine_leaves(planes + padded_bytes, sums + offset, leaf_count);
      correct_planes(field, planes);
      hs_add_planes(planes, out, first_item, count);
    }
  }
}

#endif
