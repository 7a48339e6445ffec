/* GF(2^n) arithmetic from 32 x 32-bit integer multiplication.
 *
 * A back end includes this template and defines add_product() and clear_carry_bits(), as
 * masked_multiply.h does. The template defines compute_dot_product_portable() and
 * square_elements_portable(), with the contracts of gf2n.h. */
#ifndef HEADSIGN_KERNELS_GF2N_INTEGERS_H
#define HEADSIGN_KERNELS_GF2N_INTEGERS_H

#include "kernels/gf2n/narrow.h"

enum { MAX_WORDS = HS_GF2N_MAX_BYTES / 4 };

/* A sum of 32 x 32-bit carry-less products. parts[i] is valid at the bit positions congruent to i
 * modulo 4. A zero-initialized value is the empty sum. */
typedef struct product_accumulator {
  uint64_t parts[4];
} product_accumulator;

HS_INLINE void add_product(product_accumulator *sum, uint32_t a, uint32_t b);

/* Returns `sum` as a polynomial over GF(2). */
HS_INLINE uint64_t clear_carry_bits(const product_accumulator *sum);

/* Reduces `product`, which has 2 * field->bytes bytes and is modified, and writes the result to
 * `element`. */
static void reduce_wide_product(const hs_gf2n_field *field, uint8_t *element, uint32_t *product) {
  const hs_gf2n_field f = *field;
  const size_t word_count = f.bytes / 4;
  uint64_t carry = hs_gf2n_reduce_high_word(&f, product[2 * word_count - 1]) >> 32;
  product[word_count] ^= (uint32_t)carry;
  carry = 0;
  for (size_t i = 0; i < word_count; i++) {
    carry ^= hs_gf2n_reduce_high_word(&f, product[word_count + i]);
    hs_store32(element + 4 * i, product[i] ^ (uint32_t)carry);
    carry >>= 32;
  }
}

static uint64_t multiply_words(uint32_t a, uint32_t b) {
  product_accumulator sum = {0};
  add_product(&sum, a, b);
  return clear_carry_bits(&sum);
}

/* Returns the sum, over all terms, of (a_i + a_j) (b_i + b_j) for the word indices i < j with
 * i + j = word_index. */
HS_INLINE uint64_t sum_cross_products(const uint8_t *a, const uint8_t *b, size_t word_index,
                                      size_t bytes, size_t term_count) {
  const size_t top_offset = hs_min(4 * word_index, bytes - 4);
  product_accumulator sum = {0};
  for (; term_count > 0; term_count--, a += bytes, b += bytes) {
    for (size_t i = 4 * word_index - top_offset, j = top_offset; i < j; i += 4, j -= 4) {
      add_product(&sum, hs_load32(a + i) ^ hs_load32(a + j), hs_load32(b + i) ^ hs_load32(b + j));
    }
  }
  return clear_carry_bits(&sum);
}

/* Applies Karatsuba's identity to every pair of words:
 *     a_i b_j + a_j b_i = (a_i + a_j) (b_i + b_j) + a_i b_i + a_j b_j. */
static void compute_wide_dot_product(const hs_gf2n_field *field, uint8_t *out, const uint8_t *a,
                                     const uint8_t *b, size_t term_count) {
  const size_t bytes = field->bytes;
  const size_t word_count = bytes / 4;
  uint64_t diagonal[MAX_WORDS] = {0};
  uint32_t product[2 * MAX_WORDS];
  /* `window` is the sum of the diagonal products a_i b_i that contribute to word `word_index`. */
  uint64_t window = 0;
  uint64_t carry = 0;
  for (size_t word_index = 0; word_index < 2 * word_count - 1; word_index++) {
    if (word_index < word_count) {
      for (size_t i = 4 * word_index; i < term_count * bytes; i += bytes) {
        diagonal[word_index] ^= multiply_words(hs_load32(a + i), hs_load32(b + i));
      }
    }
    window ^= diagonal[word_index < word_count ? word_index : word_index - word_count];
    carry ^= window ^ sum_cross_products(a, b, word_index, bytes, term_count);
    product[word_index] = (uint32_t)carry;
    carry >>= 32;
  }
  product[2 * word_count - 1] = (uint32_t)carry;
  reduce_wide_product(field, out, product);
}

/* Returns the sum, over all terms, of the product of one word from each factor. That word is the
 * low word AND `low_mask`, plus the high word if `add_high_word`. */
static uint64_t sum_word_products(const uint8_t *a, const uint8_t *b, size_t bytes,
                                  size_t term_count, uint32_t low_mask, bool add_high_word) {
  product_accumulator sum = {0};
  for (; term_count > 0; term_count--, a += bytes, b += bytes) {
    uint32_t x = bytes == 1 ? *a : hs_load32(a) & low_mask;
    uint32_t y = bytes == 1 ? *b : hs_load32(b) & low_mask;
    if (add_high_word) {
      x ^= hs_load32(a + 2) >> 16;
      y ^= hs_load32(b + 2) >> 16;
    }
    add_product(&sum, x, y);
  }
  return clear_carry_bits(&sum);
}

static void compute_narrow_dot_product(const hs_gf2n_field *field, uint8_t *out, const uint8_t *a,
                                       const uint8_t *b, size_t term_count) {
  const size_t bytes = field->bytes;
  const uint64_t low = sum_word_products(a, b, bytes, term_count, UINT32_MAX, false);
  uint64_t middle = 0;
  uint64_t high = 0;
  if (bytes > 4) {
    high = sum_word_products(a, b, bytes, term_count, 0, true);
    /* Computes Karatsuba's middle term from the sums of the low and high words. */
    middle = sum_word_products(a, b, bytes, term_count, UINT32_MAX, true) ^ low ^ high;
  }
  reduce_narrow_product(field, bytes, out, low ^ middle << 32, high ^ middle >> 32);
}

static inline void compute_dot_product_portable(const hs_gf2n_field *field, uint8_t *out,
                                                const uint8_t *a, const uint8_t *b,
                                                size_t term_count) {
  if (is_narrow(field->bytes)) {
    compute_narrow_dot_product(field, out, a, b, term_count);
  } else {
    compute_wide_dot_product(field, out, a, b, term_count);
  }
}

/* Moves bit i of `word` to bit 2i, which squares a polynomial over GF(2). */
HS_INLINE uint64_t spread_bits(uint64_t word) {
  word = (word | word << 16) & UINT64_C(0x0000FFFF0000FFFF);
  word = (word | word << 8) & UINT64_C(0x00FF00FF00FF00FF);
  word = (word | word << 4) & UINT64_C(0x0F0F0F0F0F0F0F0F);
  word = (word | word << 2) & UINT64_C(0x3333333333333333);
  return (word | word << 1) & UINT64_C(0x5555555555555555);
}

static inline void square_elements_portable(const hs_gf2n_field *field, uint8_t *elements,
                                            size_t count) {
  const size_t bytes = field->bytes;
  for (; count > 0; count--, elements += bytes) {
    if (is_narrow(bytes)) {
      compute_narrow_dot_product(field, elements, elements, elements, 1);
      continue;
    }
    uint32_t product[2 * MAX_WORDS];
    hs_zero_bytes((uint8_t *)product, sizeof product);
    for (size_t i = 0; i < bytes / 4; i++) {
      hs_store64((uint8_t *)&product[2 * i], spread_bits(hs_load32(elements + 4 * i)));
    }
    reduce_wide_product(field, elements, product);
  }
}

#endif
