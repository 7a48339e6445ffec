/* Every back end shares ref's templates, so the oracle here is a byte-wise implementation of FIPS
 * 197. */
#include "kernels/aes/aes.h"
#include "test/kernels/harness.h"

enum {
  MAX_BLOCK = HS_AES_MAX_BLOCK_BYTES,
  MAX_BLOCKS = 2 * HS_AES_MAX_LANES,
  SAMPLED_LANES = 6 /* the number of lanes checked in a batch of random size */
};

static alignas(16) hs_block plaintexts[MAX_BLOCKS], keys[MAX_BLOCKS], scratch[MAX_BLOCKS],
    out[MAX_BLOCKS];
static alignas(16) hs_block schedule[(HS_AES_MAX_ROUNDS + 1) * MAX_BLOCKS];
static alignas(16) uint8_t memo_bytes[sizeof(hs_aes_memo) + 2 * sizeof plaintexts];
static hs_aes_memo *const memo = (hs_aes_memo *)memo_bytes;
static uint8_t shared_block[MAX_BLOCK];
static uint8_t sbox[256];

static uint8_t xtime(uint8_t a) { return (uint8_t)(a << 1 ^ (a >> 7) * 0x1B); }

/* 3 generates the multiplicative group of GF(256), so the inverse of 3^i is 3^(255 - i). */
static void compute_sbox(void) {
  uint8_t powers[255] = {1};
  for (size_t i = 1; i < 255; i++) {
    powers[i] = powers[i - 1] ^ xtime(powers[i - 1]);
  }
  sbox[0] = 0x63;
  for (size_t i = 0; i < 255; i++) {
    const unsigned doubled_inverse = powers[(255 - i) % 255] * 0x101U;
    sbox[powers[i]] = (uint8_t)(0x63 ^ doubled_inverse ^ doubled_inverse >> 4 ^
                                doubled_inverse >> 5 ^ doubled_inverse >> 6 ^ doubled_inverse >> 7);
  }
}

static void expand_key_naive(const hs_aes *aes, uint8_t *w, const uint8_t *key) {
  const size_t key_bytes = aes->key_bytes;
  uint8_t rcon = 1;
  hs_copy_bytes(w, key, key_bytes);
  for (size_t i = key_bytes; i < (aes->round_count + 1) * aes->block_bytes; i++) {
    const size_t phase = i % key_bytes;
    uint8_t temp = w[i - 4];
    if (phase < 4) {
      temp = sbox[w[i - phase - 4 + (phase + 1) % 4]] ^ (phase == 0 ? rcon : 0);
      rcon = phase == 0 ? xtime(rcon) : rcon;
    } else if (key_bytes == 32 && phase / 4 == 4) {
      temp = sbox[temp];
    }
    w[i] = w[i - key_bytes] ^ temp;
  }
}

static void encrypt_block_naive(const hs_aes *aes, uint8_t *state, const uint8_t *key) {
  const size_t block_bytes = aes->block_bytes;
  const size_t row_shifts[4] = {0, 1, block_bytes == 16 ? 2 : 3, block_bytes == 16 ? 3 : 4};
  uint8_t w[sizeof(hs_aes_round_keys)];
  expand_key_naive(aes, w, key);
  hs_xor_bytes(state, w, block_bytes);
  for (size_t round = 1; round <= aes->round_count; round++) {
    uint8_t shifted[MAX_BLOCK] = {0};
    for (size_t i = 0; i < block_bytes; i++) {
      shifted[i] = sbox[state[(i + 4 * row_shifts[i % 4]) % block_bytes]];
    }
    for (size_t i = 0; i < block_bytes; i++) {
      const uint8_t *a = shifted + i - i % 4;
      const uint8_t mixed =
          xtime(a[i % 4] ^ a[(i + 1) % 4]) ^ a[(i + 1) % 4] ^ a[(i + 2) % 4] ^ a[(i + 3) % 4];
      state[i] = (round < aes->round_count ? mixed : shifted[i]) ^ w[round * block_bytes + i];
    }
  }
}

static void get_lane(const hs_aes *aes, uint8_t bytes[MAX_BLOCK], const hs_block *batches,
                     size_t lane) {
  hs_copy_bytes(bytes, (const uint8_t *)&batches[lane], 16);
  hs_copy_bytes(bytes + 16, (const uint8_t *)&batches[aes->lane_count + lane], 16);
}

