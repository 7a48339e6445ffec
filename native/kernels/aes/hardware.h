/* Implements kernels/aes/aes.h with AES instructions, directly on the byte representation. The
 * extension's aes_round.h defines aes_encrypt_round() and aes_encrypt_last_round(), which both end
 * with AddRoundKey, and aes_blend_halves(), which returns the low 8 bytes of `lower` and the high 8
 * bytes of `upper`. */
#ifndef HEADSIGN_KERNELS_AES_HARDWARE_H
#define HEADSIGN_KERNELS_AES_HARDWARE_H

#include "aes_round.h"
#include "kernels/aes/dispatch.h"
#include "kernels/unrolled.h"

enum {
  LANES = HS_AES_MAX_LANES,
  INTERLEAVED_BLOCKS = 8 /* independent blocks, to hide the latency of a round */
};

typedef uint8_t block_bytes __attribute__((vector_size(16)));

#define PERMUTE_BYTES(block, ...)                                                                  \
  (hs_block) __builtin_shufflevector((block_bytes)(block), (block_bytes)(block), __VA_ARGS__)

static const hs_block *return_blocks_unchanged([[maybe_unused]] hs_block *scratch,
                                               const hs_block *blocks,
                                               [[maybe_unused]] size_t batch_count) {
  return blocks;
}

/* Permutes the bytes of a 256-bit block so that AES's ShiftRows on each of `halves` completes
 * Rijndael-256's ShiftRows. */
HS_INLINE void permute_rijndael_bytes(hs_block halves[2]) {
  const hs_block swap_mask = {0xFFFFFF00, 0xFFFF0000, 0xFFFF0000, 0xFF000000};
  const hs_block delta = (halves[0] ^ halves[1]) & swap_mask;
  UNROLLED(h, 2) {
    halves[h] =
        PERMUTE_BYTES(halves[h] ^ delta, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13, 2, 3);
  }
}

/* Converts a 256-bit block or round key to a layout in which the per-round permutation requires
 * four operations instead of the six operations of permute_rijndael_bytes(). Half h contains the
 * columns 2i + h, and its column i is rotated to start with row i + 3; MixColumns commutes with
 * that rotation. Rows 1 and 2 then move between the halves, and AES's ShiftRows reads exactly these
 * rows from the high 8 bytes. The conversion reduces the cost only if all lanes share one key. */
HS_INLINE void interleave_columns(hs_block halves[2]) {
  const hs_block columns[2] = {__builtin_shufflevector(halves[0], halves[1], 0, 2, 4, 6),
                               __builtin_shufflevector(halves[0], halves[1], 1, 3, 5, 7)};
  UNROLLED(h, 2) {
    halves[h] = PERMUTE_BYTES(columns[h], 3, 0, 1, 2, 4, 5, 6, 7, 9, 10, 11, 8, 14, 15, 12, 13);
  }
}

HS_INLINE void deinterleave_columns(hs_block halves[2]) {
  hs_block columns[2];
  UNROLLED(h, 2) {
    columns[h] = PERMUTE_BYTES(halves[h], 1, 2, 3, 0, 4, 5, 6, 7, 11, 8, 9, 10, 14, 15, 12, 13);
  }
  halves[0] = __builtin_shufflevector(columns[0], columns[1], 0, 4, 1, 5);
  halves[1] = __builtin_shufflevector(columns[0], columns[1], 2, 6, 3, 7);
}

HS_INLINE void permute_interleaved_bytes(hs_block halves[2]) {
  const hs_block even =
      PERMUTE_BYTES(halves[0], 10, 7, 0, 13, 4, 1, 14, 11, 15, 8, 5, 2, 6, 3, 12, 9);
  const hs_block odd =
      PERMUTE_BYTES(halves[1], 10, 7, 0, 13, 4, 1, 14, 11, 8, 5, 2, 15, 3, 12, 9, 6);
  halves[0] = aes_blend_halves(even, odd);
  halves[1] = aes_blend_halves(odd, even);
}

/* Applies one round to `state`. With `has_lane_keys`, the lanes' round keys are consecutive in
 * `key`. The two halves of a round key are `half_stride` blocks apart. */
