#include "kernels/gf2/gf2.h"
#include "core/arena.h"
#include "test/kernels/harness.h"

typeof(hs_gf2_apply_matrix) ref_gf2_apply_matrix;

enum { MAX_LENGTH = 34, BUFFER_BYTES = 4096, CASE_COUNT = 200 };

static uint8_t columns[8 * MAX_LENGTH * HS_GF2_MAX_COLUMN_BYTES], input[BUFFER_BYTES],
    actual[BUFFER_BYTES], reference[BUFFER_BYTES];
constexpr int TABLES_CAPACITY = 2 * 16 * (MAX_LENGTH + 3) * HS_GF2_MAX_COLUMN_BYTES;
static alignas(16) uint8_t tables[TABLES_CAPACITY];

/* out += matrix * in, one bit of `in` at a time. */
static void apply_matrix_naive(uint8_t *out, const uint8_t *matrix, size_t column_bytes,
                               const uint8_t *in, size_t length) {
  for (size_t bit = 0; bit < 8 * length; bit++) {
    if (in[bit / 8] >> (bit % 8) & 1) {
      hs_xor_bytes(out, matrix + bit * column_bytes, column_bytes);
    }
  }
}

/* Each operand, with its permitted padding, is placed at the end of its buffer, so that a sanitizer
 * detects any access beyond the contract. */
static void test_apply_matrix(test_run *run, size_t length, size_t column_bytes) {
  const size_t in_stride = length + sample_bounded_integer(run, 3);
  const size_t out_stride = column_bytes + sample_bounded_integer(run, 3);
  const size_t max_count = (BUFFER_BYTES - HS_OVERREAD_PADDING) / hs_max(in_stride, out_stride);
  const size_t count =
      1 + sample_bounded_integer(run, sample_bounded_integer(run, 2) ? 40 : (uint32_t)max_count);
  const uint8_t *matrix = columns + sizeof columns - 8 * length * column_bytes;
  const hs_strided_input in = {input + BUFFER_BYTES - HS_OVERREAD_PADDING - length -
                                   (count - 1) * in_stride,
                               in_stride, length};
  const size_t start = BUFFER_BYTES - column_bytes - (count - 1) * out_stride;
  fill_pattern(run, input, BUFFER_BYTES, sample_bounded_integer(run, PATTERN_COUNT));
  fill_pattern(run, actual, BUFFER_BYTES, 0);
  hs_copy_bytes(reference, actual, BUFFER_BYTES);

  uint8_t expected[HS_GF2_MAX_COLUMN_BYTES];
  hs_copy_bytes(expected, actual + start, column_bytes);
  apply_matrix_naive(expected, matrix, column_bytes, in.bytes, length);
  hs_gf2_apply_matrix(matrix, in, (hs_strided_output){actual + start, out_stride, column_bytes},
                      count);
  ref_gf2_apply_matrix(matrix, in, (hs_strided_output){reference + start, out_stride, column_bytes},
                       count);
  expect_equal_bytes(run, actual, reference, BUFFER_BYTES, "hs_gf2_apply_matrix");
  expect_equal_bytes(run, actual + start, expected, column_bytes,
                     "hs_gf2_apply_matrix against the definition");

  const size_t tables_bytes = hs_round_up(hs_gf2_get_tables_bytes(length, column_bytes), 16);
  uint8_t *matrix_tables = tables + TABLES_CAPACITY - tables_bytes;
  hs_gf2_precompute_tables(matrix_tables, matrix, length, column_bytes);
  hs_gf2_apply_tables(matrix_tables, in,
                      (hs_strided_output){actual + start, out_stride, column_bytes}, count);
  ref_gf2_apply_matrix(matrix, in, (hs_strided_output){reference + start, out_stride, column_bytes},
                       count);
  expect_equal_bytes(run, actual, reference, BUFFER_BYTES, "hs_gf2_apply_tables");
}

void test_gf2(test_run *run) {
  fill_pattern(run, columns, sizeof columns, 0);
  for (size_t i = 0; i < CASE_COUNT; i++) {
    test_apply_matrix(run, 1 + i % MAX_LENGTH, 4 + i % (HS_GF2_MAX_COLUMN_BYTES - 3));
  }
}
