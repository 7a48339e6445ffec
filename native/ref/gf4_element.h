/* The `element` type of kernels/gf4/bitsliced.h, with each of its two words in a separate register.
 *
 * A back end's gf4_word.h defines `word`, an unsigned integer of 32 or 64 bits or a vector of such
 * integers, and broadcast_u32(bits), which returns a word with `bits` in each 32-bit group. */
#ifndef HEADSIGN_REF_GF4_ELEMENT_H
#define HEADSIGN_REF_GF4_ELEMENT_H

#include <gf4_word.h>

typedef struct element {
  word low, high;
} element;

HS_INLINE element add_elements(element a, element b) {
  return (element){a.low ^ b.low, a.high ^ b.high};
}
HS_INLINE element multiply_by_w(element a) { return (element){a.high, a.low ^ a.high}; }

/* A larger ROWS causes register spills in V8 and on the Cortex-M4. */
enum { ROWS = 2 };

/* The barrier forces the compiler to compute `address` once, and to use `address` as the base of
 * both word loads. */
HS_INLINE const element *get_element_address(const element *base, size_t offset) {
  const element *address = (const element *)((const uint8_t *)base + offset);
  __asm__("" : "+r"(address));
  return address;
}

/* Accumulates Karatsuba's three products separately, and combines them once at the end. */
[[gnu::noinline]] static void compute_dot_product(element *result, const element *a,
                                                  const element *b, size_t n) {
  word low_sum = {0};
  word high_sum = {0};
  word cross_sum = {0};
  for (const element *end = a + n; a != end; a += 4, b += 4) {
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++) {
      low_sum ^= a[i].low & b[i].low;
      high_sum ^= a[i].high & b[i].high;
      cross_sum ^= (a[i].low ^ a[i].high) & (b[i].low ^ b[i].high);
    }
  }
  *result = (element){low_sum ^ high_sum, low_sum ^ cross_sum};
}

HS_INLINE void exchange_bits(element *a, element *b, unsigned shift, uint32_t mask) {
  const element delta = {(a->low >> shift ^ b->low) & broadcast_u32(mask),
                         (a->high >> shift ^ b->high) & broadcast_u32(mask)};
  *a = add_elements(*a, (element){delta.low << shift, delta.high << shift});
  *b = add_elements(*b, delta);
}

#endif
