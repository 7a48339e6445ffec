/* Bitsliced, constant-time implementation of kernels/aes/aes.h, for any `word` type.
 *
 * Word 8k + b of a block batch contains bit b of byte k of every lane. ShiftRows is therefore only
 * a change of index, AddRoundKey has the same cost with per-lane keys as with a shared key, and one
 * loop handles both block sizes. */
#ifndef HEADSIGN_KERNELS_AES_BITSLICED_H
#define HEADSIGN_KERNELS_AES_BITSLICED_H

#include "kernels/aes/aes.h"
#include "kernels/aes/sbox.h"

enum { COLUMN_WORDS = 32 /* words per column: 4 bytes of 8 bit planes */ };

static const hs_block *bitslice_batches(hs_block *scratch, const hs_block *blocks,
                                        size_t batch_count) {
  for (size_t i = 0; i < batch_count * MATRICES_PER_BATCH; i++) {
    const word *rows =
        (const word *)(blocks + i / MATRICES_PER_BATCH * LANES) + i % MATRICES_PER_BATCH;
    transpose_bit_matrix((word *)scratch + i * LANES, 1, rows, MATRICES_PER_BATCH);
  }
  return scratch;
}

static const hs_block *unbitslice_batches(hs_block *scratch, const hs_block *bitsliced,
                                          size_t batch_count) {
  if (MATRICES_PER_BATCH == 1) {
    return bitslice_batches(scratch, bitsliced, batch_count);
  }
  for (size_t i = 0; i < batch_count * MATRICES_PER_BATCH; i++) {
    word *rows = (word *)(scratch + i / MATRICES_PER_BATCH * LANES) + i % MATRICES_PER_BATCH;
    transpose_bit_matrix(rows, MATRICES_PER_BATCH, (const word *)bitsliced + i * LANES, 1);
  }
  return scratch;
}

/* Folds rows 0 to 2h - 1 of `source` into h rows of `destination`. Requires: `unroll_count` is 1 if
 * and only if h < 8. With `keep_high`, the lanes whose index has the bit of value h set are also
 * written to rows h to 2h - 1. */
HS_INLINE void fold_rows(word *destination, const word *source, size_t h, size_t unroll_count,
                         bool keep_high) {
  for (size_t i = 0; i < h; i += unroll_count) {
    word *sum = pointer_barrier(destination + i);
    word *high_rows = pointer_barrier(sum + h);
    const word *a = pointer_barrier(source + i);
    const word *b = pointer_barrier(a + h);
    UNROLLED(k, unroll_count) {
      word low = a[k];
      word high = b[k];
      if (unroll_count == 1) {
        exchange_bits(&low, &high, h);
      } else {
        exchange_bytes(&low, &high, h);
      }
      sum[k] = low ^ high;
      if (keep_high) {
        high_rows[k] = high;
      }
    }
  }
}

HS_INLINE void fold_level(word *rows, const word *source, size_t h, size_t unroll_count) {
  fold_rows(rows, source, h, unroll_count, true);
  for (size_t start = 2 * h; start < LANES; start *= 2) {
    fold_rows(rows + start, rows + start, h, unroll_count, false);
  }
}

/* A bit-matrix transposition in which each step XORs the two rows that it exchanged. Rows 0 to
 * h - 1 accumulate the total, and the rows from h accumulate the lanes whose index has the bit
 * of value h set. */
static void fold_lanes(hs_block *sums, const hs_block *block_batch, size_t first_index) {
  word rows[LANES];
  hs_block total;
  for (size_t matrix_index = 0; matrix_index < MATRICES_PER_BATCH; matrix_index++) {
    const word *source = (const word *)block_batch + matrix_index * LANES;
    for (size_t h = LANES / 2; h >= 8; h /= 2, source = rows) {
      fold_level(rows, source, h, 4);
    }
    for (size_t h = 4; h > 0; h /= 2) {
      fold_level(rows, rows, h, 1);
    }
    ((word *)&total)[matrix_index] = rows[0];
    for (size_t d = 0; (size_t)1 << d < LANES; d++) {
      ((word *)&sums[1 + d])[matrix_index] ^= rows[(size_t)1 << d];
    }
  }
  hs_aes_add_fold_total(sums, &total, first_index);
}

#define BIT(nibble, b) (-(limb)((nibble) >> (b) & 1))
#ifdef WORD_IS_VECTOR
#define MASK(nibble, b) {BIT(nibble, b), BIT(nibble, b)}
#else
#define MASK(nibble, b) BIT(nibble, b)
#endif
#define MASKS(n) {MASK(n, 0), MASK(n, 1), MASK(n, 2), MASK(n, 3)}
#define FOUR_MASKS(n) MASKS(n), MASKS((n) + 1), MASKS((n) + 2), MASKS((n) + 3)

