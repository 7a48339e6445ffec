#include "kernels/gf256/gf256.h"
#include "core/arena.h"
#include "test/kernels/harness.h"

enum { BUFFER_BYTES = 2048, CASE_COUNT = 120 };

static uint8_t input[BUFFER_BYTES], actual[BUFFER_BYTES], expected[BUFFER_BYTES],
    scalars[3 * HS_GF256_MAX_ROWS];

static uint8_t multiply_gf256(uint8_t a, uint8_t b) {
  uint8_t product = 0;
  for (; b != 0; b >>= 1) {
    product ^= b & 1 ? a : 0;
    a = (uint8_t)(a << 1 ^ (a >> 7) * 0x1B);
  }
  return product;
}

/* sum += s a. */
static void add_multiple_naive(size_t element_bytes, uint8_t *sum, const uint8_t *s,
                               const uint8_t *a, size_t length) {
  for (size_t i = 0; i < length; i += element_bytes) {
    sum[i] ^= multiply_gf256(a[i], s[0]);
    if (element_bytes == 2) {
      const uint8_t top = multiply_gf256(a[i + 1], s[1]);
      sum[i] ^= multiply_gf256(0x20, top);
      sum[i + 1] ^= multiply_gf256(a[i], s[1]) ^ multiply_gf256(a[i + 1], s[0]) ^ top;
    }
  }
}

static void randomize_inputs(test_run *run) {
  fill_pattern(run, input, BUFFER_BYTES, sample_bounded_integer(run, PATTERN_COUNT));
  fill_pattern(run, scalars, sizeof scalars, sample_bounded_integer(run, PATTERN_COUNT));
  fill_pattern(run, actual, BUFFER_BYTES, 0);
  hs_copy_bytes(expected, actual, BUFFER_BYTES);
}

/* Each operand, with its permitted padding, is placed at the end of its buffer, so that a sanitizer
 * detects any access beyond the contract. */
static void test_outer_product(test_run *run, size_t element_bytes, size_t length) {
  const size_t padded = hs_round_up(length, HS_GF256_STEP_BYTES);
  const size_t stride = padded + sample_bounded_integer(run, 3);
  const size_t count = 1 + sample_bounded_integer(run, (uint32_t)(BUFFER_BYTES / stride));
  const size_t start = BUFFER_BYTES - padded - (count - 1) * stride;
  const uint8_t *a = input + BUFFER_BYTES - length;
  const hs_strided_input s = {scalars + sizeof scalars - element_bytes - 3 * (count - 1), 3,
                              element_bytes};
  randomize_inputs(run);
  for (size_t i = 0; i < count; i++) {
    add_multiple_naive(element_bytes, expected + start + i * stride, s.bytes + i * s.stride, a,
                       length);
  }
  hs_gf256_add_outer_product(element_bytes, &(hs_strided_output){actual + start, stride, length},
                             &s, count, a);
  expect_equal_bytes(run, actual, expected, BUFFER_BYTES, "hs_gf256_add_outer_product");
}

static void test_linear_combination(test_run *run, size_t element_bytes, size_t length) {
  const size_t stride = length + sample_bounded_integer(run, 3);
  const size_t max_count =
      hs_min((BUFFER_BYTES - HS_OVERREAD_PADDING) / stride, sizeof scalars / element_bytes);
  const size_t count = 1 + sample_bounded_integer(run, (uint32_t)max_count);
  const hs_strided_input vectors = {
      input + BUFFER_BYTES - HS_OVERREAD_PADDING - length - (count - 1) * stride, stride, length};
  const uint8_t *s = scalars + sizeof scalars - count * element_bytes;
  randomize_inputs(run);
  for (size_t i = 0; i < count; i++) {
    add_multiple_naive(element_bytes, expected + BUFFER_BYTES - length, s + i * element_bytes,
                       vectors.bytes + i * stride, length);
  }
  hs_gf256_add_linear_combination(element_bytes, actual + BUFFER_BYTES - length, &vectors, s,
                                  count);
  expect_equal_bytes(run, actual, expected, BUFFER_BYTES, "hs_gf256_add_linear_combination");
}

/* {57} {83} = {c1} from FIPS 197, and 0x1234 0xabcd = 0x8ee3 in GF(2^16). */
static void test_known_answers(test_run *run) {
  static const uint8_t a[2 * HS_OVERREAD_PADDING] = {0x57, 0x34, 0x12};
  uint8_t products[3] = {0};
  hs_gf256_add_linear_combination(1, products, &(hs_strided_input){a, 0, 1},
                                  (const uint8_t[]){0x83}, 1);
  hs_gf256_add_linear_combination(2, products + 1, &(hs_strided_input){a + 1, 0, 2},
                                  (const uint8_t[]){0xcd, 0xab}, 1);
  expect_equal_bytes(run, products, (const uint8_t[]){0xc1, 0xe3, 0x8e}, 3,
                     "gf256 on known products");
}

void test_gf256(test_run *run) {
  test_known_answers(run);
  for (size_t i = 0; i < CASE_COUNT; i++) {
    const size_t element_bytes = 1 + i % 2;
    const size_t length =
        element_bytes * (1 + (i < CASE_COUNT / 2 ? i : sample_bounded_integer(run, 300)));
    test_outer_product(run, element_bytes, length);
    test_linear_combination(run, element_bytes, length);
  }
}
