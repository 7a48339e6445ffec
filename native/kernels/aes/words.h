/* Transposition of a LANES x LANES bit matrix whose rows are words. A back end's aes_word.h defines
 * `word` as one `limb` or, with WORD_IS_VECTOR, as a vector of two limbs. */
#ifndef HEADSIGN_KERNELS_AES_WORDS_H
#define HEADSIGN_KERNELS_AES_WORDS_H

#include "aes_word.h"
#include "kernels/unrolled.h"

enum {
  LANES = 8 * sizeof(word),
  MATRICES_PER_BATCH = sizeof(hs_block) / sizeof(word) /* bit matrices in a block batch */
};

/* In each group of 2h bits, swaps the upper h bits of *a with the lower h bits of *b. */
HS_INLINE void exchange_bits(word *a, word *b, size_t h) {
  static const uint64_t low_masks[] = {0x5555555555555555, 0x3333333333333333, 0x0F0F0F0F0F0F0F0F,
                                       0x00FF00FF00FF00FF, 0x0000FFFF0000FFFF, 0x00000000FFFFFFFF};
  word delta = (*a >> h ^ *b) & (limb)low_masks[__builtin_ctz((unsigned)h)];
#ifdef __wasm__
  /* The barrier stops the compiler from emitting bitselect, which has no single x86 instruction. */
  __asm__("" : "+r"(delta));
#endif
  *a ^= delta << h;
  *b ^= delta;
}

/* exchange_bits() is one transposition step on rows that are h apart. Each `word` type also defines
 * two functions.
 * exchange_bytes() is that step for h >= 8, and requires the steps in descending order of h.
 * transpose_bit_matrix() transposes a whole matrix; its strides count words. */
#ifdef WORD_IS_VECTOR

typedef uint8_t word_bytes __attribute__((vector_size(16)));

/* Interleaves bytes, which is one instruction. Four such steps produce the same permutation as the
 * four exchanges with h = 64, 32, 16 and 8. */
HS_INLINE void exchange_bytes(word *a, word *b, [[maybe_unused]] size_t h) {
  const word_bytes x = (word_bytes)*a;
  const word_bytes y = (word_bytes)*b;
  *a = (word)__builtin_shufflevector(x, y, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
  *b = (word)__builtin_shufflevector(x, y, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15,
                                     31);
}

/* Applies `step_count` transposition steps in registers; the last step has the row distance `h`. */
HS_INLINE void exchange_rows(word *destination, const word *source, size_t step_count, size_t h) {
  word rows[16];
  const size_t count = (size_t)1 << step_count;
  UNROLLED(i, count) { rows[i] = source[i * h]; }
  UNROLLED(step, step_count) {
    const size_t distance = count >> (step + 1);
    UNROLLED(i, count) {
      if (!(i & distance) && h < 8) {
        exchange_bits(&rows[i], &rows[i + distance], distance * h);
      } else if (!(i & distance)) {
        exchange_bytes(&rows[i], &rows[i + distance], distance * h);
      }
    }
  }
  UNROLLED(i, count) { destination[i * h] = rows[i]; }
}

HS_INLINE void transpose_bit_matrix(word *destination, [[maybe_unused]] size_t destination_stride,
                                    const word *source, [[maybe_unused]] size_t source_stride) {
  for (size_t i = 0; i < 8; i++) {
    exchange_rows(pointer_barrier(destination + i), pointer_barrier(source + i), 4, 8);
  }
  for (size_t i = 0; i < LANES; i += 8) {
    word *rows = pointer_barrier(destination + i);
    exchange_rows(rows, rows, 3, 1);
  }
}

#else

HS_INLINE void exchange_bytes(word *a, word *b, size_t h) { exchange_bits(a, b, h); }

static inline void transpose_bit_matrix(word *destination, size_t destination_stride,
                                        const word *source, size_t source_stride) {
  for (size_t h = LANES / 2; h > 0; h /= 2) {
    for (size_t i = 0; i < LANES; i = (i + h + 1) & ~h) {
      word a = source[i * source_stride];
      word b = source[(i + h) * source_stride];
      exchange_bits(&a, &b, h);
      destination[i * destination_stride] = a;
      destination[(i + h) * destination_stride] = b;
    }
    source = destination;
    source_stride = destination_stride;
  }
}

#endif

#endif
