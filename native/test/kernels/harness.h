/* Compares a back end's kernels with the `ref` kernels, which the build links with the prefix ref_.
 * The tests use no C library, so they run on every target. */
#ifndef HEADSIGN_TEST_KERNELS_HARNESS_H
#define HEADSIGN_TEST_KERNELS_HARNESS_H

#include "core/bytes.h"

typedef struct test_run {
  unsigned flags;
  uint32_t random;
  unsigned passed;
  const char *failure; /* the label of the first failed comparison, or nullptr */
} test_run;

enum { PATTERN_COUNT = 4 };

/* Returns a pseudorandom integer in [0, `bound`). */
uint32_t sample_bounded_integer(test_run *run, uint32_t bound);

/* Fills `bytes` with `pattern`: 0 and 1 are random, 2 is all ones, and 3 is sparse random bits. */
void fill_pattern(test_run *run, uint8_t *bytes, size_t length, unsigned pattern);

void expect_equal_bytes(test_run *run, const uint8_t *a, const uint8_t *b, size_t length,
                        const char *label);

/* Declares test_NAME() for each kernel NAME. NAME.c contains the definition. */
#define DECLARE(kernel) void test_##kernel(test_run *run);
#include "kernel_list.h"
HS_EACH_KERNEL(DECLARE)
#undef DECLARE

/* Runs every kernel test. `seed` determines the random inputs, and must not be 0. */
test_run test_kernels(unsigned flags, uint32_t seed);

#endif
