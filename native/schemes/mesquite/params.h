/* Mesquite's parameter sets. */
#ifndef HEADSIGN_MESQUITE_PARAMS_H
#define HEADSIGN_MESQUITE_PARAMS_H

#include "core/scheme.h"

constexpr size_t MESQUITE_MAX_SEED_BYTES = 32;
constexpr size_t MESQUITE_MAX_VECTOR_BYTES = 40;
constexpr size_t MESQUITE_MAX_PLANE_STREAM_BYTES = 32;
constexpr size_t MESQUITE_MAX_PARTIES = 16;

typedef struct mesquite_params {
  headsign_algorithm algorithm;
  uint8_t set_byte;
  unsigned shake_bits;
  size_t seed_bytes, digest_bytes, vector_bytes;
  size_t plane_stream_bytes; /* XOF output consumed per bit plane of a coefficient */
  size_t n;                  /* number of variables, and of equations */
  unsigned depth;            /* depth of a party tree: log2 N */
  size_t N, M;               /* number of parties, and of executions */
  size_t tau;                /* number of online executions */
  size_t min_signature_bytes, max_signature_bytes;
} mesquite_params;

const headsign_algorithm *hs_mesquite_get_algorithm(size_t index);

static inline const mesquite_params *mesquite_get_params(const headsign_algorithm *algorithm) {
  return (const mesquite_params *)algorithm;
}

/* Returns the size of the sibling path that reveals all seeds except the hidden party's seed. */
static inline size_t mesquite_get_path_bytes(const mesquite_params *params) {
  return params->depth * params->seed_bytes;
}

#endif
