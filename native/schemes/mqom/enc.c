#include "schemes/mqom/enc.h"

void hs_mqom_allocate_enc(mqom_enc *enc, const mqom_params *p, hs_call *call) {
  const size_t block_bytes = hs_round_up(p->lambda_bytes, sizeof(hs_block));
  hs_aes_init(&enc->aes, block_bytes, block_bytes, call->flags);
  enc->lambda_bytes = p->lambda_bytes;
  enc->lane_count = enc->aes.lane_count;
  enc->part_count = block_bytes / sizeof(hs_block);
  enc->tweak_bytes = p->one_tree ? 3 : 2;
  const size_t batch_bytes = enc->lane_count * block_bytes;
  enc->input_buffer =
      (mqom_batch){hs_arena_alloc(&call->arena, batch_bytes), enc->lambda_bytes, enc->lane_count};
  enc->input_scratch = hs_arena_alloc(&call->arena, batch_bytes);
  enc->output = hs_arena_alloc(&call->arena, batch_bytes);
  enc->output_scratch = hs_arena_alloc(&call->arena, batch_bytes);
  enc->tweaks = hs_arena_alloc(&call->arena, enc->lane_count * sizeof *enc->tweaks);
  enc->key = hs_arena_alloc(&call->arena, sizeof *enc->key);
  enc->scratch = hs_arena_alloc(&call->arena, enc->lane_count * 2 * enc->lambda_bytes);
  enc->lane_schedule = hs_arena_alloc(&call->arena, hs_aes_get_schedule_bytes(&enc->aes));
  enc->memo = hs_arena_alloc(&call->arena, hs_aes_get_memo_bytes(&enc->aes));
}

void hs_mqom_schedule_key(const mqom_enc *enc, hs_aes_round_keys *round_keys, const uint8_t *key) {
  const mqom_block padded_key = mqom_load_block(key, enc->lambda_bytes);
  hs_aes_expand_public_key(&enc->aes, round_keys, (const uint8_t *)&padded_key);
}

/* TweakSalt on the salt's last 32-bit word: replaces the top `tweak_bytes` bytes of `salt_word` by
 * `tweak`. */
HS_INLINE uint32_t tweak_salt(uint32_t salt_word, uint32_t tweak, size_t tweak_bytes) {
  return (salt_word & UINT32_MAX >> 8 * tweak_bytes) | tweak << (32 - 8 * tweak_bytes);
}

void hs_mqom_schedule_tweaked_salt(const mqom_enc *enc, hs_aes_round_keys *round_keys,
                                   uint32_t tweak) {
  uint8_t tweaked_salt[MQOM_MAX_LAMBDA_BYTES];
  hs_copy_bytes(tweaked_salt, enc->salt, enc->lambda_bytes);
  hs_store32(tweaked_salt + enc->lambda_bytes - 4,
             tweak_salt(hs_load32(enc->salt + enc->lambda_bytes - 4), tweak, enc->tweak_bytes));
  hs_mqom_schedule_key(enc, round_keys, tweaked_salt);
}

static void bitslice_input(mqom_enc *enc, const hs_block *input, size_t count) {
  enc->input = input;
  enc->input_count = count;
  enc->memo->stale = true;
  enc->bitsliced_input = enc->aes.impl->bitslice(enc->input_scratch, input, enc->part_count);
}

HS_INLINE void gather_blocks(mqom_batch batch, const uint8_t *blocks, size_t stride, size_t count) {
  for (size_t lane = 0; lane < count; lane++, blocks += stride) {
    mqom_set_lane(batch, lane, mqom_load_block(blocks, batch.lambda_bytes));
  }
}

/* This function and dispatch_add_lin_ortho() specialize their loop for each `lambda_bytes`, because
 * a branch on `lambda_bytes` for every block has a measurable cost relative to the cost of the
 * cipher. */
