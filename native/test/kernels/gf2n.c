#include "kernels/gf2n/gf2n.h"
#include "core/arena.h"
#include "headsign.h"
#include "test/kernels/harness.h"

typeof(hs_gf2n_compute_dot_product) ref_gf2n_compute_dot_product;
typeof(hs_gf2n_square) ref_gf2n_square;
typeof(hs_gf2n_add_dot_products) ref_gf2n_add_dot_products;

enum {
  MAX_TERMS = 9,
  ARRAY_BYTES = MAX_TERMS * HS_GF2N_MAX_BYTES,
  BUFFER_BYTES = 6144,
  CASE_COUNT = 24
};

static uint8_t a[ARRAY_BYTES], b[ARRAY_BYTES], input[BUFFER_BYTES], actual[BUFFER_BYTES],
    reference[BUFFER_BYTES];

/* The moduli of the specifications, without their leading term. */
typedef struct modulus {
  size_t bytes;
  unsigned low_terms;
  hs_gf2n_modulus library_modulus;
} modulus;

static const modulus moduli[] = {{1, 0x1B, HS_GF2_8},    {4, 0x8D, HS_GF2_32},
                                 {6, 0x2D, HS_GF2_48},   {16, 0x87, HS_GF2_128},
                                 {24, 0x87, HS_GF2_192}, {32, 0x425, HS_GF2_256}};

/* product = x y by schoolbook multiplication, one bit of `y` at a time. */
static void multiply_naive(const modulus *m, uint8_t *product, const uint8_t *x, const uint8_t *y) {
  hs_zero_bytes(product, m->bytes);
  for (size_t bit = 8 * m->bytes; bit-- > 0;) {
    unsigned carry = (product[m->bytes - 1] >> 7) * m->low_terms;
    for (size_t i = 0; i < m->bytes; i++) {
      carry ^= (unsigned)product[i] << 1;
      product[i] = (uint8_t)carry;
      carry >>= 8;
    }
    if (y[bit / 8] >> (bit % 8) & 1) {
      hs_xor_bytes(product, x, m->bytes);
    }
  }
}

static void test_single_product(test_run *run, const modulus *m, const hs_gf2n_field *field) {
  uint8_t expected[HS_GF2N_MAX_BYTES];
  multiply_naive(m, expected, a, b);
  hs_copy_bytes(actual, a, m->bytes);
  hs_gf2n_compute_dot_product(field, actual, actual, b, 1);
  expect_equal_bytes(run, actual, expected, m->bytes, "hs_gf2n_compute_dot_product on one term");
  multiply_naive(m, expected, a, a);
  hs_copy_bytes(actual, a, m->bytes);
  hs_gf2n_square(field, actual, 1);
  expect_equal_bytes(run, actual, expected, m->bytes, "hs_gf2n_square on one element");
}

/* Multiplies by a public factor of `length` bytes, with the output aliasing each factor in a
 * separate call. */
static void test_multiply_by_public(test_run *run, const modulus *m, const hs_gf2n_field *field,
                                    size_t length) {
  uint8_t expected[HS_GF2N_MAX_BYTES];
  uint8_t *factors[2] = {actual + BUFFER_BYTES - m->bytes, reference + BUFFER_BYTES - m->bytes};
  for (size_t out = 0; out < 2; out++) {
    hs_copy_bytes(factors[0], a, m->bytes);
    hs_zero_bytes(factors[1], m->bytes);
    hs_copy_bytes(factors[1], b, length);
    multiply_naive(m, expected, factors[0], factors[1]);
    hs_gf2n_multiply_by_public(field, factors[out], factors[0], factors[1]);
    expect_equal_bytes(run, factors[out], expected, m->bytes, "hs_gf2n_multiply_by_public");
  }
}

/* Each operand, with its permitted padding, is placed at the end of its buffer, so that a sanitizer
 * detects any access beyond the contract. */
