/* Words are little-endian. The state is stored as four rows, because the format numbers the S-boxes
 * row by row; keys and blocks are stored as columns, as in FIPS 197. */
#include "schemes/banquet/cipher.h"

constexpr uint32_t BYTE_LSBS = 0x01010101;

typedef uint32_t u32x4 __attribute__((vector_size(16)));
#define PERMUTE(words, ...) __builtin_shufflevector(words, words, __VA_ARGS__)

/* The state of one cipher evaluation, with its position in the arrays of S-box inputs and
 * inverses. */
typedef struct sbox_cursor {
  const banquet_params *params;
  bool computes_inverses, skips_rounds;
  uint32_t public_mask; /* all ones if public constants are added, otherwise 0 */
  uint8_t *s, *t;       /* the input and the inverse of the next S-box */
} sbox_cursor;

HS_INLINE uint32_t rotate_bytes(uint32_t word, unsigned byte_count) {
  return word >> (8 * byte_count) | word << (-8 * byte_count & 31);
}

/* xtime() of FIPS 197: multiplies each byte of `words` by 02. */
HS_INLINE u32x4 xtime(u32x4 words) {
  const u32x4 overflow = words & 0x80 * BYTE_LSBS;
  return (words ^ overflow) << 1 ^ ((overflow - (overflow >> 7)) & 0x1B * BYTE_LSBS);
}

/* ROTATE_BITS rotates each byte of `x`, a uint32_t or a u32x4, left by `bits`. SUM_ROTATIONS is the
 * linear part of the S-box's affine map: the XOR of the rotations by 0 to 4 bits. */
#define ROTATE_BITS(x, bits)                                                                       \
  (((x) << (bits) & ~(((1U << (bits)) - 1) * BYTE_LSBS)) |                                         \
   ((x) >> (8 - (bits)) & ((1U << (bits)) - 1) * BYTE_LSBS))
#define SUM_ROTATIONS(x)                                                                           \
  ((x) ^ ROTATE_BITS(x, 1) ^ ROTATE_BITS((x) ^ ROTATE_BITS(x, 1), 2) ^ ROTATE_BITS(x, 4))

HS_INLINE uint32_t get_affine_constant(const sbox_cursor *cursor) {
  return 0x63 * BYTE_LSBS & cursor->public_mask;
}

static void invert_sbox_inputs(const banquet_params *params, uint8_t *t, const uint8_t *s,
                               size_t bytes) {
  for (size_t offset = 0; offset < bytes; offset += params->sbox_bytes) {
    hs_mpc_invert_element(&params->sbox_field, t + offset, s + offset);
  }
}

/* Advances `cursor` past the `bytes` of S-box input just written to `cursor->s`. Returns their
 * inverses, or the party's shares of the inverses. */
HS_INLINE const uint8_t *advance_sbox_cursor(sbox_cursor *cursor, size_t bytes) {
  if (cursor->computes_inverses) {
    invert_sbox_inputs(cursor->params, cursor->t, cursor->s, bytes);
  }
  cursor->s += bytes;
  cursor->t += bytes;
  return cursor->t - bytes;
}

/* Transposes the 4 x 4 byte matrix `words`, which converts between columns and rows. */
HS_INLINE u32x4 transpose_state(u32x4 words) {
  u32x4 swap = (words >> 8 ^ PERMUTE(words, 1, 0, 3, 2)) & (u32x4){0xFF00FF, 0, 0xFF00FF, 0};
  words ^= swap << 8 ^ PERMUTE(swap, 1, 0, 3, 2);
  swap = (words >> 16 ^ PERMUTE(words, 2, 3, 0, 1)) & (u32x4){0xFFFF, 0xFFFF, 0, 0};
  return words ^ swap << 16 ^ PERMUTE(swap, 2, 3, 0, 1);
}

HS_INLINE u32x4 shift_rows(u32x4 rows) {
  rows = __builtin_shufflevector(rows, rows >> 16 | rows << 16, 0, 1, 6, 7);
  return __builtin_shufflevector(rows, rows >> 8 | rows << 24, 0, 5, 2, 7);
}

HS_INLINE u32x4 mix_columns(u32x4 rows) {
  const u32x4 pairs = rows ^ PERMUTE(rows, 1, 2, 3, 0);
  return rows ^ pairs ^ PERMUTE(pairs, 2, 3, 0, 1) ^ xtime(pairs);
}

static size_t get_round_count(const banquet_params *params) { return params->key_bytes / 4 + 6; }

