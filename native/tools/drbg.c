#include "tools/drbg.h"

#include <string.h>

enum { BLOCK_BYTES = 16, KEY_BYTES = 32, ROUND_COUNT = 14 };

static uint8_t xtime(uint8_t x) { return (uint8_t)(x << 1 ^ (x >> 7) * 0x1B); }

/* 3 generates the multiplicative group of GF(256), so the inverse of 3^i is 3^(255 - i). */
static void compute_sbox(uint8_t sbox[256]) {
  uint8_t powers[256] = {1};
  for (size_t i = 1; i < 256; i++) {
    powers[i] = powers[i - 1] ^ xtime(powers[i - 1]);
  }
  sbox[0] = 0x63;
  for (size_t i = 0; i < 255; i++) {
    const unsigned inverse = powers[255 - i];
    const unsigned affine = inverse ^ inverse << 1 ^ inverse << 2 ^ inverse << 3 ^ inverse << 4;
    sbox[powers[i]] = (uint8_t)(affine ^ affine >> 8 ^ 0x63);
  }
}

static void expand_key(uint8_t round_keys[(ROUND_COUNT + 1) * BLOCK_BYTES], const drbg *generator) {
  memcpy(round_keys, generator->key, KEY_BYTES);
  for (size_t offset = KEY_BYTES; offset < (size_t)(ROUND_COUNT + 1) * BLOCK_BYTES; offset += 4) {
    for (size_t i = 0; i < 4; i++) {
      const uint8_t previous = round_keys[offset - 4 + (i + (offset % KEY_BYTES == 0)) % 4];
      round_keys[offset + i] = round_keys[offset + i - KEY_BYTES] ^
                               (offset % BLOCK_BYTES == 0 ? generator->sbox[previous] : previous);
    }
    if (offset % KEY_BYTES == 0) {
      round_keys[offset] ^= (uint8_t)(1 << (offset / KEY_BYTES - 1));
    }
  }
}

static void generate_block(drbg *generator, uint8_t block[BLOCK_BYTES]) {
  uint8_t round_keys[(ROUND_COUNT + 1) * BLOCK_BYTES];
  expand_key(round_keys, generator);
  for (size_t i = BLOCK_BYTES; i > 0 && ++generator->counter[i - 1] == 0;) {
    i--;
  }
  for (size_t i = 0; i < BLOCK_BYTES; i++) {
    block[i] = generator->counter[i] ^ round_keys[i];
  }
  for (size_t round = 1; round <= ROUND_COUNT; round++) {
    uint8_t shifted[BLOCK_BYTES];
    for (size_t i = 0; i < BLOCK_BYTES; i++) {
      shifted[i] = generator->sbox[block[(i + 4 * (i % 4)) % BLOCK_BYTES]];
    }
    for (size_t i = 0; i < BLOCK_BYTES; i++) {
      const uint8_t *column = shifted + i / 4 * 4;
      const uint8_t mix =
          column[0] ^ column[1] ^ column[2] ^ column[3] ^ xtime(shifted[i] ^ column[(i + 1) % 4]);
      block[i] = shifted[i] ^ (round < ROUND_COUNT ? mix : 0) ^ round_keys[round * BLOCK_BYTES + i];
    }
  }
}

static void update_state(drbg *generator, const uint8_t *seed) {
  uint8_t new_state[DRBG_SEED_BYTES];
  for (size_t offset = 0; offset < sizeof new_state; offset += BLOCK_BYTES) {
    generate_block(generator, new_state + offset);
  }
  for (size_t i = 0; seed && i < sizeof new_state; i++) {
    new_state[i] ^= seed[i];
  }
  memcpy(generator->key, new_state, KEY_BYTES);
  memcpy(generator->counter, new_state + KEY_BYTES, BLOCK_BYTES);
}

void drbg_init(drbg *generator, const uint8_t seed[DRBG_SEED_BYTES]) {
  memset(generator, 0, sizeof *generator);
  compute_sbox(generator->sbox);
  update_state(generator, seed);
}

int drbg_fill(void *generator, uint8_t *bytes, size_t length) {
  for (size_t offset = 0; offset < length; offset += BLOCK_BYTES) {
    uint8_t block[BLOCK_BYTES];
    generate_block(generator, block);
    memcpy(bytes + offset, block, length - offset < BLOCK_BYTES ? length - offset : BLOCK_BYTES);
  }
  update_state(generator, nullptr);
  return 0;
}
