#include "kernels/gf4/gf4.h"
#include "test/kernels/harness.h"

typeof(hs_gf4_evaluate_batch) ref_gf4_evaluate_batch;
typeof(hs_gf4_get_scratch_bytes) ref_gf4_get_scratch_bytes;

enum {
  MAX_VECTOR = HS_QUADRATIC_MAX_N / 4,
  MAX_POLARS = 16,
  MAP_BUFFER_BYTES = 27200, /* eight equations with n = HS_QUADRATIC_MAX_N */
  VECTOR_BUFFER_BYTES = 8192,
#ifdef __wasm_simd128__
  SCRATCH_BYTES = 300000, /* scratch size for the cases in test_gf4() */
#else
  SCRATCH_BYTES = 38720, /* the largest scratch size in test_gf4() with 128-bit words */
#endif
  CASE_COUNT = 60
};

static uint8_t map[MAP_BUFFER_BYTES], scratch[SCRATCH_BYTES];
static uint8_t points[VECTOR_BUFFER_BYTES], initial_outputs[VECTOR_BUFFER_BYTES],
    actual[VECTOR_BUFFER_BYTES], reference[VECTOR_BUFFER_BYTES];

/* The multiplication table of GF(4), where l + h w is encoded as l + 2h. */

static const uint8_t product[4][4] = {{0, 0, 0, 0}, {0, 1, 2, 3}, {0, 2, 3, 1}, {0, 3, 1, 2}};

static unsigned get_element(const uint8_t *bytes, size_t plane_bytes, size_t i) {
  return (bytes[i / 8] >> i % 8 & 1) | (bytes[plane_bytes + i / 8] >> i % 8 & 1) << 1;
}

static void add_schoolbook_image(uint8_t *image, const hs_quadratic_map *F, const uint8_t *x) {
  const size_t plane_bytes = F->n / 8;
  const uint8_t *coefficients = F->bytes;
  for (size_t k = F->first_equation; k < F->first_equation + F->equation_count;
       k++, coefficients += 2 * plane_bytes) {
    unsigned sum = 0;
    for (size_t row = 0; row < plane_bytes; row++) {
      for (size_t column = 0; column <= row; column++, coefficients += 16) {
        for (size_t position = 0; position < 64; position++) {
          const unsigned monomial = product[get_element(x, plane_bytes, 8 * row + position / 8)]
                                           [get_element(x, plane_bytes, 8 * column + position % 8)];
          sum ^= product[get_element(coefficients, 8, position)][monomial];
        }
      }
    }
    for (size_t i = 0; i < F->n; i++) {
      sum ^= product[get_element(coefficients, plane_bytes, i)][get_element(x, plane_bytes, i)];
    }
    image[k / 8] ^= (uint8_t)((sum & 1) << k % 8);
    image[plane_bytes + k / 8] ^= (uint8_t)((sum >> 1) << k % 8);
  }
}

/* Checks the image and the last polar form of the item at `offset` against the definitions of F and
 * G. */
static void check_item_outputs(test_run *run, const hs_quadratic_map *F, size_t offset,
                               size_t polar_count) {
  const size_t bytes = F->n / 4;
  const uint8_t *z = points + offset;
  uint8_t expected[MAX_VECTOR];
  uint8_t vector[MAX_VECTOR];
  hs_copy_bytes(expected, initial_outputs + offset, bytes);
  add_schoolbook_image(expected, F, z);
  expect_equal_bytes(run, actual + offset, expected, bytes,
                     "hs_gf4_evaluate_batch against the definition of F");
  hs_copy_bytes(vector, initial_outputs + offset, bytes);
  hs_quadratic_add_image(vector, F, z);
  expect_equal_bytes(run, vector, expected, bytes, "hs_quadratic_add_image");
  if (polar_count != 0) {
    offset += polar_count * bytes;
    hs_copy_bytes(vector, z, bytes);
    hs_xor_bytes(vector, points + offset, bytes);
    hs_copy_bytes(expected, initial_outputs + offset, bytes);
    add_schoolbook_image(expected, F, vector);
    add_schoolbook_image(expected, F, points + offset);
    add_schoolbook_image(expected, F, z);
    expect_equal_bytes(run, actual + offset, expected, bytes,
                       "hs_gf4_evaluate_batch against the definition of G");
  }
}

