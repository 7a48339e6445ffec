/* Quadratic maps are evaluated at 128 points in parallel. */
#ifndef HEADSIGN_NEON_GF4_WORD_H
#define HEADSIGN_NEON_GF4_WORD_H

#include "core/bytes.h"

typedef uint32_t word __attribute__((vector_size(16)));

HS_INLINE word broadcast_u32(uint32_t bits) { return (word){0} + bits; }

#endif
