#include "api/coins.h"

#include "kernels/keccak/sponge.h"

/* Requires: `text` has fewer than 256 characters. */
static void absorb_length_prefixed(hs_sponge *sponge, const char *text) {
  uint8_t length = 0;
  while (text[length] != '\0') {
    length++;
  }
  hs_sponge_absorb(sponge, &length, sizeof length);
  hs_sponge_absorb(sponge, (const uint8_t *)text, length);
}

void hs_derive_coins(uint8_t *coins, const headsign_info *info, bool is_prepared,
                     const uint8_t *secret_key, const uint8_t fresh[HEADSIGN_COINS_BYTES],
                     hs_bytes suffix) {
  uint8_t key_length[4];
  hs_store32(key_length, (uint32_t)info->secret_key_bytes);
  hs_sponge sponge;
  hs_shake_init(&sponge, 256);
  absorb_length_prefixed(&sponge, is_prepared ? "headsign prepared coins" : "headsign coins");
  absorb_length_prefixed(&sponge, info->id);
  hs_sponge_absorb(&sponge, key_length, sizeof key_length);
  hs_sponge_absorb(&sponge, secret_key, info->secret_key_bytes);
  hs_sponge_absorb(&sponge, fresh, HEADSIGN_COINS_BYTES);
  hs_sponge_absorb(&sponge, suffix.bytes, suffix.length);
  hs_sponge_squeeze(&sponge, coins, info->coins_bytes);
}

/* Never inlined, even under link-time optimization, so that hs_wipe_stack() zeroes this function's
 * stack frame. */
[[gnu::noinline]] void hs_derive_message_coins(uint8_t *coins, const headsign_info *info,
                                               const uint8_t *secret_key, hs_bytes randomness,
                                               hs_bytes message) {
  uint8_t digest[HEADSIGN_COINS_BYTES];
  const uint8_t *fresh = randomness.bytes;
  if (randomness.length != HEADSIGN_COINS_BYTES) {
    hs_sponge sponge;
    hs_shake_init(&sponge, 256);
    hs_sponge_absorb(&sponge, randomness.bytes, randomness.length);
    hs_sponge_squeeze(&sponge, digest, sizeof digest);
    fresh = digest;
  }
  hs_derive_coins(coins, info, false, secret_key, fresh, message);
}
