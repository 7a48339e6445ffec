/* Kernel contract: AES (FIPS 197) and Rijndael with 256-bit blocks, on many blocks in parallel.
 *
 * The unit of data is a block batch: 16 bytes for each of `lane_count` lanes, aligned to 16. In the
 * byte representation, lane i is at offset 16 i. The bitsliced representation is specific to the
 * implementation, and equals the byte representation if the CPU has AES instructions. In both
 * representations, the XOR of two batches is the lane-wise XOR. Blocks and keys longer than 16
 * bytes occupy two consecutive batches, of which the second batch stores the bytes from index 16.
 * If a function has a `count`, only the first `count` lanes of its output are defined, but the
 * function may access all lanes.
 *
 * Secret: all batches, per-lane key schedules and `sums`. Public: an hs_aes_round_keys,
 * `shared_block` and all sizes. */
#ifndef HEADSIGN_KERNELS_AES_AES_H
#define HEADSIGN_KERNELS_AES_AES_H

#include "core/bytes.h"

enum { HS_AES_MAX_LANES = 128, HS_AES_MAX_ROUNDS = 14, HS_AES_MAX_BLOCK_BYTES = 32 };

typedef struct hs_aes hs_aes;

/* The round keys of one non-secret AES key. */
typedef struct hs_aes_round_keys {
  uint8_t bytes[(HS_AES_MAX_ROUNDS + 1) * HS_AES_MAX_BLOCK_BYTES];
} hs_aes_round_keys;

/* Caches the S-box outputs of the first two rounds of the previous call. If the next call has the
 * same batches and its public bytes differ at few indices, only the affected S-boxes are
 * recomputed. */
typedef struct hs_aes_memo {
  /* Must be set if `in`, `schedule`, `count` or the encryption function has changed since the
   * previous call. */
  bool stale;
  uint8_t public_bytes[2][HS_AES_MAX_BLOCK_BYTES];
  alignas(16) uint8_t block_batches[]; /* included in hs_aes_get_memo_bytes() */
} hs_aes_memo;

/* One implementation of the kernel. `out` may equal `in`; no other operands may overlap. */
typedef struct hs_aes_impl {
  /* Convert `batch_count` batches from the byte to the bitsliced representation, and back. Both
   * functions return `scratch` or, if the two representations are equal, the input pointer. */
  const hs_block *(*bitslice)(hs_block *scratch, const hs_block *blocks, size_t batch_count);
  const hs_block *(*unbitslice)(hs_block *scratch, const hs_block *bitsliced, size_t batch_count);

  /* The remaining functions operate on bitsliced batches. `expand_lane_keys` and
   * `encrypt_with_lane_keys` use a separate key in each lane. `schedule` has
   * hs_aes_get_schedule_bytes() bytes and is reusable. `shared_block` is one block in the byte
   * representation, such as a counter, that is XORed into every lane before encryption. */
  void (*expand_lane_keys)(const hs_aes *aes, hs_block *schedule, const hs_block *keys,
                           size_t count);
  void (*encrypt_with_lane_keys)(const hs_aes *aes, hs_block *out, const hs_block *in,
                                 const uint8_t *shared_block, const hs_block *schedule,
                                 size_t count, hs_aes_memo *memo);

  /* XORs every lane of `block_batch` into sums[0], and lane i into each sums[1 + d] for which bit d
   * of first_index + i is set. `sums` is in the byte representation. Requires: `first_index` is a
   * multiple of `lane_count`. */
  void (*fold_lanes)(hs_block *sums, const hs_block *block_batch, size_t first_index);

  /* The minimum number of blocks under one public key for which hs_aes_encrypt_with_shared_key() is
   * faster than `encrypt_with_lane_keys`. A power of two. */
  size_t shared_key_threshold;
} hs_aes_impl;

struct hs_aes {
  const hs_aes_impl *impl;
  /* Lanes per batch: a power of two >= 32, equal for all implementations of a back end. */
  size_t lane_count;
  size_t key_bytes, block_bytes, round_count;
};

/* Sets `aes->impl` and `aes->lane_count` from the CPU features that the context's `flags` allow. */
void hs_aes_select_impl(hs_aes *aes, unsigned flags);

/* Requires: key_bytes is 16, 24 or 32, and block_bytes 16 or 32. */
HS_INLINE void hs_aes_init(hs_aes *aes, size_t key_bytes, size_t block_bytes, unsigned flags) {
  aes->key_bytes = key_bytes;
  aes->block_bytes = block_bytes;
  aes->round_count = 6 + hs_max(key_bytes, block_bytes) / 4;
  hs_aes_select_impl(aes, flags);
}

HS_INLINE size_t hs_aes_get_schedule_bytes(const hs_aes *aes) {
  return (aes->round_count + 1) * aes->block_bytes * aes->lane_count;
}

HS_INLINE size_t hs_aes_get_memo_bytes(const hs_aes *aes) {
  return sizeof(hs_aes_memo) + 2 * aes->block_bytes * aes->lane_count;
}

/* Expands the key `bytes` into `key`. Not constant time: key bytes index the S-box table, so
 * `bytes` must be public. */
void hs_aes_expand_public_key(const hs_aes *aes, hs_aes_round_keys *key, const uint8_t *bytes);

/* Encrypts the bitsliced batch `in` under the public `key`. This function is not a member of
 * hs_aes_impl, so that the linker can remove it from modules that never call it. */
void hs_aes_encrypt_with_shared_key(const hs_aes *aes, hs_block *out, const hs_block *in,
                                    const hs_aes_round_keys *key, size_t count, hs_aes_memo *memo);

/* Returns the round constant that follows `rcon` (FIPS 197, section 5.2). */
HS_INLINE uint32_t hs_aes_get_next_rcon(uint32_t rcon) { return rcon << 1 ^ (rcon >> 7) * 0x11B; }

/* The last step of `fold_lanes`: XORs `total` into sums[0], and into sums[1 + d] for each set bit d
 * of `first_index`. */
HS_INLINE void hs_aes_add_fold_total(hs_block *sums, const hs_block *total, size_t first_index) {
  for (size_t bits = 2 * first_index + 1; bits != 0; bits &= bits - 1) {
    sums[__builtin_ctz((unsigned)bits)] ^= *total;
  }
}

#endif