HS_INLINE void apply_round(hs_block state[INTERLEAVED_BLOCKS], const hs_block *key,
                           size_t half_count, bool has_lane_keys, bool is_last_round) {
  const size_t half_stride = has_lane_keys ? LANES : 1;
  UNROLLED(i, INTERLEAVED_BLOCKS) {
    if (half_count == 2 && i % 2 == 0 && has_lane_keys) {
      permute_rijndael_bytes(&state[i]);
    } else if (half_count == 2 && i % 2 == 0) {
      permute_interleaved_bytes(&state[i]);
    }
    const hs_block round_key =
        key[i % half_count * half_stride + (has_lane_keys ? i / half_count : 0)];
    state[i] = is_last_round ? aes_encrypt_last_round(state[i], round_key)
                             : aes_encrypt_round(state[i], round_key);
  }
}

HS_INLINE void encrypt_blocks(hs_block *out, const hs_block *in, const hs_block *shared_block,
                              const hs_block *keys, size_t count, size_t round_count,
                              size_t half_count, bool has_lane_keys) {
  const size_t half_stride = has_lane_keys ? LANES : 1;
  const bool is_interleaved = half_count == 2 && !has_lane_keys;
  for (size_t lane = 0; lane < count; lane += INTERLEAVED_BLOCKS / half_count) {
    const hs_block *key = has_lane_keys ? keys + lane : keys;
    hs_block state[INTERLEAVED_BLOCKS];
    UNROLLED(i, INTERLEAVED_BLOCKS) {
      state[i] = in[i % half_count * LANES + lane + i / half_count] ^
                 key[i % half_count * half_stride + (has_lane_keys ? i / half_count : 0)];
      if (has_lane_keys) {
        state[i] ^= shared_block[i % half_count];
      }
    }
    UNROLLED(i, INTERLEAVED_BLOCKS / 2) {
      if (is_interleaved) {
        interleave_columns(&state[2 * i]);
      }
    }
    UNROLLED(round, 9) {
      apply_round(state, key + (round + 1) * half_count * half_stride, half_count, has_lane_keys,
                  false);
    }
    for (size_t round = 10; round < round_count; round++) {
      apply_round(state, key + round * half_count * half_stride, half_count, has_lane_keys, false);
    }
    apply_round(state, key + round_count * half_count * half_stride, half_count, has_lane_keys,
                true);
    UNROLLED(i, INTERLEAVED_BLOCKS / 2) {
      if (is_interleaved) {
        deinterleave_columns(&state[2 * i]);
      }
    }
    UNROLLED(i, INTERLEAVED_BLOCKS) {
      out[i % half_count * LANES + lane + i / half_count] = state[i];
    }
  }
}

HS_INLINE void dispatch_block_size(const hs_aes *aes, hs_block *out, const hs_block *in,
                                   const hs_block *shared_block, const hs_block *keys, size_t count,
                                   bool has_lane_keys) {
  if (aes->block_bytes == 32) {
    encrypt_blocks(out, in, shared_block, keys, count, HS_AES_MAX_ROUNDS, 2, has_lane_keys);
  } else {
    encrypt_blocks(out, in, shared_block, keys, count, aes->round_count, 1, has_lane_keys);
  }
}

void hs_aes_hardware_encrypt(const hs_aes *aes, hs_block *out, const hs_block *in,
                             const hs_aes_round_keys *key, size_t count) {
  const hs_block *keys = (const hs_block *)key->bytes;
  hs_block interleaved_keys[2 * (HS_AES_MAX_ROUNDS + 1)];
  if (aes->block_bytes == 32) {
    for (size_t round = 0; round <= HS_AES_MAX_ROUNDS; round++) {
      UNROLLED(h, 2) { interleaved_keys[2 * round + h] = keys[2 * round + h]; }
      /* Round key 0 is added before the state is interleaved. */
      if (round > 0) {
        interleave_columns(&interleaved_keys[2 * round]);
      }
    }
    keys = interleaved_keys;
  }
  dispatch_block_size(aes, out, in, nullptr, keys, count, false);
}

static void encrypt_with_lane_keys(const hs_aes *aes, hs_block *out, const hs_block *in,
                                   const uint8_t *shared_block, const hs_block *schedule,
                                   size_t count, [[maybe_unused]] hs_aes_memo *memo) {
  dispatch_block_size(aes, out, in, (const hs_block *)shared_block, schedule, count, true);
}

HS_INLINE void transpose_words(hs_block *out, const hs_block *in) {
  const hs_block low[2] = {__builtin_shufflevector(in[0], in[1], 0, 4, 1, 5),
                           __builtin_shufflevector(in[2], in[3], 0, 4, 1, 5)};
  const hs_block high[2] = {__builtin_shufflevector(in[0], in[1], 2, 6, 3, 7),
                            __builtin_shufflevector(in[2], in[3], 2, 6, 3, 7)};
  out[0] = __builtin_shufflevector(low[0], low[1], 0, 1, 4, 5);
  out[1] = __builtin_shufflevector(low[0], low[1], 2, 3, 6, 7);
  out[2] = __builtin_shufflevector(high[0], high[1], 0, 1, 4, 5);
  out[3] = __builtin_shufflevector(high[0], high[1], 2, 3, 6, 7);
}