void hs_mqom_load_blocks(mqom_enc *enc, const uint8_t *blocks, size_t stride, size_t count) {
  if (enc->lambda_bytes == 16) {
    gather_blocks((mqom_batch){enc->input_buffer.blocks, 16, 0}, blocks, stride, count);
  } else if (enc->lambda_bytes == 32) {
    gather_blocks((mqom_batch){enc->input_buffer.blocks, 32, enc->lane_count}, blocks, stride,
                  count);
  } else {
    gather_blocks(enc->input_buffer, blocks, stride, count);
  }
  bitslice_input(enc, enc->input_buffer.blocks, count);
}

void hs_mqom_load_leaf_seeds(mqom_enc *enc, const uint8_t *seeds, size_t stride) {
  if (stride == sizeof(hs_block)) { /* `seeds` already has the layout of an mqom_batch. */
    bitslice_input(enc, (const hs_block *)seeds, enc->lane_count);
  } else {
    hs_mqom_load_blocks(enc, seeds, stride, enc->lane_count);
  }
}

/* Sets each lane i < `count` of `batch` to `base`, with words[i] at byte `offset`. */
static void fill_lanes(mqom_batch batch, const uint8_t *base, size_t offset, const uint32_t *words,
                       size_t count) {
  const mqom_block block = mqom_load_block(base, batch.lambda_bytes);
  uint8_t *word = mqom_get_word_address(batch, 0, offset);
  for (size_t lane = 0; lane < count; lane++, word += sizeof(hs_block)) {
    mqom_set_lane(batch, lane, block);
    hs_store32(word, words[lane]);
  }
}

void hs_mqom_load_counter_blocks(mqom_enc *enc, const uint8_t *base, size_t offset,
                                 uint32_t first_counter, size_t count) {
  uint32_t *counters = enc->tweaks;
  for (uint32_t lane = 0; lane < count; lane++) {
    counters[lane] = first_counter + lane;
  }
  fill_lanes(enc->input_buffer, base, offset, counters, count);
  bitslice_input(enc, enc->input_buffer.blocks, count);
}

/* Computes one key schedule per loaded lane, for the salt tweaked by `enc->tweaks[lane]`. */
static void schedule_lane_keys(const mqom_enc *enc) {
  const hs_aes_impl *impl = enc->aes.impl;
  const mqom_batch keys = {enc->output, enc->lambda_bytes, enc->lane_count};
  const uint32_t salt_word = hs_load32(enc->salt + enc->lambda_bytes - 4);
  const size_t tweak_bytes = enc->tweak_bytes;
  for (uint32_t *word = enc->tweaks, *end = word + enc->input_count; word < end; word++) {
    *word = tweak_salt(salt_word, *word, tweak_bytes);
  }
  fill_lanes(keys, enc->salt, enc->lambda_bytes - 4, enc->tweaks, enc->input_count);
  impl->expand_lane_keys(&enc->aes, enc->lane_schedule,
                         impl->bitslice(enc->output_scratch, keys.blocks, enc->part_count),
                         enc->input_count);
}

const hs_block *hs_mqom_encrypt_bitsliced(const mqom_enc *enc, const hs_aes_round_keys *key) {
  if (key) {
    hs_aes_encrypt_with_shared_key(&enc->aes, enc->output, enc->bitsliced_input, key,
                                   enc->input_count, enc->memo);
  } else {
    static const uint8_t zero_block[MQOM_MAX_LAMBDA_BYTES];
    schedule_lane_keys(enc);
    enc->memo->stale = true;
    enc->aes.impl->encrypt_with_lane_keys(&enc->aes, enc->output, enc->bitsliced_input, zero_block,
                                          enc->lane_schedule, enc->input_count, enc->memo);
    enc->memo->stale = true; /* Rounds cached under per-lane keys are invalid for a shared key. */
  }
  return enc->output;
}