/* nibble_masks[n][b] is bit b of n, broadcast to every lane. The index n is always public. */
static const word nibble_masks[16][4] = {FOUR_MASKS(0), FOUR_MASKS(4), FOUR_MASKS(8),
                                         FOUR_MASKS(12)};

/* With `has_lane_keys`, `bytes` points to bitsliced words that already include SBOX_CONSTANT.
 * Otherwise `bytes` points to public bytes, and `constant` is XORed into each byte. */
typedef struct round_key {
  const uint8_t *bytes;
  /* With type bool, gcc -O3 reports false-positive warnings about unreachable reads. */
  unsigned has_lane_keys;
  unsigned constant;
} round_key;

/* Returns bit plane `b` of one round key byte: words[b] with `has_lane_keys`, and otherwise bit `b`
 * of the public `byte` in every lane. */
HS_INLINE word get_key_word(bool has_lane_keys, const word *words, uint32_t byte, size_t b) {
  return has_lane_keys ? words[b] : nibble_masks[byte >> b / 4 * 4 & 15][b % 4];
}

/* In a byte mask, bit i selects byte i of a block. Returns the mask of the first `count` bytes. */
HS_INLINE uint32_t compute_prefix_mask(size_t count) { return UINT32_MAX >> (32 - count); }
HS_INLINE size_t get_lowest_byte_index(uint32_t byte_mask) {
  return (size_t)__builtin_ctz(byte_mask);
}

HS_INLINE void add_key_bytes(word *out, const word *in, uint32_t byte_mask, round_key key) {
  for (; byte_mask != 0; byte_mask &= byte_mask - 1) {
    const size_t i = get_lowest_byte_index(byte_mask);
    const word *source = pointer_barrier(in + 8 * i);
    const word *words = key.has_lane_keys ? pointer_barrier(key.bytes + i * LANES) : nullptr;
    const uint32_t byte = key.has_lane_keys ? 0 : key.bytes[i] ^ key.constant;
    word *destination = pointer_barrier(out + 8 * i);
    UNROLLED(b, 8) { destination[b] = source[b] ^ get_key_word(key.has_lane_keys, words, byte, b); }
  }
}

/* Applies AddRoundKey to the bytes in `byte_mask`. */
[[gnu::noinline]] static void add_round_key(word *out, const word *in, uint32_t byte_mask,
                                            round_key key) {
  if (key.has_lane_keys) {
    add_key_bytes(out, in, byte_mask, (round_key){key.bytes, true, 0});
  } else {
    add_key_bytes(out, in, byte_mask, (round_key){key.bytes, false, key.constant});
  }
}

/* The output index of each input byte under ShiftRows, for blocks of 16 and 32 bytes. */
static const uint8_t shift_rows_16[16] = {0, 13, 10, 7, 4, 1, 14, 11, 8, 5, 2, 15, 12, 9, 6, 3};
static const uint8_t shift_rows_32[32] = {0,  29, 22, 19, 4,  1,  26, 23, 8,  5,  30,
                                          27, 12, 9,  2,  31, 16, 13, 6,  3,  20, 17,
                                          10, 7,  24, 21, 14, 11, 28, 25, 18, 15};

/* SubBytes without SBOX_CONSTANT. Input byte i is written to byte output_indices[i] of `out`.
 * Requires: byte_count > 0. */
[[gnu::noinline]] static void sub_bytes(word *out, const word *in, const uint8_t *output_indices,
                                        size_t byte_count) {
  const uint8_t *end = output_indices + byte_count;
  do {
    in = pointer_barrier(in);
    evaluate_sbox(pointer_barrier(out + 8 * (size_t)*output_indices), in);
    in += 8;
  } while (++output_indices != end);
}

/* Applies sub_bytes() to the bytes in `byte_mask`. Returns the byte mask of the output columns that
 * change. */
static uint32_t sub_selected_bytes(word *out, const word *in, const uint8_t *output_indices,
                                   uint32_t byte_mask) {
  uint32_t column_mask = 0;
  for (; byte_mask != 0; byte_mask &= byte_mask - 1) {
    const size_t i = get_lowest_byte_index(byte_mask);
    sub_bytes(out, in + 8 * i, output_indices + i, 1);
    column_mask |= UINT32_C(15) << (output_indices[i] & ~3);
  }
  return column_mask;
}

/* With s = (a_0 + a_1, a_2 + a_3, a_0 + a_2), MixColumns computes the rows
 *     c_0 = a_1 + s_1 + 2 s_0      c_1 = c_0 + s_0 + 2 s_2
 *     c_2 = a_3 + s_0 + 2 s_1      c_3 = c_2 + s_1 + 2 s_2.
 * A column of four SBOX_CONSTANT bytes is a fixed point of MixColumns, so the constant is added
 * with `key`. */
