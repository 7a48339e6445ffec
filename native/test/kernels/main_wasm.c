/* Exports the kernel tests and the Keccak probe from a WebAssembly module that is never
 * published. */
#include "test/kernels/harness.h"
#include "tools/keccak_probe.h"

/* Returns the number of comparisons, or the negated address of the first failure's label. */
__attribute__((export_name("test_kernels"))) long export_test_kernels(void);
__attribute__((export_name("probe_keccak"))) unsigned export_probe_keccak(void);

long export_test_kernels(void) {
  const test_run run = test_kernels(0, 1);
  return run.failure ? -(long)run.failure : (long)run.passed;
}

unsigned export_probe_keccak(void) { return run_keccak_probe(0); }
