/* SHA-3, SHAKE (FIPS 202) and cSHAKE (SP 800-185) on one state. An hs_sponge contains no pointer,
 * so a copy reuses an absorbed prefix. */
#ifndef HEADSIGN_KERNELS_KECCAK_SPONGE_H
#define HEADSIGN_KERNELS_KECCAK_SPONGE_H

#include "kernels/keccak/keccak.h"

enum { HS_SPONGE_FINAL_PADDING = 0x80 };

typedef struct hs_sponge {
  hs_keccak state;
  uint8_t rate;     /* block size in bytes, a multiple of 8 */
  uint8_t position; /* byte offset in the block; less than `rate` while absorbing */
  uint8_t suffix;   /* the domain bits and the first bit of padding; 0 once squeezing */
} hs_sponge;

/* Initializes `sponge` as SHAKE128 or SHAKE256: `bits` is 128 or 256. */
void hs_shake_init(hs_sponge *sponge, unsigned bits);

/* Initializes `sponge` as cSHAKE with `customization` and an empty function name.
 * Requires: 1 <= length <= 31. */
void hs_cshake_init(hs_sponge *sponge, unsigned bits, const uint8_t *customization, size_t length);

/* Initializes `sponge` as SHA-3: `digest_bytes` is 32, 48 or 64. */
void hs_sha3_init(hs_sponge *sponge, size_t digest_bytes);

/* Requires: hs_sponge_squeeze() has not been called on `sponge`. */
void hs_sponge_absorb(hs_sponge *sponge, const uint8_t *bytes, size_t length);

/* Writes `length` output bytes of `sponge` to `bytes`. The first call pads the input; later calls
 * continue the output stream. */
void hs_sponge_squeeze(hs_sponge *sponge, uint8_t *bytes, size_t length);

#endif
