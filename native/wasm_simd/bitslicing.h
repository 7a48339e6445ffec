/* Transposes one 64-bit word of each of 32 items into the slices of bitsliced_keccak.h, and back.
 *
 * Both directions permute the 11 bits of a bit's index: four vector-index bits, four byte-index
 * bits and three bit-index bits. Each step acts on one vector-index bit, the axis. exchange_axis()
 * swaps the axis with one of the three bit-index bits. zip_axis() moves the axis to the lowest
 * byte-index bit, and the highest byte-index bit to the axis. */
#ifndef HEADSIGN_WASM_SIMD_BITSLICING_H
#define HEADSIGN_WASM_SIMD_BITSLICING_H

#include "kernels/transpose.h"
#include "wasm_simd/bitsliced_keccak.h"

typedef struct word_batch {
  slices vectors[WORD_VECTORS];
} word_batch;

typedef uint64_t item_pair __attribute__((vector_size(sizeof(slices))));

/* The two index bits within a group of four vectors. */
enum { LOW_AXIS = 1, HIGH_AXIS = 2 };

HS_INLINE void exchange_axis(slices group[4], size_t axis, unsigned shift) {
  UNROLLED(i, 4) {
    if ((i & axis) == 0) {
      slices delta = (group[i] >> shift ^ group[i + axis]) & UINT32_MAX / ((1U << shift) + 1);
      ORDERING_BARRIER(delta);
      group[i] ^= delta << shift;
      group[i + axis] ^= delta;
    }
  }
}

HS_INLINE void zip_axis(slices group[4], size_t axis) {
  UNROLLED(i, 4) {
    if ((i & axis) == 0) {
      const vec first = (vec)group[i];
      group[i] = (slices)vec_zip_low(first, (vec)group[i + axis]);
      group[i + axis] = (slices)vec_zip_high(first, (vec)group[i + axis]);
    }
  }
}

/* Transposes the words at item_pointers[i] + offset into `word`, in the layout that
 * get_byte_slices() reads. */
HS_INLINE void bitslice_words(word_batch *word, uint8_t *const item_pointers[BITSLICED_STATES],
                              size_t offset) {
  for (slices *next = word->vectors; next != word->vectors + 4; next++, item_pointers += 2) {
    slices group[4];
    next = pointer_barrier(next);
    item_pointers = (uint8_t *const *)pointer_barrier((const void *)item_pointers);
    UNROLLED(i, 4) {
      group[i] = (slices)(item_pair){hs_load64(item_pointers[8 * i] + offset),
                                     hs_load64(item_pointers[8 * i + 1] + offset)};
    }
    exchange_axis(group, HIGH_AXIS, 1);
    exchange_axis(group, LOW_AXIS, 2);
    zip_axis(group, LOW_AXIS);
    exchange_axis(group, LOW_AXIS, 4);
    zip_axis(group, HIGH_AXIS);
    UNROLLED(i, 4) { next[4 * i] = group[i]; }
  }
  for (slices *group = word->vectors; group != word->vectors + WORD_VECTORS; group += QUAD) {
    group = pointer_barrier(group);
    vec_interleave((vec *)group, (const vec *)group);
  }
}

/* Returns the slices of the low four bits of `byte`. The slices of the high four bits are at an
 * offset of 4 vectors. */
HS_INLINE const slices *get_byte_slices(const word_batch *word, size_t byte) {
  return pointer_barrier(word->vectors + byte + (byte & 4));
}

/* Transposes `source` XOR `complement_mask`, and writes word i to item_pointers[i] + offset. `word`
 * is scratch. */
HS_INLINE void unbitslice_words(uint8_t *const item_pointers[BITSLICED_STATES], size_t offset,
                                word_batch *word, const slices *source, uint32_t complement_mask) {
  for (slices *next = word->vectors; next != word->vectors + 4; next++, source += 2) {
    slices group[4];
    next = pointer_barrier(next);
    source = pointer_barrier(source);
    UNROLLED(i, 4) { group[i] = source[i / 2 * 8 + i % 2] ^ complement_mask; }
    exchange_axis(group, LOW_AXIS, 4);
    zip_axis(group, LOW_AXIS);
    exchange_axis(group, LOW_AXIS, 2);
    zip_axis(group, HIGH_AXIS);
    exchange_axis(group, HIGH_AXIS, 1);
    UNROLLED(i, 4) { next[4 * i] = group[i]; }
  }
  for (source = word->vectors; source != word->vectors + WORD_VECTORS;
       source += QUAD, item_pointers += 8) {
    vec group[QUAD];
    source = pointer_barrier(source);
    item_pointers = (uint8_t *const *)pointer_barrier((const void *)item_pointers);
    vec_interleave(group, (const vec *)source);
    UNROLLED(i, 8) { hs_store64(item_pointers[i] + offset, ((item_pair)group[i / 2])[i % 2]); }
  }
}

#endif
