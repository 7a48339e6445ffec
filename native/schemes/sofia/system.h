/* The MQ system F. Its coefficients exceed a microcontroller's RAM, so F is processed in chunks of
 * equations: a single chunk from an expanded key, or `equations_per_chunk` equations at a time
 * sampled from the seed. */
#ifndef HEADSIGN_SOFIA_SYSTEM_H
#define HEADSIGN_SOFIA_SYSTEM_H

#include "core/scheme.h"
#include "kernels/gf4/quadratic.h"
#include "kernels/keccak/sponge.h"

typedef struct sofia_system {
  hs_quadratic_map chunk;
  const uint8_t *seed, *expanded_key;
  size_t equations_per_chunk;
  uint8_t *chunk_buffer, *stream_output;
  hs_sponge stream;
} sofia_system;

size_t hs_sofia_get_expanded_key_bytes(void);

void hs_sofia_allocate_system(sofia_system *F, hs_call *call);

/* Sets `F` to the system of `seed`, before its first chunk. Returns false if `F->expanded_key` was
 * expanded from a different seed. */
[[nodiscard]] bool hs_sofia_init_system(sofia_system *F, const uint8_t *seed);

/* Loads the next equations into `F->chunk`. Returns false when no equations remain. */
[[nodiscard]] bool hs_sofia_load_next_chunk(sofia_system *F);

[[nodiscard]] headsign_status hs_sofia_expand_key(hs_call *call, uint8_t *expanded_key,
                                                  const uint8_t *public_key);

#endif
