/* Defines hs_keccak_add_bytes() and hs_keccak_extract_bytes() for a back end that stores the state
 * as 25 little-endian words, in the order of FIPS 202. */
#ifndef HEADSIGN_KERNELS_KECCAK_STANDARD_LAYOUT_H
#define HEADSIGN_KERNELS_KECCAK_STANDARD_LAYOUT_H

#include "core/bytes.h"
#include "kernels/keccak/keccak.h"

void hs_keccak_add_bytes(hs_keccak *state, size_t offset, const uint8_t *bytes, size_t length) {
  hs_xor_bytes((uint8_t *)state->words + offset, bytes, length);
}

void hs_keccak_extract_bytes(const hs_keccak *state, size_t offset, uint8_t *bytes, size_t length) {
  hs_copy_bytes(bytes, (const uint8_t *)state->words + offset, length);
}

#endif
