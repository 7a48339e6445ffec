#include "schemes/mqom/challenge.h"

#include "schemes/mqom/hashing.h"

void hs_mqom_allocate_challenge(mqom_challenge *challenge, const mqom_params *p, mqom_enc *enc,
                                hs_arena *arena) {
  challenge->p = p;
  challenge->enc = enc;
  challenge->grinding_material = hs_arena_alloc(arena, 4 * p->lambda_bytes - 8);
  challenge->keys = hs_arena_alloc(arena, 2 * sizeof *challenge->keys);
  challenge->memo = hs_arena_alloc(arena, hs_aes_get_memo_bytes(&enc->aes));
  challenge->opening.nodes =
      hs_arena_alloc(arena, (p->revealed_count + p->tau) * sizeof(mqom_node));
}

/* (g0, g1, k0, k1) = XOF_5(sig_id). The top two bits of k0 and k1 are set to 10 and 11, so that the
 * two keys differ from each other and from every tweaked salt.
 *
 * Grinding computes c_i = Enc(k_i, g_i || u32(nonce)). Enc starts by adding round key 0, so g_i and
 * the first nonce of a batch are added to that round key instead of the plaintext. The plaintexts
 * are then the lane indices below `batch_size`, and are loaded once for all batches. */
static void init_grinding(mqom_challenge *challenge, const uint8_t *sig_id, size_t batch_size) {
  static const uint8_t zero_block[MQOM_MAX_LAMBDA_BYTES];
  const size_t lambda_bytes = challenge->p->lambda_bytes;
  hs_sponge sponge;
  challenge->sig_id = sig_id;
  hs_mqom_hash_init(&sponge, challenge->p, MQOM_DOMAIN_GRINDING, sig_id, 2 * lambda_bytes);
  hs_sponge_squeeze(&sponge, challenge->grinding_material, 4 * lambda_bytes - 8);
  for (size_t i = 0; i < 2; i++) {
    uint8_t *k_i = challenge->grinding_material + 2 * (lambda_bytes - 4) + i * lambda_bytes;
    k_i[lambda_bytes - 1] = (uint8_t)((k_i[lambda_bytes - 1] & 0x3F) | (0x80 + 0x40 * i));
    hs_mqom_schedule_key(challenge->enc, &challenge->keys[i], k_i);
    hs_xor_bytes(challenge->keys[i].bytes, challenge->grinding_material + i * (lambda_bytes - 4),
                 lambda_bytes - 4);
  }
  hs_mqom_load_counter_blocks(challenge->enc, zero_block, lambda_bytes - 4, 0, batch_size);
  challenge->memo->stale = true;
}

/* Requires: `first_nonce` is a multiple of init_grinding()'s `batch_size`, which is a power of two,
 * so that first_nonce XOR lane = first_nonce + lane. */
static void set_first_nonce(const mqom_challenge *challenge, uint32_t first_nonce) {
  const size_t lambda_bytes = challenge->p->lambda_bytes;
  for (size_t i = 0; i < 2; i++) {
    const uint8_t *k_i = challenge->grinding_material + 2 * (lambda_bytes - 4) + i * lambda_bytes;
    hs_store32(challenge->keys[i].bytes + lambda_bytes - 4,
               hs_load32(k_i + lambda_bytes - 4) ^ first_nonce);
  }
}

/* Sets i_star[e] to the e-th u16 of XOF_6(sig_id, u32(nonce), c0, c1) modulo N, where c0 and c1 are
 * in `lane` of `ciphertexts`. Returns BLC.IsValidChallenge(i_star). */
[[nodiscard]] static bool derive_hidden_leaves(mqom_challenge *challenge,
                                               const mqom_batch ciphertexts[2], size_t lane) {
  const mqom_params *p = challenge->p;
  uint16_t words[MQOM_MAX_TAU];
  hs_sponge sponge;
  hs_mqom_hash_init(&sponge, p, MQOM_DOMAIN_I_STAR, challenge->sig_id, 2 * p->lambda_bytes);
  hs_sponge_absorb(&sponge, (const uint8_t *)&challenge->nonce, sizeof challenge->nonce);
  for (size_t i = 0; i < 2; i++) {
    for (size_t offset = 0; offset < p->lambda_bytes; offset += 8) {
      hs_sponge_absorb(&sponge, mqom_get_word_address(ciphertexts[i], lane, offset), 8);
    }
  }
  hs_sponge_squeeze(&sponge, (uint8_t *)words, p->tau * sizeof *words);
  for (size_t e = 0; e < p->tau; e++) {
    challenge->opening.i_star[e] = words[e] & (uint32_t)(p->N - 1);
  }
  return hs_mqom_select_opening_nodes(&challenge->opening, p);
}

/* Finds the lowest valid nonce in [first_nonce, first_nonce + count), and returns false if that
 * range has no valid nonce. A nonce is valid if the low w - 1 bits of c0 + c1 are zero and its
 * i_star can be opened. */
[[nodiscard]] static bool find_valid_nonce(mqom_challenge *challenge, uint32_t first_nonce,
                                           size_t count) {
  const uint32_t grinding_mask = (UINT32_C(1) << (challenge->p->w - 1)) - 1;
  set_first_nonce(challenge, first_nonce);
  const mqom_batch c0 =
      hs_mqom_encrypt_to_scratch(challenge->enc, &challenge->keys[0], challenge->memo);
  const mqom_batch c1 = hs_mqom_encrypt_blocks(challenge->enc, &challenge->keys[1]);
  for (size_t lane = 0; lane < count; lane++) {
    const uint32_t sum = hs_load32(mqom_get_word_address(c0, lane, 0)) ^
                         hs_load32(mqom_get_word_address(c1, lane, 0));
    if ((sum & grinding_mask) == 0) {
      challenge->nonce = first_nonce + (uint32_t)lane;
      if (derive_hidden_leaves(challenge, (const mqom_batch[]){c0, c1}, lane)) {
        return true;
      }
    }
  }
  return false;
}

/* In every parameter set at least one nonce in 2^17 is valid on average, so the probability of
 * exhausting all 2^32 nonces is negligible. */
void hs_mqom_sample_challenge(mqom_challenge *challenge, const uint8_t *sig_id) {
  const size_t lane_count = challenge->enc->lane_count;
  init_grinding(challenge, sig_id, lane_count);
  for (uint32_t first_nonce = 0; !find_valid_nonce(challenge, first_nonce, lane_count);
       first_nonce += (uint32_t)lane_count) {
  }
}

bool hs_mqom_derive_challenge(mqom_challenge *challenge, const uint8_t *sig_id, uint32_t nonce) {
  init_grinding(challenge, sig_id, 1);
  return find_valid_nonce(challenge, nonce, 1);
}
