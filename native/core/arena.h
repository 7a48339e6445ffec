/* Bump allocator over the caller's workspace. If `memory` is nullptr the arena only counts bytes,
 * so one function both allocates a workspace's buffers and computes the workspace size.
 *
 * With HEADSIGN_SANITIZE a red zone follows each allocation, and AddressSanitizer reports any
 * access to an unallocated byte of the workspace. */
#ifndef HEADSIGN_CORE_ARENA_H
#define HEADSIGN_CORE_ARENA_H

#include "core/bytes.h"

#ifdef HS_RED_ZONES
#include <sanitizer/asan_interface.h>
#define HS_ASAN_POISON(memory, bytes) __asan_poison_memory_region(memory, bytes)
#define HS_ASAN_UNPOISON(memory, bytes) __asan_unpoison_memory_region(memory, bytes)
enum { HS_RED_ZONE_BYTES = 64 };
#else
#define HS_ASAN_POISON(memory, bytes) ((void)(memory))
#define HS_ASAN_UNPOISON(memory, bytes) ((void)(memory))
enum { HS_RED_ZONE_BYTES = 0 };
#endif

enum {
  HS_ARENA_ALIGNMENT = 16,
  /* Vector kernels may access up to HS_OVERREAD_PADDING bytes past an operand, so every arena ends
     with this padding. */
  HS_OVERREAD_PADDING = 32
};

typedef struct hs_arena {
  uint8_t *memory;
  size_t used_bytes;
} hs_arena;

/* Returns `bytes` uninitialized bytes, or nullptr if `arena->memory` is nullptr. */
static inline void *hs_arena_alloc(hs_arena *arena, size_t bytes) {
  uint8_t *allocation = arena->memory ? arena->memory + arena->used_bytes : nullptr;
  if (allocation) {
    HS_ASAN_UNPOISON(allocation, bytes);
  }
  arena->used_bytes += hs_round_up(bytes, HS_ARENA_ALIGNMENT) + HS_RED_ZONE_BYTES;
  return allocation;
}

/* Allocates `bytes` for an operand of a kernel whose contract names HS_OVERREAD_PADDING. Without
 * red zones no padding is added: the kernel reads into the next allocation without modifying it. */
static inline void *hs_arena_alloc_padded(hs_arena *arena, size_t bytes) {
  return hs_arena_alloc(arena, bytes + (HS_RED_ZONE_BYTES != 0 ? HS_OVERREAD_PADDING : 0));
}

#endif