HS_INLINE void mix_column(word *out, const word *in, const uint8_t *key, bool has_lane_keys) {
  const uint32_t bytes = has_lane_keys ? 0 : hs_load32(key) ^ SBOX_CONSTANT * 0x01010101;
  const word top[3] = {in[7] ^ in[15], in[23] ^ in[31], in[7] ^ in[23]};
  word doubled[3] = {top[0], top[1], top[2]};
  UNROLLED(b, 8) {
    const word a[4] = {in[b], in[8 + b], in[16 + b], in[24 + b]};
    const word lower[3] = {a[0] ^ a[1], a[2] ^ a[3], a[0] ^ a[2]};
    const word *s = b == 7 ? top : lower;
    const word c_0 = a[1] ^ s[1] ^ doubled[0];
    const word c_2 = a[3] ^ s[0] ^ doubled[1];
    const word c[4] = {c_0, c_0 ^ s[0] ^ doubled[2], c_2, c_2 ^ s[1] ^ doubled[2]};
    UNROLLED(r, 4) {
      const word *words = has_lane_keys ? (const word *)key + 8 * r : nullptr;
      out[8 * r + b] = c[r] ^ get_key_word(has_lane_keys, words, bytes >> 8 * r, b);
    }
    UNROLLED(i, 3) { doubled[i] = s[i] ^ (top[i] & -(limb)(0x1B >> (b + 1) & 1)); }
  }
}

HS_INLINE void mix_selected_columns(word *out, const word *in, uint32_t byte_mask,
                                    const uint8_t *key, bool has_lane_keys) {
  for (; byte_mask != 0; byte_mask >>= 4, out += COLUMN_WORDS, in += COLUMN_WORDS,
                         key += has_lane_keys ? 4 * LANES : 4) {
    out = pointer_barrier(out);
    in = pointer_barrier(in);
    key = pointer_barrier(key);
    if ((byte_mask & 15) != 0) {
      mix_column(out, in, key, has_lane_keys);
    }
  }
}

/* Applies MixColumns and AddRoundKey to the columns that intersect `byte_mask`. */
[[gnu::noinline]] static void mix_columns(word *out, const word *in, uint32_t byte_mask,
                                          const uint8_t *key, bool has_lane_keys) {
  if (has_lane_keys) {
    mix_selected_columns(out, in, byte_mask, key, true);
  } else {
    mix_selected_columns(out, in, byte_mask, key, false);
  }
}

/* Stores `current` as the memo's public bytes for `round`, and returns the mask of the bytes that
 * changed. */
static uint32_t update_memo_bytes(hs_aes_memo *memo, size_t round, const uint8_t *current,
                                  size_t byte_count) {
  uint8_t *previous = memo->public_bytes[round];
  uint32_t byte_mask = memo->stale ? compute_prefix_mask(byte_count) : 0;
  for (size_t i = 0; !memo->stale && i < byte_count; i += 4) {
    for (uint32_t difference = hs_load32(previous + i) ^ hs_load32(current + i), bit = UINT32_C(1)
                                                                                       << i;
         difference != 0; difference >>= 8, bit <<= 1) {
      byte_mask |= difference & 255 ? bit : 0;
    }
  }
  hs_copy_bytes(previous, current, byte_count);
  return byte_mask;
}

/* Cipher (FIPS 197, section 5.1). With `has_lane_keys`, `keys` is a bitsliced schedule and
 * `shared_block` is added to `in`. Otherwise `keys` contains public round keys. */
[[gnu::noinline]] static void encrypt_batch(const hs_aes *aes, word *state, const word *in,
                                            const uint8_t *shared_block, const uint8_t *keys,
                                            bool has_lane_keys, hs_aes_memo *memo) {
  word sbox_outputs[8 * HS_AES_MAX_BLOCK_BYTES];
  const size_t block_bytes = aes->block_bytes;
  const size_t key_bytes = has_lane_keys ? block_bytes * LANES : block_bytes;
  const uint32_t full_mask = compute_prefix_mask(block_bytes);
  const uint8_t *shift_rows = block_bytes == 16 ? shift_rows_16 : shift_rows_32;
  word *const round1_sboxes = (word *)memo->block_batches;
  word *const round2_sboxes = round1_sboxes + 8 * block_bytes;

  /* The first two rounds recompute only the bytes that differ from `memo`. */
  const uint32_t round1_mask =
      update_memo_bytes(memo, 0, has_lane_keys ? shared_block : keys, block_bytes);
  uint32_t round2_mask =
      has_lane_keys ? 0 : update_memo_bytes(memo, 1, keys + block_bytes, block_bytes);
  memo->stale = false;
  add_round_key(state, in, round1_mask, (round_key){keys, has_lane_keys, 0});
  if (has_lane_keys) {
    add_round_key(state, state, round1_mask, (round_key){shared_block, false, SBOX_CONSTANT});
  }
  round2_mask |= sub_selected_bytes(round1_sboxes, state, shift_rows, round1_mask);
  mix_columns(state, round1_sboxes, round2_mask, keys + key_bytes, has_lane_keys);
  sub_selected_bytes(round2_sboxes, state, shift_rows, round2_mask);

  for (size_t round = 2; round < aes->round_count; round++) {
    mix_columns(state, round == 2 ? round2_sboxes : sbox_outputs, full_mask,
                keys + round * key_bytes, has_lane_keys);
    sub_bytes(sbox_outputs, state, shift_rows, block_bytes);
  }
  add_round_key(state, sbox_outputs, full_mask,
                (round_key){keys + aes->round_count * key_bytes, has_lane_keys, SBOX_CONSTANT});
}

