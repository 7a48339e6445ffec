/* Converts vectors over GF(4) to and from bitsliced elements, in which bit i of each word belongs
 * to item i.
 *
 * A back end's gf4_element.h defines the type `element`: a word of constant coefficients and a word
 * of coefficients of w, each a multiple of 32 bits. That header also defines exchange_bits(a, b,
 * shift, mask), which in each 32 bits swaps *a >> shift with *b under `mask`. */
#ifndef HEADSIGN_KERNELS_GF4_BITSLICING_H
#define HEADSIGN_KERNELS_GF4_BITSLICING_H

#include <gf4_element.h>

enum {
  TILE_SIZE = 32, /* the dimension of the bit matrices that are transposed */
  WORD_BYTES = sizeof(element) / 2,
  ITEMS_PER_WORD = 8 * WORD_BYTES,
  CACHE_LINE_BYTES = 64
};

/* Transposes each of the 32 x 32 bit matrices stored in `rows`, in parallel. */
static void transpose_tiles(element rows[TILE_SIZE]) {
  uint32_t mask = 0xFFFF;
  for (unsigned shift = TILE_SIZE / 2; shift != 0; shift /= 2, mask ^= mask << shift) {
    for (unsigned i = 0; i < TILE_SIZE; i = (i + shift + 1) & ~shift) {
      exchange_bits(&rows[i], &rows[i + shift], shift, mask);
    }
  }
}

/* Returns the address of the 32 low-plane bits of `item` before transposition. The high-plane bits
 * are at an offset of WORD_BYTES from that address. */
HS_INLINE uint8_t *get_item_row(element rows[TILE_SIZE], size_t item) {
  return (uint8_t *)&rows[item % TILE_SIZE] + item / TILE_SIZE * sizeof(uint32_t);
}

HS_INLINE uint32_t load_partial_u32(const uint8_t *bytes, size_t length) {
  if (length >= 4) {
    return hs_load32(bytes);
  }
  uint32_t bits = 0;
  for (size_t i = 0; i < length; i++) {
    bits |= (uint32_t)bytes[i] << 8 * i;
  }
  return bits;
}

HS_INLINE void xor_partial_u32(uint8_t *bytes, size_t length, uint32_t bits) {
  if (length >= 4) {
    hs_store32(bytes, hs_load32(bytes) ^ bits);
    return;
  }
  for (size_t i = 0; i < length; i++) {
    bytes[i] ^= (uint8_t)(bits >> 8 * i);
  }
}

static void bitslice_vectors(element *point, size_t n, const uint8_t *vectors, size_t stride,
                             size_t item_count) {
  const size_t plane_bytes = n / 8;
  for (size_t offset = 0; offset < plane_bytes; offset += TILE_SIZE / 8, point += TILE_SIZE) {
    hs_zero_bytes((uint8_t *)point, item_count < ITEMS_PER_WORD ? TILE_SIZE * sizeof(element) : 0);
    for (size_t item = 0; item < item_count; item++) {
      const uint8_t *source = vectors + item * stride + offset;
      uint8_t *row = get_item_row(point, item);
      hs_store32(row, load_partial_u32(source, plane_bytes - offset));
      hs_store32(row + WORD_BYTES, load_partial_u32(source + plane_bytes, plane_bytes - offset));
    }
    transpose_tiles(point);
  }
}

/* Transposes `outputs` in place, and XORs the result into `length` bytes of each plane of
 * `vectors`. */
static void unbitslice_and_add(uint8_t *vectors, size_t stride, size_t item_count,
                               size_t plane_bytes, size_t length, element outputs[TILE_SIZE]) {
  transpose_tiles(outputs);
  for (size_t item = 0; item < item_count; item++, vectors += stride) {
    const uint8_t *row = get_item_row(outputs, item);
    xor_partial_u32(vectors, length, hs_load32(row));
    xor_partial_u32(vectors + plane_bytes, length, hs_load32(row + WORD_BYTES));
  }
}

#endif
