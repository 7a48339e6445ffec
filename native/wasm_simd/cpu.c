#include "core/cpu.h"

#include "headsign.h"

unsigned hs_cpu_get_features([[maybe_unused]] unsigned flags) { return 0; }

const char *headsign_kernels([[maybe_unused]] unsigned flags) { return "wasm-simd"; }