mqom_batch hs_mqom_encrypt_blocks(const mqom_enc *enc, const hs_aes_round_keys *key) {
  const hs_block *ciphertext = enc->aes.impl->unbitslice(
      enc->output_scratch, hs_mqom_encrypt_bitsliced(enc, key), enc->part_count);
  return (mqom_batch){(hs_block *)ciphertext, enc->lambda_bytes, enc->lane_count};
}

mqom_batch hs_mqom_encrypt_to_scratch(const mqom_enc *enc, const hs_aes_round_keys *key,
                                      hs_aes_memo *memo) {
  /* `lane_schedule` is unused under a shared key, so it stores the result in both bitsliced and
   * byte representation. */
  hs_block *bitsliced = enc->lane_schedule;
  hs_aes_encrypt_with_shared_key(&enc->aes, bitsliced, enc->bitsliced_input, key, enc->input_count,
                                 memo);
  const hs_block *ciphertext = enc->aes.impl->unbitslice(
      bitsliced + enc->part_count * enc->lane_count, bitsliced, enc->part_count);
  return (mqom_batch){(hs_block *)ciphertext, enc->lambda_bytes, enc->lane_count};
}

/* Writes to `out` left || right for each loaded seed, where left = ciphertext0 + LinOrtho(seed). If
 * `is_ggm_node`, right = left + seed. Otherwise right = ciphertext1 + LinOrtho(seed). */
HS_INLINE void add_lin_ortho(uint8_t *out, const mqom_enc *enc, const hs_block *ciphertext0,
                             const hs_block *ciphertext1, size_t lambda_bytes, bool is_ggm_node) {
  const size_t lane_count = enc->lane_count;
  const hs_block *seeds = enc->input;
  for (size_t lane = 0, count = enc->input_count; lane < count; lane++, out += 2 * lambda_bytes) {
    const mqom_block seed =
        mqom_get_lane((mqom_batch){(hs_block *)seeds, lambda_bytes, lane_count}, lane);
    const mqom_block feed_forward = mqom_apply_lin_ortho(seed, lambda_bytes);
    const mqom_block left = mqom_xor_blocks(
        mqom_get_lane((mqom_batch){(hs_block *)ciphertext0, lambda_bytes, lane_count}, lane),
        feed_forward);
    const mqom_block right =
        is_ggm_node ? mqom_xor_blocks(left, seed)
                    : mqom_xor_blocks(mqom_get_lane((mqom_batch){(hs_block *)ciphertext1,
                                                                 lambda_bytes, lane_count},
                                                    lane),
                                      feed_forward);
    mqom_store_block(out, left, lambda_bytes);
    mqom_store_block(out + lambda_bytes, right, lambda_bytes);
  }
}

HS_INLINE void dispatch_add_lin_ortho(uint8_t *out, const mqom_enc *enc,
                                      const hs_block *ciphertext0, const hs_block *ciphertext1,
                                      bool is_ggm_node) {
  if (enc->lambda_bytes == 16) {
    add_lin_ortho(out, enc, ciphertext0, ciphertext1, 16, is_ggm_node);
  } else if (enc->lambda_bytes == 24) {
    add_lin_ortho(out, enc, ciphertext0, ciphertext1, 24, is_ggm_node);
  } else {
    add_lin_ortho(out, enc, ciphertext0, ciphertext1, 32, is_ggm_node);
  }
}

void hs_mqom_seed_derive(const mqom_enc *enc, uint8_t *children, const hs_aes_round_keys *key) {
  dispatch_add_lin_ortho(children, enc, hs_mqom_encrypt_blocks(enc, key).blocks, nullptr, true);
}

void hs_mqom_seed_commit(const mqom_enc *enc, uint8_t *ls_com, const hs_aes_round_keys keys[2]) {
  const hs_block *ciphertext0 = hs_mqom_encrypt_to_scratch(enc, &keys[0], enc->memo).blocks;
  dispatch_add_lin_ortho(ls_com, enc, ciphertext0, hs_mqom_encrypt_blocks(enc, &keys[1]).blocks,
                         false);
}
