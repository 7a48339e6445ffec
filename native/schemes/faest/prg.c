#include "schemes/faest/prg.h"

void hs_faest_allocate_prg(faest_prg *prg, const faest_params *p, hs_arena *arena) {
  hs_aes_init(&prg->aes, p->lambda_bytes, sizeof(hs_block), p->field.flags);
  const size_t lane_count = prg->aes.lane_count;
  prg->lane_upper_words = hs_arena_alloc(arena, sizeof(hs_block) * lane_count);
  prg->round_keys = hs_arena_alloc(arena, hs_aes_get_schedule_bytes(&prg->aes));
  prg->memo = hs_arena_alloc(arena, hs_aes_get_memo_bytes(&prg->aes));
  prg->blocks = hs_arena_alloc(arena, 2 * sizeof(hs_block) * lane_count);
  prg->bitsliced = hs_arena_alloc(arena, 2 * sizeof(hs_block) * lane_count);
}

void hs_faest_prg_set_iv(faest_prg *prg, const uint8_t *iv) {
  prg->iv = *(const hs_block *)iv;
  hs_zero_bytes((uint8_t *)prg->blocks, 2 * sizeof(hs_block) * prg->aes.lane_count);
}

void hs_faest_prg_set_seeds(faest_prg *prg, const uint8_t *seeds, size_t stride,
                            size_t seed_count) {
  const hs_aes *aes = &prg->aes;
  const size_t lambda_bytes = aes->key_bytes;
  hs_block *low = prg->blocks;
  hs_block *high = low + aes->lane_count;
  for (size_t i = 0; i < seed_count; i++, seeds += stride) {
    low[i] = *(const hs_block *)seeds;
    if (lambda_bytes == 24) {
      hs_store64((uint8_t *)(high + i), hs_load64(seeds + 16));
    } else if (lambda_bytes == 32) {
      high[i] = *(const hs_block *)(seeds + 16);
    }
  }
  prg->seed_count = seed_count;
  prg->memo->stale = true;
  aes->impl->expand_lane_keys(aes, prg->round_keys,
                              aes->impl->bitslice(prg->bitsliced, low, (lambda_bytes + 8) / 16),
                              seed_count);
}

void hs_faest_prg_set_tweaks(faest_prg *prg, uint32_t first_tweak, uint32_t increment) {
  const size_t lane_count = prg->aes.lane_count;
  const uint32_t upper_word = prg->iv[3] + first_tweak;
  prg->memo->stale = true;
  prg->common_upper_word = increment == 0 ? upper_word : 0;
  if (increment == 0) {
    hs_zero_bytes((uint8_t *)prg->lane_upper_words, sizeof(hs_block) * lane_count);
    return;
  }
  hs_block lane_block = {0, 0, 0, upper_word};
  for (hs_block *block = prg->blocks, *end = block + lane_count; block < end; block++) {
    *block = lane_block;
    lane_block += (hs_block){0, 0, 0, increment};
  }
  /* An implementation that does not bitslice returns its input without copying it. */
  if (prg->aes.impl->bitslice(prg->lane_upper_words, prg->blocks, 1) != prg->lane_upper_words) {
    hs_copy_bytes((uint8_t *)prg->lane_upper_words, (const uint8_t *)prg->blocks,
                  sizeof(hs_block) * lane_count);
  }
}

const hs_block *hs_faest_prg_generate_block(const faest_prg *prg, size_t block_index) {
  const hs_aes *aes = &prg->aes;
  /* The counter block is AddToLowerWord(iv, block_index). */
  const hs_block counter = {prg->iv[0] + (uint32_t)block_index, prg->iv[1], prg->iv[2],
                            prg->common_upper_word};
  aes->impl->encrypt_with_lane_keys(aes, prg->bitsliced, prg->lane_upper_words,
                                    (const uint8_t *)&counter, prg->round_keys, prg->seed_count,
                                    prg->memo);
  return prg->bitsliced;
}

/* Writes blocks[i] at byte `offset` of output i < lane_count, omitting each 8-byte half that is
 * outside [0, out.length). */
static void scatter_blocks(hs_strided_output out, ptrdiff_t offset, const hs_block *blocks,
                           size_t lane_count) {
  if (offset >= 0 && offset + 16 <= (ptrdiff_t)out.length) {
    uint8_t *destination = out.bytes + offset;
    for (size_t i = 0; i < lane_count; i++, destination += out.stride) {
      *(hs_block *)destination = blocks[i];
    }
  } else if (offset + 8 >= 0 && offset < (ptrdiff_t)out.length && out.length != 0) {
    const size_t source_offset = offset < 0 ? 8 : 0;
    for (size_t i = 0; i < lane_count; i++) {
      hs_store64(out.bytes + i * out.stride + (offset < 0 ? 0 : offset),
                 hs_load64((const uint8_t *)(blocks + i) + source_offset));
    }
  }
}

void hs_faest_prg_generate(const faest_prg *prg, hs_strided_output head, hs_strided_output tail) {
  for (size_t offset = 0; offset < head.length + tail.length; offset += sizeof(hs_block)) {
    const hs_block *bitsliced = hs_faest_prg_generate_block(prg, offset / sizeof(hs_block));
    const hs_block *blocks = prg->aes.impl->unbitslice(prg->blocks, bitsliced, 1);
    scatter_blocks(head, (ptrdiff_t)offset, blocks, prg->seed_count);
    scatter_blocks(tail, (ptrdiff_t)offset - (ptrdiff_t)head.length, blocks, prg->seed_count);
  }
}