/* KeyExpansion of FIPS 197: writes the round keys of `key` to `W`, as columns. */
[[gnu::noinline]] static void expand_round_keys(sbox_cursor *saved_cursor, uint32_t *W,
                                                const uint8_t *key) {
  static const uint8_t round_constants[] = {1, 2, 4, 8, 16, 32, 64, 128, 27, 54};
  sbox_cursor cursor = *saved_cursor;
  const size_t Nk = cursor.params->key_bytes / 4;
  const size_t words_per_sbox = Nk == 8 ? 4 : Nk; /* words between two SubWord steps */
  const size_t word_count = 4 * (get_round_count(cursor.params) + 1);
  const bool has_large_sboxes = cursor.params->sbox_bytes == 4;
  const bool has_affine = !(has_large_sboxes && cursor.params->even_mansour);
  const uint8_t *round_constant = round_constants;
  hs_copy_bytes((uint8_t *)W, key, 4 * Nk);
  uint32_t temp = W[Nk - 1];
  for (size_t i = Nk; i < word_count;) {
    const bool applies_rcon = Nk != 8 || i % 8 == 0;
    /* AES applies RotWord before SubWord, and LSAES applies RotWord after SubWord. */
    hs_store32(cursor.s, applies_rcon && !has_large_sboxes ? rotate_bytes(temp, 1) : temp);
    temp = hs_load32(advance_sbox_cursor(&cursor, 4));
    if (has_affine) {
      temp = SUM_ROTATIONS(temp) ^ get_affine_constant(&cursor);
    }
    if (applies_rcon) {
      temp = (has_large_sboxes ? rotate_bytes(temp, 1) : temp) ^
             (*round_constant++ & cursor.public_mask);
    }
    for (const size_t end = hs_min(i + words_per_sbox, word_count); i < end; i += 2) {
      W[i] = temp ^= W[i - Nk];
      W[i + 1] = temp ^= W[i + 1 - Nk];
    }
  }
  *saved_cursor = cursor;
}

/* Encrypts `block & block_mask` under `round_keys & key_mask` into `out`. A party that adds no
 * public constants passes a zero `block_mask` or `key_mask` for the public operand. */
[[gnu::noinline]] static void encrypt_block(sbox_cursor *saved_cursor, uint8_t *out,
                                            const uint8_t *block, uint32_t block_mask,
                                            const uint32_t *round_keys, uint32_t key_mask) {
  sbox_cursor cursor = *saved_cursor;
  const hs_block *key = (const hs_block *)round_keys;
  const hs_block *last_key = key + get_round_count(cursor.params);
  if (cursor.skips_rounds) {
    const size_t skipped_bytes = sizeof *key * (size_t)(last_key - 1 - key);
    cursor.s += skipped_bytes;
    cursor.t += skipped_bytes;
    key = last_key - 1;
  }
  u32x4 rows = transpose_state((*(const hs_block *)block & block_mask) ^ (*key & key_mask));
  for (;;) {
    *(hs_block *)cursor.s = rows;
    rows = *(const hs_block *)advance_sbox_cursor(&cursor, sizeof rows);
    rows = shift_rows(SUM_ROTATIONS(rows) ^ get_affine_constant(&cursor));
    if (++key == last_key) {
      break;
    }
    rows = mix_columns(rows) ^ transpose_state(*key & key_mask);
  }
  *(hs_block *)out = transpose_state(rows) ^ (*key & key_mask);
  *saved_cursor = cursor;
}

void hs_banquet_load_cipher(banquet_cipher *cipher, const banquet_params *params,
                            const uint8_t *x) {
  cipher->params = params;
  cipher->x = x;
  if (params->even_mansour) {
    uint8_t discarded[2][40];
    sbox_cursor cursor = {params, true, false, UINT32_MAX, discarded[0], discarded[1]};
    expand_round_keys(&cursor, cipher->public_round_keys, x);
  }
}

void hs_banquet_evaluate_cipher(const banquet_cipher *cipher, banquet_role role, bool needs_s,
                                uint8_t *y, uint8_t *s, uint8_t *witness) {
  const banquet_params *params = cipher->params;
  sbox_cursor cursor = {params,   role == BANQUET_PROVER,
                        !needs_s, role == BANQUET_OTHER_PARTY ? 0 : UINT32_MAX,
                        s,        witness + params->key_bytes};
  if (params->even_mansour) {
    encrypt_block(&cursor, y, witness, UINT32_MAX, cipher->public_round_keys, cursor.public_mask);
    hs_xor_bytes(y, witness, sizeof(hs_block));
    return;
  }
  uint32_t round_keys[BANQUET_MAX_KEY_WORDS];
  expand_round_keys(&cursor, round_keys, witness);
  for (size_t offset = 0; offset < params->xy_bytes; offset += sizeof(hs_block)) {
    encrypt_block(&cursor, y + offset, cipher->x + offset, cursor.public_mask, round_keys,
                  UINT32_MAX);
  }
}

void hs_banquet_allocate_trace(banquet_trace *trace, const banquet_params *params,
                               hs_arena *arena) {
  trace->y = hs_arena_alloc(arena, params->xy_bytes);
  trace->s = hs_arena_alloc(arena, params->all_sbox_bytes);
  trace->witness = hs_arena_alloc(arena, params->witness_bytes);
}

bool hs_banquet_compute_witness(const banquet_trace *trace, const banquet_cipher *cipher,
                                const uint8_t *k) {
  const banquet_params *params = cipher->params;
  hs_copy_bytes(trace->witness, k, params->key_bytes);
  hs_banquet_evaluate_cipher(cipher, BANQUET_PROVER, true, trace->y, trace->s, trace->witness);
  return !hs_mpc_contains_zero(trace->s, params->sbox_bytes, params->m1 * params->m2);
}

bool hs_banquet_verify_secret_key(const banquet_trace *trace, const banquet_cipher *cipher,
                                  const uint8_t *k, const uint8_t *y) {
  return hs_banquet_compute_witness(trace, cipher, k) &&
         hs_ct_equal(trace->y, y, cipher->params->xy_bytes);
}
