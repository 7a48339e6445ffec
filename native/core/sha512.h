/* Incremental SHA-512 (FIPS 180-4), for signing streams. */
#ifndef HEADSIGN_CORE_SHA512_H
#define HEADSIGN_CORE_SHA512_H

#include <stddef.h>
#include <stdint.h>

enum { HS_SHA512_BLOCK_BYTES = 128, HS_SHA512_DIGEST_BYTES = 64 };

typedef struct hs_sha512 {
  uint64_t chain[8];
  uint64_t length; /* total input length in bytes */
  uint8_t block[HS_SHA512_BLOCK_BYTES];
} hs_sha512;

void hs_sha512_init(hs_sha512 *hash);
void hs_sha512_update(hs_sha512 *hash, const uint8_t *bytes, size_t length);
void hs_sha512_final(hs_sha512 *hash, uint8_t digest[HS_SHA512_DIGEST_BYTES]);

#endif
