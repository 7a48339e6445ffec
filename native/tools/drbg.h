/* The DRBG of NIST's known-answer tests: AES-256 CTR_DRBG with no derivation function.
 * For tests only: this implementation is not constant time. */
#ifndef HEADSIGN_TOOLS_DRBG_H
#define HEADSIGN_TOOLS_DRBG_H

#include <stddef.h>
#include <stdint.h>

enum { DRBG_SEED_BYTES = 48 };

typedef struct drbg {
  uint8_t sbox[256];
  uint8_t key[32], counter[16];
} drbg;

void drbg_init(drbg *generator, const uint8_t seed[DRBG_SEED_BYTES]);

/* Writes `length` bytes from `generator` to `bytes`, and returns 0. Usable as headsign_random's
 * `fill`. */
int drbg_fill(void *generator, uint8_t *bytes, size_t length);

#endif
