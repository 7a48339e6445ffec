/* The block cipher Enc on batches of blocks, and the primitives built on it: TweakSalt, LinOrtho,
 * SeedDerive and SeedCommit.
 *
 * Keys and blocks are `lambda_bytes` bytes long. Enc is AES-128 for lambda = 128 and Rijndael-256
 * for lambda = 256. For lambda = 192, Enc is Rijndael-256 with a zero-padded key and block, and a
 * truncated output. Every key is public; blocks may be secret. */
#ifndef HEADSIGN_MQOM_ENC_H
#define HEADSIGN_MQOM_ENC_H

#include "kernels/aes/aes.h"
#include "kernels/keccak_batch/keccak_batch.h"
#include "schemes/mqom/params.h"

/* Bytes at offsets >= `lambda_bytes` are zero after mqom_load_block(), and unspecified
 * otherwise. */
typedef struct mqom_block {
  hs_block low, high;
} mqom_block;

typedef uint64_t mqom_u64x2 __attribute__((vector_size(16)));

HS_INLINE mqom_block mqom_load_block(const uint8_t *bytes, size_t lambda_bytes) {
  mqom_block block = {*(const hs_block *)bytes, {0}};
  if (lambda_bytes == 24) {
    block.high = (hs_block)(mqom_u64x2){hs_load64(bytes + 16), 0};
  } else if (lambda_bytes == 32) {
    block.high = *(const hs_block *)(bytes + 16);
  }
  return block;
}

HS_INLINE void mqom_store_block(uint8_t *bytes, mqom_block block, size_t lambda_bytes) {
  *(hs_block *)bytes = block.low;
  if (lambda_bytes == 24) {
    hs_store64(bytes + 16, ((mqom_u64x2)block.high)[0]);
  } else if (lambda_bytes == 32) {
    *(hs_block *)(bytes + 16) = block.high;
  }
}

HS_INLINE mqom_block mqom_xor_blocks(mqom_block a, mqom_block b) {
  return (mqom_block){a.low ^ b.low, a.high ^ b.high};
}

/* LinOrtho(a || b) = (a + b) || a, where a and b are the halves of `seed`. */
HS_INLINE mqom_block mqom_apply_lin_ortho(mqom_block seed, size_t lambda_bytes) {
  if (lambda_bytes == 16) {
    const hs_block swapped = __builtin_shufflevector(seed.low, seed.low, 2, 3, 0, 1);
    return (mqom_block){swapped ^ (hs_block)(mqom_u64x2){((mqom_u64x2)seed.low)[0], 0}, {0}};
  }
  if (lambda_bytes == 24) {
    const hs_block b = __builtin_shufflevector(seed.low, seed.high, 3, 4, 5, 6);
    return (mqom_block){__builtin_shufflevector(seed.low, seed.low, 0, 1, 2, 0) ^
                            (b & (hs_block){~0U, ~0U, ~0U, 0}),
                        __builtin_shufflevector(seed.low, seed.low, 1, 2, 1, 2)};
  }
  return (mqom_block){seed.low ^ seed.high, seed.low};
}

/* Up to `lane_count` blocks in the AES kernel's byte representation: bytes 0 to 15 of every lane,
 * followed by bytes 16 to 31 of every lane if `lambda_bytes` > 16. */
typedef struct mqom_batch {
  hs_block *blocks;
  size_t lambda_bytes, lane_count;
} mqom_batch;

HS_INLINE mqom_block mqom_get_lane(mqom_batch batch, size_t lane) {
  return (mqom_block){batch.blocks[lane], batch.lambda_bytes > 16
                                              ? batch.blocks[batch.lane_count + lane]
                                              : (hs_block){0}};
}

HS_INLINE void mqom_set_lane(mqom_batch batch, size_t lane, mqom_block block) {
  batch.blocks[lane] = block.low;
  if (batch.lambda_bytes > 16) {
    batch.blocks[batch.lane_count + lane] = block.high;
  }
}

/* Returns the address of the 32-bit word at byte `offset` of the block in `lane`.
 * Requires: `offset` is a multiple of 4. */
HS_INLINE uint8_t *mqom_get_word_address(mqom_batch batch, size_t lane, size_t offset) {
  return (uint8_t *)(batch.blocks + offset / 16 * batch.lane_count + lane) + offset % 16;
}

/* The argument `sel` of TweakSalt, which separates the uses of Enc. */
typedef enum mqom_salt_selector {
  MQOM_SEL_SEED_COMMIT = 0, /* 0 for the first half of ls_com, and 1 for the second half */
  MQOM_SEL_GGM = 2,
  MQOM_SEL_SEED_EXPAND = 3
} mqom_salt_selector;

