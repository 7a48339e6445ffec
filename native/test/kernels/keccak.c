#include "test/kernels/harness.h"
#include "test/kernels/oracle.h"

void test_keccak(test_run *run) {
  enum { STATE_BYTES = sizeof(hs_keccak) };
  hs_keccak actual = {{0}};
  hs_keccak reference = {{0}};
  for (size_t offset = 0; offset < STATE_BYTES; offset++) {
    uint8_t a[STATE_BYTES];
    uint8_t b[STATE_BYTES];
    const size_t length = 1 + sample_bounded_integer(run, STATE_BYTES - (uint32_t)offset);
    fill_pattern(run, a, length, offset % PATTERN_COUNT);
    hs_keccak_add_bytes(&actual, offset, a, length);
    ref_keccak_add_bytes(&reference, offset, a, length);
    hs_keccak_permute(&actual);
    ref_keccak_permute(&reference);
    hs_keccak_extract_bytes(&actual, offset, a, STATE_BYTES - offset);
    ref_keccak_extract_bytes(&reference, offset, b, STATE_BYTES - offset);
    expect_equal_bytes(run, a, b, STATE_BYTES - offset, "hs_keccak");
  }
}
