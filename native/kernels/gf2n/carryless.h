/* GF(2^n) arithmetic from a 64 x 64-bit carry-less multiplication.
 *
 * A back end includes this template and defines multiply_limbs_carryless(). The template defines
 * compute_dot_product_carryless(), square_elements_carryless() and add_dot_products_carryless(),
 * with the contracts of gf2n.h. */
#ifndef HEADSIGN_KERNELS_GF2N_CARRYLESS_H
#define HEADSIGN_KERNELS_GF2N_CARRYLESS_H

#include "kernels/gf2n/narrow.h"

typedef uint64_t limb_pair __attribute__((vector_size(16)));

/* Returns the product of the GF(2) polynomials `a` and `b`, low limb first. */
HS_INLINE limb_pair multiply_limbs_carryless(uint64_t a, uint64_t b);

// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a name to declare
#define EACH_LIMB(i, limb_count) _Pragma("GCC unroll 8") for (size_t i = 0; i < (limb_count); i++)

/* Calls `function` with field->bytes as a compile-time constant in its second argument. */
#define DISPATCH_FIELD_SIZE(function, field, ...)                                                  \
  switch ((field)->bytes) {                                                                        \
  case 1:                                                                                          \
    function(field, 1, __VA_ARGS__);                                                               \
    break;                                                                                         \
  case 4:                                                                                          \
    function(field, 4, __VA_ARGS__);                                                               \
    break;                                                                                         \
  case 6:                                                                                          \
    function(field, 6, __VA_ARGS__);                                                               \
    break;                                                                                         \
  case 16:                                                                                         \
    function(field, 16, __VA_ARGS__);                                                              \
    break;                                                                                         \
  case 24:                                                                                         \
    function(field, 24, __VA_ARGS__);                                                              \
    break;                                                                                         \
  default:                                                                                         \
    function(field, 32, __VA_ARGS__);                                                              \
  }

enum { MAX_LIMBS = HS_GF2N_MAX_BYTES / 8 };

/* Reduces the sum of sums[i] x^(64 i) modulo the field polynomial, and writes the result to
 * `out`. */
HS_INLINE void reduce_product(const hs_gf2n_field *field, size_t limb_count, uint8_t *out,
                              limb_pair *sums) {
  const uint64_t taps = hs_gf2n_reduce_high_word(field, 1);
  sums[limb_count - 1] ^= multiply_limbs_carryless(sums[2 * limb_count - 2][1], taps);
  EACH_LIMB(i, limb_count) {
    const size_t high_index = 2 * limb_count - 2 - i;
    if (high_index >= limb_count) {
      sums[high_index - limb_count] ^=
          multiply_limbs_carryless(sums[high_index][0] ^ sums[high_index - 1][1], taps);
    }
  }
  EACH_LIMB(i, limb_count) { hs_store64(out + 8 * i, sums[i][0] ^ (i == 0 ? 0 : sums[i - 1][1])); }
}

HS_INLINE void compute_dot_product(const hs_gf2n_field *field, size_t bytes, uint8_t *out,
                                   const uint8_t *a, const uint8_t *b, size_t term_count) {
  const size_t limb_count = bytes / 8;
  limb_pair sums[2 * MAX_LIMBS - 1] = {{0}};
  for (; term_count > 0; term_count--, a += bytes, b += bytes) {
    if (bytes <= NARROW_BYTES) {
      sums[0] ^=
          multiply_limbs_carryless(load_narrow_element(a, bytes), load_narrow_element(b, bytes));
    }
    EACH_LIMB(i, limb_count) {
      EACH_LIMB(j, limb_count) {
        sums[i + j] ^= multiply_limbs_carryless(hs_load64(a + 8 * i), hs_load64(b + 8 * j));
      }
    }
  }
  if (bytes <= NARROW_BYTES) {
    reduce_narrow_product(field, bytes, out, sums[0][0], sums[0][1]);
  } else {
    reduce_product(field, limb_count, out, sums);
  }
}

HS_INLINE void square_elements(const hs_gf2n_field *field, size_t bytes, uint8_t *elements,
                               size_t count) {
  const hs_gf2n_field f = *field;
  for (; count > 0; count--, elements += bytes) {
    if (bytes <= NARROW_BYTES) {
      compute_dot_product(&f, bytes, elements, elements, elements, 1);
      continue;
    }
    limb_pair sums[2 * MAX_LIMBS - 1] = {{0}};
    EACH_LIMB(i, bytes / 8) {
      sums[2 * i] =
          multiply_limbs_carryless(hs_load64(elements + 8 * i), hs_load64(elements + 8 * i));
    }
    reduce_product(&f, bytes / 8, elements, sums);
  }
}

HS_INLINE void add_dot_products(const hs_gf2n_field *field, size_t bytes, const uint8_t *weights,
                                hs_strided_input in, hs_strided_output out, size_t count) {
  const hs_gf2n_field f = *field;
  for (size_t i = 0; i < count; i++) {
    uint8_t sum[HS_GF2N_MAX_BYTES];
    uint8_t *destination = out.bytes + i * out.stride;
    compute_dot_product(&f, bytes, sum, weights, in.bytes + i * in.stride, in.length / bytes);
    EACH_LIMB(k, bytes / 8) {
      hs_store64(destination + 8 * k, hs_load64(destination + 8 * k) ^ hs_load64(sum + 8 * k));
    }
    if (bytes % 8 >= 4) {
      hs_store32(destination, hs_load32(destination) ^ hs_load32(sum));
    }
    EACH_LIMB(k, bytes % 4) { destination[bytes - 1 - k] ^= sum[bytes - 1 - k]; }
  }
}

static void compute_dot_product_carryless(const hs_gf2n_field *field, uint8_t *out,
                                          const uint8_t *a, const uint8_t *b, size_t term_count) {
  DISPATCH_FIELD_SIZE(compute_dot_product, field, out, a, b, term_count)
}

static void square_elements_carryless(const hs_gf2n_field *field, uint8_t *elements, size_t count) {
  DISPATCH_FIELD_SIZE(square_elements, field, elements, count)
}

static void add_dot_products_carryless(const hs_gf2n_field *field, const uint8_t *weights,
                                       const hs_strided_input *in, const hs_strided_output *out,
                                       size_t count) {
  DISPATCH_FIELD_SIZE(add_dot_products, field, weights, *in, *out, count)
}

#endif