/* Returns the tweak that TweakSalt(salt, sel, index) writes over the salt's last bytes. */
HS_INLINE uint32_t mqom_encode_tweak(size_t sel, size_t index) {
  return (uint32_t)(sel + 4 * index);
}

static_assert(MQOM_MAX_TAU <= 64, "IndexIdentifier(e, j) is injective only for e < 64");

/* IndexIdentifier: the TweakSalt index for tree level or output block `j` of execution `e`. */
HS_INLINE size_t mqom_encode_index_identifier(size_t e, size_t j) { return e + 64 * j; }

typedef struct mqom_enc {
  hs_aes aes;
  size_t lambda_bytes, lane_count;
  size_t part_count; /* 16-byte parts in a cipher block: 1 or 2 */
  size_t tweak_bytes;
  const uint8_t *salt;
  mqom_batch input_buffer;
  const hs_block *input;           /* the loaded blocks, in byte representation */
  const hs_block *bitsliced_input; /* the same blocks, bitsliced */
  size_t input_count;
  hs_block *input_scratch, *output, *output_scratch, *lane_schedule;
  hs_aes_memo *memo;
  /* Buffers for callers: one tweak per lane, one key schedule, and two blocks per lane. */
  uint32_t *tweaks;
  hs_aes_round_keys *key;
  uint8_t *scratch;
} mqom_enc;

void hs_mqom_allocate_enc(mqom_enc *enc, const mqom_params *p, hs_call *call);

/* Computes the key schedule of `key`, which has `lambda_bytes` bytes and must be public. */
void hs_mqom_schedule_key(const mqom_enc *enc, hs_aes_round_keys *round_keys, const uint8_t *key);

/* Computes the key schedule of TweakSalt's output for `enc->salt` and `tweak`. */
void hs_mqom_schedule_tweaked_salt(const mqom_enc *enc, hs_aes_round_keys *round_keys,
                                   uint32_t tweak);

/* Loads `count` blocks that are `stride` bytes apart. Requires: count <= lane_count. */
void hs_mqom_load_blocks(mqom_enc *enc, const uint8_t *blocks, size_t stride, size_t count);

/* Loads `count` copies of `base`. Copy i has the 32-bit counter `first_counter` + i at byte
 * `offset`. */
void hs_mqom_load_counter_blocks(mqom_enc *enc, const uint8_t *base, size_t offset,
                                 uint32_t first_counter, size_t count);

/* Loads `lane_count` seeds, without copying them if `stride` is sizeof(hs_block).
 * Requires: `seeds` is 16-byte aligned, and is not modified until the next load. */
void hs_mqom_load_leaf_seeds(mqom_enc *enc, const uint8_t *seeds, size_t stride);

/* hs_mqom_encrypt_bitsliced() and hs_mqom_encrypt_blocks() apply Enc to the loaded blocks, which
 * remain loaded. The result is valid until the next call of either function. If `key` is null, lane
 * i uses the salt tweaked by `enc->tweaks[i]`, and the call overwrites `enc->tweaks`. */
const hs_block *hs_mqom_encrypt_bitsliced(const mqom_enc *enc, const hs_aes_round_keys *key);
mqom_batch hs_mqom_encrypt_blocks(const mqom_enc *enc, const hs_aes_round_keys *key);

/* Like hs_mqom_encrypt_blocks(), but the result remains valid across calls of
 * hs_mqom_encrypt_blocks() and hs_mqom_encrypt_bitsliced() with a non-null `key`. */
mqom_batch hs_mqom_encrypt_to_scratch(const mqom_enc *enc, const hs_aes_round_keys *key,
                                      hs_aes_memo *memo);

/* Writes the two GGM children of each loaded seed to `children`. The left child is
 * SeedDerive(key, seed) = Enc(key, seed) + LinOrtho(seed), and the right child is left + seed. A
 * null `key` selects one tweak per lane, as in hs_mqom_encrypt_blocks(). */
void hs_mqom_seed_derive(const mqom_enc *enc, uint8_t *children, const hs_aes_round_keys *key);

/* SeedCommit: writes SeedDerive(keys[0], seed) || SeedDerive(keys[1], seed) for each loaded seed to
 * `ls_com`. */
void hs_mqom_seed_commit(const mqom_enc *enc, uint8_t *ls_com, const hs_aes_round_keys keys[2]);

#endif
