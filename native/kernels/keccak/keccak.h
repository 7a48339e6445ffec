/* Kernel contract: one Keccak-f[1600] state (FIPS 202). In these kernels, "word" denotes a 64-bit
 * lane of FIPS 202, and "lane" denotes one of several states in a SIMD vector.
 * Secret: the state and all data. Public: offsets and lengths. */
#ifndef HEADSIGN_KERNELS_KECCAK_KECCAK_H
#define HEADSIGN_KERNELS_KECCAK_KECCAK_H

#include <stddef.h>
#include <stdint.h>

enum { HS_KECCAK_WORDS = 25 };

/* The bit layout is specific to the back end. Zero bytes represent the zero state in every
 * layout. */
typedef struct hs_keccak {
  uint64_t words[HS_KECCAK_WORDS];
} hs_keccak;

void hs_keccak_permute(hs_keccak *state);

/* hs_keccak_add_bytes() XORs `length` bytes into `state` at `offset`, and hs_keccak_extract_bytes()
 * copies that range to `bytes`. Requires: offset + length <= 200. */
void hs_keccak_add_bytes(hs_keccak *state, size_t offset, const uint8_t *bytes, size_t length);
void hs_keccak_extract_bytes(const hs_keccak *state, size_t offset, uint8_t *bytes, size_t length);

#endif