static void set_lane(const hs_aes *aes, hs_block *batches, size_t lane,
                     const uint8_t bytes[MAX_BLOCK]) {
  hs_copy_bytes((uint8_t *)&batches[lane], bytes, 16);
  hs_copy_bytes((uint8_t *)&batches[aes->lane_count + lane], bytes + 16, 16);
}

/* Encrypts `plaintexts` under `keys`, or under lane 0 of `keys` unless `has_lane_keys`. Returns the
 * ciphertexts in the byte representation. */
static const hs_block *encrypt_batch(const hs_aes *aes, bool has_lane_keys, size_t count,
                                     bool stale) {
  const hs_aes_impl *impl = aes->impl;
  memo->stale = stale;
  if (has_lane_keys) {
    impl->expand_lane_keys(aes, schedule, impl->bitslice(scratch, keys, 2), count);
    hs_copy_bytes((uint8_t *)out, (const uint8_t *)impl->bitslice(scratch, plaintexts, 2),
                  32 * aes->lane_count);
    impl->encrypt_with_lane_keys(aes, out, out, shared_block, schedule, count, memo);
  } else {
    hs_aes_round_keys key;
    uint8_t bytes[MAX_BLOCK];
    get_lane(aes, bytes, keys, 0);
    hs_aes_expand_public_key(aes, &key, bytes);
    hs_aes_encrypt_with_shared_key(aes, out, impl->bitslice(scratch, plaintexts, 2), &key, count,
                                   memo);
  }
  return impl->unbitslice(scratch, out, 2);
}

static void randomize_inputs(test_run *run, const hs_aes *aes, unsigned pattern) {
  fill_pattern(run, (uint8_t *)plaintexts, 32 * aes->lane_count, pattern);
  fill_pattern(run, (uint8_t *)keys, 32 * aes->lane_count, 0);
  fill_pattern(run, shared_block, sizeof shared_block, 0);
}

static void check_lane(test_run *run, const hs_aes *aes, bool has_lane_keys, const hs_block *result,
                       size_t lane, const char *label) {
  uint8_t key[MAX_BLOCK];
  uint8_t actual[MAX_BLOCK];
  uint8_t expected[MAX_BLOCK];
  get_lane(aes, key, keys, has_lane_keys ? lane : 0);
  get_lane(aes, expected, plaintexts, lane);
  get_lane(aes, actual, result, lane);
  hs_xor_bytes(expected, shared_block, has_lane_keys ? MAX_BLOCK : 0);
  encrypt_block_naive(aes, expected, key);
  expect_equal_bytes(run, actual, expected, aes->block_bytes, label);
}

/* With `pattern` 0, encrypts and checks every lane. Otherwise samples a random count of lanes. */
static void test_key_and_block_size(test_run *run, const hs_aes *aes, bool has_lane_keys,
                                    unsigned pattern) {
  const size_t count =
      pattern == 0 ? aes->lane_count : 1 + sample_bounded_integer(run, (uint32_t)aes->lane_count);
  randomize_inputs(run, aes, pattern);
  const hs_block *result = encrypt_batch(aes, has_lane_keys, count, true);
  for (size_t i = 0; i < (pattern == 0 ? count : SAMPLED_LANES); i++) {
    const size_t lane =
        count - 1 - (pattern == 0 || i == 0 ? i : sample_bounded_integer(run, (uint32_t)count));
    check_lane(run, aes, has_lane_keys, result, lane,
               has_lane_keys ? "aes encrypt_with_lane_keys" : "aes encrypt");
  }
}

/* Successive calls change each public byte individually, then no byte, and then several bytes. */
static void test_memoized_encryption(test_run *run, const hs_aes *aes, bool has_lane_keys) {
  randomize_inputs(run, aes, 0);
  encrypt_batch(aes, has_lane_keys, 1, true);
  for (size_t i = 0; i < MAX_BLOCK + 4; i++) {
    uint8_t key[MAX_BLOCK];
    get_lane(aes, key, keys, 0);
    for (size_t change_count = i < MAX_BLOCK ? 1 : 2 * (i - MAX_BLOCK); change_count > 0;
         change_count--) {
      const size_t offset = i < MAX_BLOCK ? i : sample_bounded_integer(run, MAX_BLOCK);
      (has_lane_keys ? shared_block : key)[offset] ^=
          (uint8_t)(1 + sample_bounded_integer(run, 255));
    }
    set_lane(aes, keys, 0, key);
    check_lane(run, aes, has_lane_keys, encrypt_batch(aes, has_lane_keys, 1, false), 0,
               "memoized AES encryption");
  }
}

