#include <stdio.h>
#include <stdlib.h>

#include "test/kernels/harness.h"
#include "tools/fixture.h"

int main(int argc, char **argv) {
  const unsigned flags = extract_flags(&argc, argv);
  const uint32_t seed = argc > 1 ? (uint32_t)strtoul(argv[1], nullptr, 10) : 0;
  const test_run run = test_kernels(flags, seed != 0 ? seed : 1);
  if (run.failure) {
    fprintf(stderr, "%s differs from the expected output\n", run.failure);
    return 1;
  }
  printf("%s: %u comparisons agree\n", headsign_kernels(flags), run.passed);
  return 0;
}
