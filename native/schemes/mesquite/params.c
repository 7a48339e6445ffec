#include "schemes/mesquite/params.h"

extern const hs_scheme hs_mesquite;

#define LEVEL(bits, seed, variables, plane_stream)                                                 \
  .shake_bits = (bits), .seed_bytes = (seed), .digest_bytes = 2 * (size_t)(seed),                  \
  .vector_bytes = (variables) / 4, .plane_stream_bytes = (plane_stream), .n = (variables)
#define LEVEL_I LEVEL(128, 16, 88, 16)
#define LEVEL_III LEVEL(256, 24, 128, 16)
#define LEVEL_V LEVEL(256, 32, 160, 32)

#define PARAMETER_SET(level, variant, byte, log_N, executions, online, min_bytes, max_bytes)       \
  {{"mesquite-" #level "-" #variant, &hs_mesquite},                                                \
   .set_byte = (byte),                                                                             \
   LEVEL_##level,                                                                                  \
   .depth = (log_N),                                                                               \
   .N = 1 << (log_N),                                                                              \
   .M = (executions),                                                                              \
   .tau = (online),                                                                                \
   .min_signature_bytes = (min_bytes),                                                             \
   .max_signature_bytes = (max_bytes)}

// clang-format off
static const mesquite_params parameter_sets[] = {
    PARAMETER_SET(I, fast, 1, 3, 176, 51, 5426, 10580),
    PARAMETER_SET(I, compact, 2, 4, 232, 37, 4590, 9772),
    PARAMETER_SET(III, fast, 3, 3, 276, 74, 11584, 23600),
    PARAMETER_SET(III, compact, 4, 4, 354, 55, 10016, 21856),
    PARAMETER_SET(V, fast, 5, 3, 372, 98, 20048, 41440),
    PARAMETER_SET(V, compact, 6, 4, 460, 74, 17520, 38336),
};
// clang-format on

const headsign_algorithm *hs_mesquite_get_algorithm(size_t index) {
  return index < sizeof parameter_sets / sizeof parameter_sets[0] ? &parameter_sets[index].algorithm
                                                                  : nullptr;
}
