/* Quadratic maps are evaluated at 64 points in parallel. */
#ifndef HEADSIGN_REF_GF4_WORD_H
#define HEADSIGN_REF_GF4_WORD_H

#include "core/bytes.h"

typedef uint64_t word;

HS_INLINE word broadcast_u32(uint32_t bits) { return (word)bits << 32 | bits; }

#endif