static void encrypt_with_shared_key(const hs_aes *aes, hs_block *out, const hs_block *in,
                                    const hs_aes_round_keys *key, hs_aes_memo *memo) {
  encrypt_batch(aes, (word *)out, (const word *)in, nullptr, key->bytes, false, memo);
}

static void encrypt_with_lane_keys(const hs_aes *aes, hs_block *out, const hs_block *in,
                                   const uint8_t *shared_block, const hs_block *schedule,
                                   [[maybe_unused]] size_t count, hs_aes_memo *memo) {
  encrypt_batch(aes, (word *)out, (const word *)in, shared_block, (const uint8_t *)schedule, true,
                memo);
}

/* Sets each column in [w, end) to the XOR of the preceding column and the column `key_words` words
 * earlier. `temp` replaces the preceding column for the first column. All columns include
 * SBOX_CONSTANT. */
HS_INLINE void chain_key_columns(word *w, const word *end, const word *temp, size_t key_words) {
  for (size_t row = 0; row < COLUMN_WORDS; row += 8) {
    const word *start = pointer_barrier(temp + row);
    word sum[8];
    UNROLLED(b, 8) { sum[b] = start[b]; }
    for (word *next = w + row; next < end; next += COLUMN_WORDS) {
      const word *previous_key = pointer_barrier(next - key_words);
      word *destination = pointer_barrier(next);
      UNROLLED(b, 8) {
        destination[b] = sum[b] ^= previous_key[b] ^ -(limb)(SBOX_CONSTANT >> b & 1);
      }
    }
  }
}

/* KeyExpansion (FIPS 197, section 5.2), with SBOX_CONSTANT added to every byte. */
static void expand_lane_keys(const hs_aes *aes, hs_block *schedule, const hs_block *keys,
                             [[maybe_unused]] size_t count) {
  static const uint8_t zeros[HS_AES_MAX_BLOCK_BYTES];
  const round_key sbox_constant = {zeros, false, SBOX_CONSTANT};
  const size_t Nk = aes->key_bytes / 4;
  /* The distance between two applications of SubWord. */
  const size_t segment_words = (Nk == 6 ? 6 : 4) * (size_t)COLUMN_WORDS;
  const size_t schedule_words = 8 * (aes->round_count + 1) * aes->block_bytes;
  word *const w = (word *)schedule;
  word temp[COLUMN_WORDS];
  word sbox_outputs[COLUMN_WORDS];
  uint32_t rcon = 1;
  add_round_key(w, (const word *)keys, compute_prefix_mask(aes->key_bytes), sbox_constant);
  for (size_t offset = Nk * COLUMN_WORDS; offset < schedule_words; offset += segment_words) {
    /* Entries 0 to 3 apply RotWord, and entries 1 to 4 are the identity. */
    static const uint8_t output_indices[5] = {3, 0, 1, 2, 3};
    const bool has_rot_word = Nk != 8 || offset / segment_words % 2 == 0;
    add_round_key(temp, w + offset - COLUMN_WORDS, compute_prefix_mask(4), sbox_constant);
    sub_bytes(sbox_outputs, temp, output_indices + !has_rot_word, 4);
    if (has_rot_word) {
      add_round_key(sbox_outputs, sbox_outputs, compute_prefix_mask(1),
                    (round_key){zeros, false, rcon});
      rcon = hs_aes_get_next_rcon(rcon);
    }
    chain_key_columns(w + offset, w + hs_min(offset + segment_words, schedule_words), sbox_outputs,
                      Nk * COLUMN_WORDS);
  }
}

static const hs_aes_impl bitsliced_impl = {bitslice_batches, unbitslice_batches,
                                           expand_lane_keys, encrypt_with_lane_keys,
                                           fold_lanes,       LANES};

#endif
