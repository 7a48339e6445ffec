#include "test/kernels/harness.h"

uint32_t sample_bounded_integer(test_run *run, uint32_t bound) {
  run->random ^= run->random << 13;
  run->random ^= run->random >> 17;
  run->random ^= run->random << 5;
  return run->random % bound;
}

void fill_pattern(test_run *run, uint8_t *bytes, size_t length, unsigned pattern) {
  for (size_t i = 0; i < length; i++) {
    if (pattern == 3) {
      bytes[i] = (uint8_t)(1U << sample_bounded_integer(run, 32));
    } else {
      bytes[i] = pattern == 2 ? 0xFF : (uint8_t)sample_bounded_integer(run, 256);
    }
  }
}

void expect_equal_bytes(test_run *run, const uint8_t *a, const uint8_t *b, size_t length,
                        const char *label) {
  if (hs_ct_equal(a, b, length)) {
    run->passed++;
  } else if (!run->failure) {
    run->failure = label;
  }
}

test_run test_kernels(unsigned flags, uint32_t seed) {
  test_run run = {.flags = flags, .random = seed};
#define RUN(kernel) test_##kernel(&run);
  HS_EACH_KERNEL(RUN)
  return run;
}
