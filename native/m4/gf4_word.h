/* Quadratic maps are evaluated at 32 points in parallel: an element is two registers, loaded by one
 * LDRD. */
#ifndef HEADSIGN_M4_GF4_WORD_H
#define HEADSIGN_M4_GF4_WORD_H

#include "core/bytes.h"

typedef uint32_t word;

HS_INLINE word broadcast_u32(uint32_t bits) { return bits; }

#endif
