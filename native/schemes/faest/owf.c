#include "schemes/faest/owf.h"

#include "kernels/aes/aes.h"
#include "schemes/faest/small_fields.h"

constexpr uint64_t LOW_BITS = UINT64_C(0x0101010101010101); /* bit 0 of each byte */

/* Table-free SubBytes on eight bytes: x^254, then the affine map (FIPS 197, section 5.1.1). */
static uint64_t sub_bytes(uint64_t x) {
  static const uint8_t addition_chain[][2] = {{0, 0}, {1, 0}, {2, 2}, {3, 3}, {4, 2}, {5, 5},
                                              {6, 6}, {7, 7}, {8, 8}, {9, 4}, {10, 1}};
  uint64_t powers[12]; /* x^e for e = 1, 2, 3, 6, 12, 15, 30, 60, 120, 240, 252, 254 */
  powers[0] = x;
  for (size_t i = 0; i < 11; i++) {
    powers[i + 1] =
        hs_faest_gf256_multiply(powers[addition_chain[i][0]], powers[addition_chain[i][1]]);
  }
  uint64_t rotated = powers[11];
  uint64_t sum = 0x63 * LOW_BITS;
  for (size_t i = 0; i < 5; i++) {
    sum ^= rotated;
    rotated = (rotated << 1 & ~LOW_BITS) | (rotated >> 7 & LOW_BITS);
  }
  return sum;
}

static uint32_t rot_word(uint32_t word) { return word >> 8 | word << 24; }

uint8_t hs_faest_get_rcon(const faest_params *p, size_t word_index) {
  uint32_t rcon = 1;
  for (; word_index > p->lambda_bytes / 4; word_index -= p->lambda_bytes / 4) {
    rcon = hs_aes_get_next_rcon(rcon);
  }
  return word_index == p->lambda_bytes / 4 ? (uint8_t)rcon : 0;
}

void hs_faest_expand_cipher_key(uint8_t *round_keys, const faest_params *p, const uint8_t *key) {
  hs_copy_bytes(round_keys, key, p->lambda_bytes);
  for (size_t offset = p->lambda_bytes; offset < (p->R + 1) * p->Nst_bytes; offset += 4) {
    uint32_t word = hs_load32(round_keys + offset - 4);
    if (faest_uses_sub_word(p, offset / 4)) {
      const uint8_t rcon = hs_faest_get_rcon(p, offset / 4);
      word = (uint32_t)sub_bytes(rcon != 0 ? rot_word(word) : word) ^ rcon;
    }
    hs_store32(round_keys + offset, word ^ hs_load32(round_keys + offset - p->lambda_bytes));
  }
}

static uint32_t mix_column(uint32_t column) {
  const uint32_t adjacent_sums = column ^ rot_word(column);
  return (uint32_t)hs_faest_gf256_multiply(adjacent_sums, 2 * LOW_BITS) ^ rot_word(column) ^
         rot_word(rot_word(adjacent_sums));
}

/* Encrypt (Fig. 4.3) on `state`, in place. Appends the state after ShiftRows in rounds 2, 4 ...
 * R - 2 to the witness at `w_end`, and returns the new end of the witness. */
static uint8_t *encrypt_block(uint8_t *state, const faest_params *p, const uint8_t *round_key,
                              uint8_t *w_end) {
  uint8_t sbox_outputs[FAEST_MAX_LAMBDA_BYTES] = {};
  for (size_t round = 1; round <= p->R; round++, round_key += p->Nst_bytes) {
    for (size_t i = 0; i < p->Nst_bytes; i += 8) {
      hs_store64(sbox_outputs + i, sub_bytes(hs_load64(state + i) ^ hs_load64(round_key + i)));
    }
    for (size_t i = 0; i < p->Nst_bytes; i++) {
      state[i] = sbox_outputs[faest_get_shift_rows_source(p, i)];
    }
    if (round % 2 == 0 && round < p->R) {
      hs_copy_bytes(w_end, state, p->Nst_bytes);
      w_end += p->Nst_bytes;
    }
    for (size_t i = 0; round < p->R && i < p->Nst_bytes; i += 4) {
      hs_store32(state + i, mix_column(hs_load32(state + i)));
    }
  }
  hs_xor_bytes(state, round_key, p->Nst_bytes);
  return w_end;
}

bool hs_faest_extend_witness(faest_owf_trace *trace, const faest_params *p, const uint8_t *x,
                             const uint8_t *k) {
  const uint8_t is_excluded = k[0] & k[0] >> 1 & 1;
  if (!hs_ct_is_zero(&is_excluded, 1)) {
    return false;
  }
  uint8_t *w_end = trace->w + p->lambda_bytes;
  hs_copy_bytes(trace->w, k, p->lambda_bytes);
  hs_copy_bytes(trace->pk, x, p->Nst_bytes);
  hs_faest_expand_cipher_key(trace->round_keys, p, p->is_em ? x : k);
  for (size_t word_index = p->lambda_bytes / 4; !p->is_em && word_index < 4 * (p->R + 1);
       word_index++) {
    if (faest_uses_sub_word(p, word_index)) {
      hs_copy_bytes(w_end, trace->round_keys + 4 * word_index, 4);
      w_end += 4;
    }
  }
  /* FAEST: block b of y is AES_k(x + b). FAEST-EM: y = Rijndael_x(k) + k. */
  for (size_t block = 0; block < p->beta; block++) {
    uint8_t *y = trace->pk + (1 + block) * p->Nst_bytes;
    hs_copy_bytes(y, p->is_em ? k : x, p->Nst_bytes);
    y[0] ^= (uint8_t)block;
    w_end = encrypt_block(y, p, trace->round_keys, w_end);
    hs_xor_bytes(y, k, p->is_em ? p->Nst_bytes : 0);
  }
  HS_DECLASSIFY(trace->pk, p->pk_bytes); /* x || y is the public key. */
  return true;
}
