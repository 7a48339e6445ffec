/* The code that SOFIA's signer and verifier share: the hash H, the challenges, and scalar
 * multiplication of vectors. */
#ifndef HEADSIGN_SOFIA_PROTOCOL_H
#define HEADSIGN_SOFIA_PROTOCOL_H

#include "kernels/keccak_batch/keccak_batch.h"
#include "schemes/sofia/params.h"

typedef struct sofia_challenge {
  uint8_t alpha, b;
} sofia_challenge;

/* Initializes `sponge` as H, which is SHAKE128 with no prefix, and absorbs `length` bytes. */
void hs_sofia_hash_init(hs_sponge *sponge, const uint8_t *bytes, size_t length);

/* Applies H to each item of `batch`. `batch.prefix` is ignored. */
void hs_sofia_hash_batch(hs_keccak_batch batch, unsigned flags);

/* Step 5: samples every round's alpha, and then every round's b, from the bits of H(digest). */
void hs_sofia_derive_challenges(sofia_challenge challenges[SOFIA_ROUND_COUNT],
                                const uint8_t *digest);

/* sum += alpha x, where `alpha` = l + 2h encodes the element l + h w of GF(4). */
void hs_sofia_add_multiple(uint8_t *sum, unsigned alpha, const uint8_t *x);

#endif
