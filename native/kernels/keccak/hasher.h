/* Incremental SHAKE256 or SHA-512, selected at run time. An hs_hasher contains no pointer, so it
 * can be copied. */
#ifndef HEADSIGN_KERNELS_KECCAK_HASHER_H
#define HEADSIGN_KERNELS_KECCAK_HASHER_H

#include "core/sha512.h"
#include "headsign.h"
#include "kernels/keccak/sponge.h"

typedef struct hs_hasher {
  headsign_hash hash;
  union {
    hs_sponge shake;
    hs_sha512 sha512;
  };
} hs_hasher;

[[nodiscard]] static inline bool hs_is_valid_hash(headsign_hash hash) {
  return hash == HEADSIGN_SHAKE256 || hash == HEADSIGN_SHA512;
}

static inline void hs_hasher_init(hs_hasher *hasher, headsign_hash hash) {
  hasher->hash = hash;
  if (hash == HEADSIGN_SHA512) {
    hs_sha512_init(&hasher->sha512);
  } else {
    hs_shake_init(&hasher->shake, 256);
  }
}

static inline void hs_hasher_update(hs_hasher *hasher, const uint8_t *bytes, size_t length) {
  if (hasher->hash == HEADSIGN_SHA512) {
    hs_sha512_update(&hasher->sha512, bytes, length);
  } else {
    hs_sponge_absorb(&hasher->shake, bytes, length);
  }
}

/* Writes `length` bytes to `digest`.
 * Requires: with SHA-512, `length` is 64. */
static inline void hs_hasher_final(hs_hasher *hasher, uint8_t *digest, size_t length) {
  if (hasher->hash == HEADSIGN_SHA512) {
    hs_sha512_final(&hasher->sha512, digest);
  } else {
    hs_sponge_squeeze(&hasher->shake, digest, length);
  }
}

#endif