/* Each item is stored as z followed by each u, and `outputs` has the same layout. */
static void run_kernel(typeof(hs_gf4_evaluate_batch) *kernel, hs_gf4_batch batch, uint8_t *outputs,
                       size_t start, size_t stride) {
  hs_gf4_polar polars[MAX_POLARS];
  for (size_t i = 0; i < batch.polar_count; i++) {
    const size_t offset = start + (1 + i) * (batch.F->n / 4);
    polars[i] = (hs_gf4_polar){{points + offset, stride}, {outputs + offset, stride}};
  }
  batch.z = (hs_gf4_vectors){points + start, stride};
  batch.image = (hs_gf4_vectors){outputs + start, stride};
  batch.polars = polars;
  hs_copy_bytes(outputs, initial_outputs, VECTOR_BUFFER_BYTES);
  kernel(&batch);
}

/* Every operand is placed at the end of its buffer, so that a sanitizer detects an out-of-bounds
 * access. */
static void test_evaluate_batch(test_run *run, size_t n, size_t equation_count, size_t count,
                                size_t polar_count) {
  const size_t item_bytes = (1 + polar_count) * (n / 4);
  const size_t stride = item_bytes + sample_bounded_integer(run, 3);
  count = hs_min(count, VECTOR_BUFFER_BYTES / stride);
  const size_t start = VECTOR_BUFFER_BYTES - ((count - 1) * stride + item_bytes);
  const size_t map_bytes = equation_count * hs_quadratic_get_equation_bytes(n);
  const hs_quadratic_map F = {map + MAP_BUFFER_BYTES - map_bytes, n,
                              (size_t)8 * sample_bounded_integer(run, (n - equation_count) / 8 + 1),
                              equation_count};
  fill_pattern(run, map + MAP_BUFFER_BYTES - map_bytes, map_bytes,
               sample_bounded_integer(run, PATTERN_COUNT));
  fill_pattern(run, points, VECTOR_BUFFER_BYTES, sample_bounded_integer(run, PATTERN_COUNT));
  fill_pattern(run, initial_outputs, VECTOR_BUFFER_BYTES, 0);

  hs_gf4_batch batch = {.F = &F, .count = count, .polar_count = polar_count};
  batch.scratch = scratch + SCRATCH_BYTES - hs_gf4_get_scratch_bytes(n, polar_count);
  run_kernel(hs_gf4_evaluate_batch, batch, actual, start, stride);
  batch.scratch = scratch + SCRATCH_BYTES - ref_gf4_get_scratch_bytes(n, polar_count);
  run_kernel(ref_gf4_evaluate_batch, batch, reference, start, stride);
  expect_equal_bytes(run, actual, reference, VECTOR_BUFFER_BYTES, "hs_gf4_evaluate_batch");
  check_item_outputs(run, &F, start + sample_bounded_integer(run, count) * stride, polar_count);
  check_item_outputs(run, &F, start + (count - 1) * stride, polar_count);
}

void test_gf4(test_run *run) {
  test_evaluate_batch(run, HS_QUADRATIC_MAX_N, 8, 40, 1);
  test_evaluate_batch(run, 128, 8, 70, 2);
  test_evaluate_batch(run, 88, 24, 35, 4);
  test_evaluate_batch(run, 56, 56, 257, 1);
  test_evaluate_batch(run, 8, 8, 600, 2);
  test_evaluate_batch(run, 24, 24, 70, MAX_POLARS);
  test_evaluate_batch(run, 16, 16, 180, 7);
  for (unsigned i = 0; i < CASE_COUNT; i++) {
    const uint32_t bytes = 1 + i % 6;
    test_evaluate_batch(run, (size_t)8 * bytes,
                        (size_t)8 * (1 + sample_bounded_integer(run, bytes)),
                        1 + sample_bounded_integer(run, 300), sample_bounded_integer(run, 4));
  }
}
