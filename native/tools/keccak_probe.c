#include "tools/keccak_probe.h"

#include "kernels/keccak_batch/keccak_batch.h"

/* With a rate of one word, the permutation accounts for nearly all of the running time. */
static constexpr size_t STATE_COUNT = 32;
static constexpr size_t RATE_BYTES = 8;
static constexpr size_t BLOCK_COUNT = 64;

unsigned run_keccak_probe(unsigned flags) {
  static const uint8_t input[RATE_BYTES * BLOCK_COUNT - 1] = {};
  uint8_t output[STATE_COUNT][RATE_BYTES];
  hs_sponge prefix;
  hs_shake_init(&prefix, 128);
  prefix.rate = RATE_BYTES;
  hs_hash_batch(&(hs_keccak_batch){.prefix = &prefix,
                                   .parts = {{input, 0, sizeof input}},
                                   .out = {output[0], RATE_BYTES, RATE_BYTES},
                                   .count = STATE_COUNT},
                flags);
  __asm__ volatile("" : : "r"(output) : "memory");
  return STATE_COUNT * BLOCK_COUNT;
}
