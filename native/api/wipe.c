#include "api/wipe.h"

#include "configuration.h"
#include "core/bytes.h"
#include "core/injection.h"
#include "headsign.h"

/* cmake/library.cmake enables optimization in every build type. */
#ifndef __OPTIMIZE__
#error "compiled with -O0, where stack frames exceed HS_STACK_WIPE_BYTES; expected -O2, -O3 or -Os"
#endif

void headsign_wipe(void *memory, size_t bytes) {
  /* hs_zero_bytes() may use instructions that an unsupported processor lacks. */
  if (headsign_kernels(0)) {
    hs_zero_bytes(memory, bytes);
  } else if (bytes != 0) {
    __builtin_memset(memory, 0, bytes);
  }
  __asm__ volatile("" : : "r"(memory) : "memory");
}

[[gnu::noinline]] void hs_wipe_stack(void) {
  HS_INJECTION_POINT(wipe_stack);
#if HS_STACK_WIPE_BYTES > 0
  uint8_t frames[HS_STACK_WIPE_BYTES];
  headsign_wipe(frames, sizeof frames);
#endif
}
