#include "kernels/gf16/gf16.h"
#include "core/arena.h"
#include "test/kernels/harness.h"

typeof(hs_gf16_multiply_add) ref_gf16_multiply_add;

enum { BUFFER_BYTES = 16384, CASE_COUNT = 1200 };

static uint8_t a[BUFFER_BYTES], b[BUFFER_BYTES], actual[BUFFER_BYTES], reference[BUFFER_BYTES];

/* Fills a matrix at the end of `buffer`, and returns its offset. Exactly HS_OVERREAD_PADDING bytes
 * follow the matrix, so that a sanitizer detects any access beyond the contract. */
static size_t fill_matrix(test_run *run, uint8_t *buffer, size_t column_bytes, size_t stride,
                          size_t column_count, unsigned pattern) {
  const size_t bytes = (column_count - 1) * stride + column_bytes + HS_OVERREAD_PADDING;
  fill_pattern(run, buffer + BUFFER_BYTES - bytes, bytes, pattern);
  return BUFFER_BYTES - bytes;
}

static void test_matrix_product(test_run *run, size_t column_bytes, size_t inner_dimension,
                                size_t column_count) {
  const size_t b_column_bytes = (inner_dimension + 1) / 2;
  hs_gf16_product m = {.column_bytes = column_bytes,
                       .inner_dimension = inner_dimension,
                       .column_count = column_count};
  m.a_stride = column_bytes + (sample_bounded_integer(run, 4) == 0 ? 3 : 0);
  m.b_stride = b_column_bytes + sample_bounded_integer(run, 3);
  m.c_stride =
      column_bytes + (sample_bounded_integer(run, 2) == 0 ? sample_bounded_integer(run, 3) : 0);
  m.a_is_public = sample_bounded_integer(run, 2);
  m.a = a + fill_matrix(run, a, column_bytes, m.a_stride, inner_dimension,
                        sample_bounded_integer(run, PATTERN_COUNT));
  m.b = b + fill_matrix(run, b, b_column_bytes, m.b_stride, column_count,
                        sample_bounded_integer(run, PATTERN_COUNT));
  const size_t start = fill_matrix(run, actual, column_bytes, m.c_stride, column_count, 0);
  hs_copy_bytes(reference + start, actual + start, BUFFER_BYTES - start);
  m.c = actual + start;
  hs_gf16_multiply_add(&m);
  m.c = reference + start;
  ref_gf16_multiply_add(&m);
  expect_equal_bytes(run, actual, reference, BUFFER_BYTES, "hs_gf16_multiply_add");
}

/* Compares all 256 products of two entries with schoolbook multiplication. */
static void test_multiplication_table(test_run *run) {
  for (unsigned x = 0; x < 16; x++) {
    for (unsigned y = 0; y < 16; y++) {
      unsigned product = 0;
      for (unsigned bit = 4; bit-- > 0;) {
        product = product << 1 ^ (product >> 3) * 0x13 ^ (y >> bit & 1) * x;
      }
      uint8_t c[1 + HS_OVERREAD_PADDING] = {0};
      a[0] = (uint8_t)(x * 0x11);
      b[0] = (uint8_t)y;
      hs_gf16_multiply_add(&(hs_gf16_product){c, a, b, 1, 1, 1, 1, 1, 1, false});
      expect_equal_bytes(run, c, &(uint8_t){(uint8_t)(product * 0x11)}, 1,
                         "hs_gf16_multiply_add on one entry");
    }
  }
}

void test_gf16(test_run *run) {
  test_multiplication_table(run);
  test_matrix_product(run, 16, 16, 3);
  test_matrix_product(run, 8, 32, 33);
  test_matrix_product(run, 15, 17, 17);
  test_matrix_product(run, 40, HS_GF16_MAX_INNER_DIMENSION, 5);
  /* Matrices with many rows and columns, which exceed every back end's block size. */
  for (unsigned i = 0; i < 24; i++) {
    test_matrix_product(run, 16 + i, 1 + 3 * i, 150 + 9 * i);
    test_matrix_product(run, 120 + 6 * i, 1 + sample_bounded_integer(run, 35), 31 + i);
  }
  for (unsigned i = 0; i < CASE_COUNT; i++) {
    if (i % 3 == 0) {
      test_matrix_product(run, 1 + i / 3 % 250, 1 + sample_bounded_integer(run, 60),
                          1 + sample_bounded_integer(run, 9));
    } else if (i % 3 == 1) {
      test_matrix_product(run, 1 + sample_bounded_integer(run, 50),
                          1 + i / 3 % HS_GF16_MAX_INNER_DIMENSION,
                          1 + sample_bounded_integer(run, 9));
    } else {
      test_matrix_product(run, 1 + sample_bounded_integer(run, 17),
                          1 + sample_bounded_integer(run, 34), 1 + i / 3 % 70);
    }
  }
}
