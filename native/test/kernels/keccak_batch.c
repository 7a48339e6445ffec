#include "test/kernels/harness.h"
#include "test/kernels/oracle.h"

/* LONG_COUNT covers the separate implementation that a back end may have for large batches. */
enum { MAX_COUNT = 19, LONG_COUNT = 100, MAX_LENGTH = 350, CASE_COUNT = 900 };
enum {
  BUFFER_BYTES = MAX_COUNT * (MAX_LENGTH + 8),
  LONG_BUFFER_BYTES = LONG_COUNT * (MAX_LENGTH + 8)
};

static uint8_t input[BUFFER_BYTES], actual[LONG_BUFFER_BYTES], reference[LONG_BUFFER_BYTES];

/* Samples mostly edge cases: short lengths, multiples of 8, and lengths within 2 of `rate`. */
static size_t sample_length(test_run *run, size_t rate) {
  switch (sample_bounded_integer(run, 5)) {
  case 0:
    return 1 + sample_bounded_integer(run, 9);
  case 1:
    return 1 + sample_bounded_integer(run, 64);
  case 2:
    return rate - 2 + sample_bounded_integer(run, 5);
  case 3:
    return (size_t)8 * (1 + sample_bounded_integer(run, 4));
  default:
    return 1 + sample_bounded_integer(run, MAX_LENGTH);
  }
}

/* The last input is placed at the end of `input`, so that a sanitizer detects an out-of-bounds
 * read. If count > MAX_COUNT, the inputs may overlap. */
static hs_strided_input sample_inputs(test_run *run, size_t count, size_t rate) {
  const size_t length = sample_length(run, rate);
  const size_t disjoint_stride =
      sample_bounded_integer(run, 4) == 0 ? 0 : length + sample_bounded_integer(run, 8);
  const size_t stride = count > MAX_COUNT ? hs_min(disjoint_stride, (BUFFER_BYTES - length) / count)
                                          : disjoint_stride;
  return (hs_strided_input){input + BUFFER_BYTES - length - (count != 0 ? count - 1 : 0) * stride,
                            stride, length};
}

static void init_sponges(hs_sponge *sponge, hs_sponge *reference_sponge, unsigned function_index,
                         const uint8_t *prefix, size_t length) {
  if (function_index < 2) {
    hs_shake_init(sponge, 128U << function_index);
    ref_shake_init(reference_sponge, 128U << function_index);
  } else {
    hs_sha3_init(sponge, (size_t)16 * function_index);
    ref_sha3_init(reference_sponge, (size_t)16 * function_index);
  }
  hs_sponge_absorb(sponge, prefix, length);
  ref_sponge_absorb(reference_sponge, prefix, length);
}

/* Runs `batch` interleaved with a sponge of a random hash function and position. Returns the number
 * of items whose output must have been written. */
static size_t test_interleaved_sponge(test_run *run, const hs_keccak_batch *batch) {
  hs_sponge sponge;
  hs_sponge reference_sponge;
  uint8_t digests[2][32];
  const size_t length = sample_bounded_integer(run, BUFFER_BYTES / 4);
  init_sponges(&sponge, &reference_sponge, sample_bounded_integer(run, 5), input,
               sample_bounded_integer(run, 2) * sample_bounded_integer(run, 200));
  const size_t min_count =
      sample_bounded_integer(run, 2) ? batch->count : sample_bounded_integer(run, batch->count + 1);
  const size_t processed_count = hs_hash_batch_interleaved(
      batch, min_count, &sponge, input + BUFFER_BYTES - length, length, run->flags);
  ref_sponge_absorb(&reference_sponge, input + BUFFER_BYTES - length, length);
  hs_sponge_squeeze(&sponge, digests[0], sizeof *digests);
  ref_sponge_squeeze(&reference_sponge, digests[1], sizeof *digests);
  expect_equal_bytes(run, digests[0], digests[1], sizeof *digests, "hs_hash_batch_interleaved");
  const size_t clamped_count = hs_min(hs_max(processed_count, min_count), batch->count);
  expect_equal_bytes(run, (const uint8_t *)&processed_count, (const uint8_t *)&clamped_count,
                     sizeof processed_count, "the count from hs_hash_batch_interleaved");
  return clamped_count;
}

