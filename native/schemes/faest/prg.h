/* PRG(sd, iv, twk) of Fig. 3.6: AES-lambda in counter mode, with one seed in each AES lane. */
#ifndef HEADSIGN_SCHEMES_FAEST_PRG_H
#define HEADSIGN_SCHEMES_FAEST_PRG_H

#include "kernels/aes/aes.h"
#include "schemes/faest/params.h"

/* A block batch has one AES block for each lane. */
typedef struct faest_prg {
  hs_aes aes;
  size_t seed_count; /* the number of lanes in use */
  hs_block iv;
  /* The upper word of a lane's counter block is `common_upper_word` XOR its entry in the bitsliced
   * batch `lane_upper_words`. At most one of the two operands is nonzero. */
  uint32_t common_upper_word;
  hs_block *lane_upper_words;
  hs_block *round_keys;
  hs_aes_memo *memo;
  hs_block *blocks;    /* two block batches in byte representation */
  hs_block *bitsliced; /* two bitsliced block batches */
} faest_prg;

void hs_faest_allocate_prg(faest_prg *prg, const faest_params *p, hs_arena *arena);
void hs_faest_prg_set_iv(faest_prg *prg, const uint8_t *iv);

/* Sets the seed of lane i < seed_count to the lambda bits at seeds + i * stride.
 * Requires: seed_count <= aes.lane_count. */
void hs_faest_prg_set_seeds(faest_prg *prg, const uint8_t *seeds, size_t stride, size_t seed_count);

/* AddToUpperWord: sets the tweak of lane i to first_tweak + i * increment. */
void hs_faest_prg_set_tweaks(faest_prg *prg, uint32_t first_tweak, uint32_t increment);

/* Returns block `block_index` of every lane's output, bitsliced. The result is valid until the next
 * call on `prg`. */
const hs_block *hs_faest_prg_generate_block(const faest_prg *prg, size_t block_index);

/* Writes the first head.length bytes of each lane's output to `head`, and the next tail.length
 * bytes to `tail`. Requires: both lengths are multiples of 8, and their sum is a multiple of 16. */
void hs_faest_prg_generate(const faest_prg *prg, hs_strided_output head, hs_strided_output tail);

#endif