/* The test vectors of FIPS 197, appendices C.1 to C.3, and MQOM's Rijndael-256 on the bytes 32 to
 * 63. */
static void test_known_answers(test_run *run) {
  static const struct {
    uint8_t key_bytes, block_bytes, expected[MAX_BLOCK + 1];
  } examples[] = {{16, 16, "\x69\xc4\xe0\xd8\x6a\x7b\x04\x30\xd8\xcd\xb7\x80\x70\xb4\xc5\x5a"},
                  {24, 16, "\xdd\xa9\x7c\xa4\x86\x4c\xdf\xe0\x6e\xaf\x70\xa0\xec\x0d\x71\x91"},
                  {32, 16, "\x8e\xa2\xb7\xca\x51\x67\x45\xbf\xea\xfc\x49\x90\x4b\x49\x60\x89"},
                  {32, 32,
                   "\x1a\x3e\xe9\x8d\x34\x2a\xf3\xe1\xf8\x36\xb5\x41\xea\x69\xec\x86"
                   "\x53\x1d\xd1\x93\x63\x53\x47\xbd\x5d\x28\x68\xdb\x92\xcf\x65\xc2"}};
  for (size_t i = 0; i < 2 * sizeof examples / sizeof *examples; i++) {
    hs_aes aes;
    hs_zero_bytes(shared_block, sizeof shared_block);
    hs_aes_init(&aes, examples[i / 2].key_bytes, examples[i / 2].block_bytes, run->flags);
    uint8_t key[MAX_BLOCK];
    uint8_t block[MAX_BLOCK];
    for (size_t k = 0; k < MAX_BLOCK; k++) {
      key[k] = (uint8_t)k;
      block[k] = (uint8_t)(aes.block_bytes == 16 ? 0x11 * k : 32 + k);
    }
    set_lane(&aes, keys, 0, key);
    set_lane(&aes, plaintexts, 0, block);
    get_lane(&aes, block, encrypt_batch(&aes, i % 2, 1, true), 0);
    expect_equal_bytes(run, block, examples[i / 2].expected, aes.block_bytes,
                       "AES known-answer test");
  }
}

/* With a zero key the first round's S-box inputs equal the plaintext, which contains all 256 byte
 * values. */
static void test_all_sbox_inputs(test_run *run, const hs_aes *aes) {
  hs_zero_bytes((uint8_t *)keys, sizeof keys);
  for (size_t i = 0; i < 256; i++) {
    ((uint8_t *)plaintexts)[i] = (uint8_t)i;
  }
  const hs_block *result = encrypt_batch(aes, false, 16, true);
  for (size_t lane = 0; lane < 16; lane++) {
    check_lane(run, aes, false, result, lane, "AES on all S-box inputs");
  }
}

static void test_fold_lanes(test_run *run, const hs_aes *aes, unsigned pattern) {
  enum { BITS = 13 };
  const size_t first_index = sample_bounded_integer(run, 1 << BITS) & -aes->lane_count;
  hs_block actual[1 + BITS];
  hs_block expected[1 + BITS];
  randomize_inputs(run, aes, pattern);
  fill_pattern(run, (uint8_t *)actual, sizeof actual, 0);
  hs_copy_bytes((uint8_t *)expected, (const uint8_t *)actual, sizeof actual);
  for (size_t lane = 0; lane < aes->lane_count; lane++) {
    for (size_t i = 0; i <= BITS; i++) {
      if (i == 0 || (first_index + lane) >> (i - 1) & 1) {
        expected[i] ^= plaintexts[lane];
      }
    }
  }
  aes->impl->fold_lanes(actual, aes->impl->bitslice(scratch, plaintexts, 1), first_index);
  expect_equal_bytes(run, (const uint8_t *)actual, (const uint8_t *)expected, sizeof actual,
                     "aes fold");
}

void test_aes(test_run *run) {
  compute_sbox();
  test_known_answers(run);
  for (size_t shape = 0; shape < 6; shape++) {
    hs_aes aes;
    hs_aes_init(&aes, 16 + 8 * (shape % 3), 16 + 16 * (shape / 3), run->flags);
    for (unsigned pattern = 0; pattern < PATTERN_COUNT; pattern++) {
      test_key_and_block_size(run, &aes, false, pattern);
      test_key_and_block_size(run, &aes, true, pattern);
      test_fold_lanes(run, &aes, pattern);
    }
    test_all_sbox_inputs(run, &aes);
    test_memoized_encryption(run, &aes, false);
    test_memoized_encryption(run, &aes, true);
  }
}