static void test_array_operations(test_run *run, const hs_gf2n_field *field, size_t term_count) {
  const size_t bytes = field->bytes;
  const size_t length = term_count * bytes;
  const uint8_t *weights = a + ARRAY_BYTES - length;
  fill_pattern(run, actual, BUFFER_BYTES, 0);
  hs_copy_bytes(reference, actual, BUFFER_BYTES);
  hs_gf2n_square(field, actual + BUFFER_BYTES - length, term_count);
  ref_gf2n_square(field, reference + BUFFER_BYTES - length, term_count);
  expect_equal_bytes(run, actual, reference, BUFFER_BYTES, "hs_gf2n_square");
  hs_gf2n_compute_dot_product(field, actual + BUFFER_BYTES - bytes, weights,
                              b + ARRAY_BYTES - length, term_count);
  ref_gf2n_compute_dot_product(field, reference + BUFFER_BYTES - bytes, weights,
                               b + ARRAY_BYTES - length, term_count);
  expect_equal_bytes(run, actual, reference, BUFFER_BYTES, "hs_gf2n_compute_dot_product");
  if (bytes == 1) {
    return;
  }
  const size_t in_stride = length + sample_bounded_integer(run, 3);
  const size_t out_stride = bytes + sample_bounded_integer(run, 3);
  const size_t max_count = (BUFFER_BYTES - HS_OVERREAD_PADDING) / hs_max(in_stride, out_stride);
  const size_t count =
      term_count == 1 ? max_count : 1 + sample_bounded_integer(run, (uint32_t)max_count);
  const hs_strided_input in = {input + BUFFER_BYTES - HS_OVERREAD_PADDING - length -
                                   (count - 1) * in_stride,
                               in_stride, length};
  const size_t start = BUFFER_BYTES - bytes - (count - 1) * out_stride;
  hs_gf2n_add_dot_products(field, weights, in,
                           (hs_strided_output){actual + start, out_stride, bytes}, count);
  ref_gf2n_add_dot_products(field, weights, in,
                            (hs_strided_output){reference + start, out_stride, bytes}, count);
  expect_equal_bytes(run, actual, reference, BUFFER_BYTES, "hs_gf2n_add_dot_products");
}

void test_gf2n(test_run *run) {
  if (HS_NARROW_FIELDS) {
    /* FIPS 197, section 4.2: {57} times {83} is {c1}. */
    const hs_gf2n_field aes = hs_gf2n_make_field((hs_gf2n_modulus)HS_GF2_8, run->flags);
    hs_gf2n_compute_dot_product(&aes, actual, &(uint8_t){0x57}, &(uint8_t){0x83}, 1);
    expect_equal_bytes(run, actual, &(uint8_t){0xC1}, 1,
                       "hs_gf2n_compute_dot_product on FIPS 197's example");
  }

  for (const modulus *m = moduli; m < moduli + sizeof moduli / sizeof moduli[0]; m++) {
    if (m->bytes > HS_WIDEST_FIELD_BYTES || (m->bytes < 16 && !HS_NARROW_FIELDS)) {
      continue;
    }
    for (unsigned i = 0; i < 2 * CASE_COUNT; i++) {
      /* The second half of the cases disables the optional CPU extensions. */
      const hs_gf2n_field field = hs_gf2n_make_field(
          m->library_modulus, i < CASE_COUNT ? run->flags : HEADSIGN_BASELINE_CPU);
      fill_pattern(run, a, ARRAY_BYTES, i % PATTERN_COUNT);
      fill_pattern(run, b, ARRAY_BYTES, i / PATTERN_COUNT % PATTERN_COUNT);
      fill_pattern(run, input, BUFFER_BYTES, sample_bounded_integer(run, PATTERN_COUNT));
      test_single_product(run, m, &field);
      test_multiply_by_public(run, m, &field, m->bytes);
      test_multiply_by_public(run, m, &field, i % m->bytes);
      test_array_operations(run, &field, 1 + i % MAX_TERMS);
    }
  }
}