/* KeyExpansion (FIPS 197, section 5.2) for four lanes; w[i] contains the same word of all four
 * keys. SubWord is computed as an inverse ShiftRows followed by a last AES round. */
HS_INLINE void expand_four_keys(hs_block *schedule, const hs_block *keys, size_t Nk,
                                size_t batch_count) {
  enum { PERIOD_WORDS = 24 }; /* a multiple of every Nk, and of the 4 words in a block */
  hs_block w[8];
  hs_block round_key_words[4];
  for (size_t batch_index = 0; 4 * batch_index < Nk; batch_index++) {
    transpose_words(w + 4 * batch_index, keys + batch_index * LANES);
  }
  uint32_t rcon = 1;
  for (size_t batch_index = 0; batch_index < batch_count; batch_index += PERIOD_WORDS / 4) {
    UNROLLED(i, PERIOD_WORDS) {
      if (batch_index > 0 || i >= Nk) {
        hs_block temp = w[(i + Nk - 1) % Nk];
        if (i % Nk == 0) {
          temp = PERMUTE_BYTES(temp, 1, 14, 11, 4, 5, 2, 15, 8, 9, 6, 3, 12, 13, 10, 7, 0);
          temp = aes_encrypt_last_round(temp, (hs_block){0} + rcon);
          rcon = hs_aes_get_next_rcon(rcon);
        } else if (Nk == 8 && i % Nk == 4) {
          temp = PERMUTE_BYTES(temp, 0, 13, 10, 7, 4, 1, 14, 11, 8, 5, 2, 15, 12, 9, 6, 3);
          temp = aes_encrypt_last_round(temp, (hs_block){0});
        }
        w[i % Nk] ^= temp;
      }
      round_key_words[i % 4] = w[i % Nk];
      if (i % 4 == 3 && batch_index + i / 4 < batch_count) {
        transpose_words(schedule + (batch_index + i / 4) * LANES, round_key_words);
      }
    }
  }
}

static void expand_lane_keys(const hs_aes *aes, hs_block *schedule, const hs_block *keys,
                             size_t count) {
  const size_t batch_count = (aes->round_count + 1) * aes->block_bytes / sizeof(hs_block);
  for (size_t lane = 0; lane < hs_round_up(count, INTERLEAVED_BLOCKS); lane += 4) {
    if (aes->key_bytes == 16) {
      expand_four_keys(schedule + lane, keys + lane, 4, batch_count);
    } else if (aes->key_bytes == 24) {
      expand_four_keys(schedule + lane, keys + lane, 6, batch_count);
    } else {
      expand_four_keys(schedule + lane, keys + lane, 8, batch_count);
    }
  }
}

/* Returns the XOR of the eight `blocks`, and XORs blocks[i] into sums[d] if bit d of i is set. */
HS_INLINE hs_block fold_eight_blocks(hs_block sums[3], const hs_block *blocks) {
  const hs_block last_pair = blocks[6] ^ blocks[7];
  const hs_block second_pair = blocks[2] ^ blocks[3];
  const hs_block upper_half = blocks[4] ^ blocks[5] ^ last_pair;
  sums[0] ^= blocks[1] ^ blocks[3] ^ blocks[5] ^ blocks[7];
  sums[1] ^= second_pair ^ last_pair;
  sums[2] ^= upper_half;
  return blocks[0] ^ blocks[1] ^ second_pair ^ upper_half;
}

static void fold_lanes(hs_block *sums, const hs_block *block_batch, size_t first_index) {
  hs_block bit_sums[7] = {{0}};
  hs_block totals[LANES / 8];
  for (size_t i = 0; i < LANES / 8; i++) {
    totals[i] = fold_eight_blocks(bit_sums, block_batch + 8 * i);
  }
  bit_sums[6] = fold_eight_blocks(bit_sums + 3, totals + 8);
  const hs_block total = fold_eight_blocks(bit_sums + 3, totals) ^ bit_sums[6];
  UNROLLED(d, 7) { sums[1 + d] ^= bit_sums[d]; }
  hs_aes_add_fold_total(sums, &total, first_index);
}

#endif
