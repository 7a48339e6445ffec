#include "kernels/gf2n_batch/gf2n_batch.h"

#include "test/kernels/harness.h"

typeof(hs_gf2n_batch_init) ref_gf2n_batch_init;

enum { MAX_COUNT = 200, MAX_ELEMENT_BYTES = 3 * HS_GF2N_MAX_BYTES, WORKSPACE_BYTES = 1 << 16 };

static const hs_gf2n_modulus moduli[][2] = {
    {HS_GF2_128, HS_GF2_384}, {HS_GF2_192, HS_GF2_576}, {HS_GF2_256, HS_GF2_768}};

/* The product counts cover an empty input, unbatched products, a partial batch, and full batches
 * with a small and a large remainder. */
static const size_t counts[] = {0, 1, 7, 50, 128, 139, MAX_COUNT};

static uint8_t a[MAX_COUNT * HS_GF2N_MAX_BYTES + 1], b[MAX_COUNT * HS_GF2N_MAX_BYTES + 1],
    c[MAX_ELEMENT_BYTES];
static uint8_t actual[(MAX_COUNT + 1) * MAX_ELEMENT_BYTES], reference[sizeof actual],
    expected[sizeof actual];
static alignas(16) uint8_t workspace[WORKSPACE_BYTES];

/* out += x y by Horner's rule over the bits of `x`, which has `bytes` bytes. */
static void add_product_naive(const hs_gf2n_field *field, uint8_t *out, const uint8_t *x,
                              size_t bytes, const uint8_t *y) {
  uint8_t sum[MAX_ELEMENT_BYTES];
  hs_zero_bytes(sum, sizeof sum);
  for (size_t bit = 8 * bytes; bit-- > 0;) {
    uint64_t carry = hs_gf2n_reduce_high_word(field, sum[field->bytes - 1] >> 7);
    for (size_t offset = 0; offset < field->bytes; offset += 8) {
      const uint64_t limb = hs_load64(sum + offset);
      hs_store64(sum + offset, limb << 1 ^ carry);
      carry = limb >> 63;
    }
    if (x[bit / 8] >> bit % 8 & 1) {
      hs_xor_bytes(sum, y, field->bytes);
    }
  }
  hs_xor_bytes(out, sum, field->bytes);
}

/* Accumulates all three kinds of product in `out`. The wide products run while the other products
 * are pending. */
static void run_implementation(test_run *run, typeof(hs_gf2n_batch_init) *init, hs_gf2n_field field,
                               const hs_gf2n_field *wide_field, uint8_t *out, size_t count) {
  hs_gf2n_batch batch;
  if (init(&batch, field) > sizeof workspace) {
    run->failure = "the workspace size from hs_gf2n_batch_init";
    return;
  }
  batch.workspace = workspace;
  batch.impl->multiply(&batch, out + 1, a + 1, b + 1, count);
  batch.impl->multiply_by_public(&batch, out + 1, b + 1, c, count);
  batch.impl->multiply_by_public_wide(&batch, wide_field, out + 1, a + 1, c, count);
  batch.impl->flush(&batch);
}

static void test_products(test_run *run, const hs_gf2n_modulus pair[2], size_t count,
                          unsigned pattern) {
  const hs_gf2n_field field = hs_gf2n_make_field(pair[0], run->flags);
  const hs_gf2n_field wide_field = hs_gf2n_make_field(pair[1], run->flags);
  const size_t bytes = field.bytes;
  const size_t length = (count + 1) * wide_field.bytes;
  fill_pattern(run, a, count * bytes + 1, pattern);
  fill_pattern(run, b, count * bytes + 1, pattern);
  fill_pattern(run, c, sizeof c, pattern);
  fill_pattern(run, actual, length, 0);
  hs_copy_bytes(reference, actual, length);
  hs_copy_bytes(expected, actual, length);
  run_implementation(run, hs_gf2n_batch_init, field, &wide_field, actual, count);
  run_implementation(run, ref_gf2n_batch_init, field, &wide_field, reference, count);
  for (size_t offset = 0; offset < count * bytes; offset += bytes) {
    add_product_naive(&field, expected + 1 + offset, a + 1 + offset, bytes, b + 1 + offset);
    add_product_naive(&field, expected + 1 + offset, b + 1 + offset, bytes, c);
    add_product_naive(&wide_field, expected + 1 + 3 * offset, a + 1 + offset, bytes, c);
  }
  expect_equal_bytes(run, actual, reference, length, "hs_gf2n_batch");
  expect_equal_bytes(run, actual, expected, length, "hs_gf2n_batch against the definition");
}

void test_gf2n_batch(test_run *run) {
  for (size_t f = 0; f < sizeof moduli / sizeof moduli[0]; f++) {
    for (size_t i = 0; i < sizeof counts / sizeof counts[0]; i++) {
      test_products(run, moduli[f], counts[i], 0);
    }
    test_products(run, moduli[f], 70, 2);
    test_products(run, moduli[f], 70, 3);
  }
}
