/* Hedged derivation of signing coins (docs/api.md, "Seeds and coins"), for C and JavaScript. */
#ifndef HEADSIGN_API_COINS_H
#define HEADSIGN_API_COINS_H

#include "core/scheme.h"

/* Writes info->coins_bytes bytes to `coins`:
 *
 *     SHAKE256(u8(label length) || label || u8(id length) || id
 *              || u32(secret key length) || secret_key || fresh || suffix)
 *
 * `is_prepared` selects the label. `suffix` is the signed bytes, or a counter if `is_prepared`.
 * `fresh` has a fixed length, so that the boundary between `fresh` and `suffix` is unambiguous.
 * Secret: secret_key, fresh, coins. The caller wipes the stack. */
void hs_derive_coins(uint8_t *coins, const headsign_info *info, bool is_prepared,
                     const uint8_t *secret_key, const uint8_t fresh[HEADSIGN_COINS_BYTES],
                     hs_bytes suffix);

/* Calls hs_derive_coins() for `message`. `fresh` is `randomness` if `randomness.length` is
 * HEADSIGN_COINS_BYTES, and otherwise SHAKE256(randomness) with that output length. */
void hs_derive_message_coins(uint8_t *coins, const headsign_info *info, const uint8_t *secret_key,
                             hs_bytes randomness, hs_bytes message);

#endif