static void compare_with_reference(test_run *run, hs_keccak_batch batch,
                                   const hs_sponge *reference_prefix, bool is_interleaved) {
  const size_t buffer_bytes = batch.count > MAX_COUNT ? LONG_BUFFER_BYTES : BUFFER_BYTES;
  if (is_interleaved) {
    batch.count = test_interleaved_sponge(run, &batch);
  } else {
    hs_hash_batch(&batch, run->flags);
  }
  batch.prefix = reference_prefix;
  batch.out.bytes = reference;
  ref_hash_batch(&batch, 0);
  expect_equal_bytes(run, actual, reference, buffer_bytes, "hs_hash_batch");
}

static void test_hash_batch(test_run *run, unsigned function_index, size_t prefix_bytes,
                            bool is_interleaved) {
  hs_sponge sponge;
  hs_sponge reference_sponge;
  uint8_t skip[LONG_COUNT];
  init_sponges(&sponge, &reference_sponge, function_index, input, prefix_bytes);
  const size_t length = sample_length(run, sponge.rate);
  const size_t max_count = sample_bounded_integer(run, 12) == 0 ? LONG_COUNT : MAX_COUNT;
  hs_keccak_batch batch = {.prefix = &sponge,
                           .out = {actual, length + sample_bounded_integer(run, 8), length},
                           .count = sample_bounded_integer(run, max_count + 1)};
  for (size_t k = sample_bounded_integer(run, HS_KECCAK_BATCH_MAX_PARTS + 1); k > 0; k--) {
    batch.parts[k - 1] = sample_inputs(run, batch.count, sponge.rate);
  }
  for (size_t i = 0; i < batch.count; i++) {
    skip[i] = sample_bounded_integer(run, 3) == 0;
  }
  batch.skip = sample_bounded_integer(run, 2) ? skip : nullptr;
  compare_with_reference(run, batch, &reference_sponge, is_interleaved);
}

/* Large batches whose input and output lengths range from rate - 2 to rate + 1. */
static void test_block_boundaries(test_run *run, unsigned function_index) {
  hs_sponge sponge;
  hs_sponge reference_sponge;
  init_sponges(&sponge, &reference_sponge, function_index, input, 0);
  for (size_t length = sponge.rate - 2; length <= sponge.rate + 1U; length++) {
    const hs_keccak_batch batch = {.prefix = &sponge,
                                   .parts = {{input, 7, length}},
                                   .out = {actual, length + 1, length},
                                   .count = LONG_COUNT / 3};
    compare_with_reference(run, batch, &reference_sponge, false);
  }
}

static void test_absorb_squeeze_batch(test_run *run, unsigned function_index, size_t prefix_bytes) {
  static hs_sponge sponge[MAX_COUNT];
  static hs_sponge reference_sponge[MAX_COUNT];
  const size_t count = 1 + sample_bounded_integer(run, MAX_COUNT);
  for (size_t i = 0; i < count; i++) {
    init_sponges(&sponge[i], &reference_sponge[i], function_index, input + i, prefix_bytes);
  }
  for (size_t step = 0; step < 3; step++) {
    const hs_strided_input in = sample_inputs(run, count, sponge->rate);
    const size_t length = step == 2 ? sample_length(run, sponge->rate) : 0;
    hs_absorb_squeeze_batch(sponge, count, in, (hs_strided_output){actual, length + 1, length},
                            run->flags);
    ref_absorb_squeeze_batch(reference_sponge, count, in,
                             (hs_strided_output){reference, length + 1, length}, 0);
  }
  expect_equal_bytes(run, actual, reference, BUFFER_BYTES, "hs_absorb_squeeze_batch");
}

/* Tests each of the five hash functions with a prefix that ends at every position of its block. */
void test_keccak_batch(test_run *run) {
  for (unsigned i = 0; i < CASE_COUNT; i++) {
    fill_pattern(run, input, BUFFER_BYTES, i % PATTERN_COUNT);
    test_hash_batch(run, i % 5, i / 5, false);
    if (i % 2 == 0) {
      test_hash_batch(run, i % 5, i / 20, true);
    }
    if (i % 2 == 1) {
      test_hash_batch(run, i % 5, (size_t)8 * (i / 40), false);
    }
    if (i % 3 == 0) {
      test_absorb_squeeze_batch(run, i % 5, i / 5);
    }
  }
  fill_pattern(run, input, BUFFER_BYTES, 0);
  for (unsigned function_index = 0; function_index < 5; function_index++) {
    test_block_boundaries(run, function_index);
  }
}
