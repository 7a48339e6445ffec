/* Workspace allocation, and the transcript hashes h1, h2 and h3. */
#include "schemes/banquet/proof.h"

void hs_banquet_allocate_proof(banquet_proof *proof, hs_call *call, bool is_signer) {
  const banquet_params *params = &proof->params;
  banquet_broadcasts *broadcasts = &proof->broadcasts;
  hs_arena *arena = &call->arena;
  hs_banquet_derive_params(&proof->params, call->algorithm, call->flags);
  hs_mpc_allocate_parties(&proof->parties, &params->mpc, call, is_signer);
  hs_banquet_allocate_polynomials(&proof->polynomials, params, arena);
  const size_t parties_per_chunk = proof->parties.parties_per_chunk;
  const size_t outputs_bytes = params->mpc.N * banquet_get_output_bytes(params);
  proof->multipliers = hs_arena_alloc(arena, params->mpc.tau * params->m1 * params->lambda);
  proof->tape_sum = hs_arena_alloc(arena, params->mpc.tape_bytes);
  broadcasts->tables = hs_arena_alloc(
      arena, hs_max(banquet_get_tables_bytes(params->m1, params), is_signer ? outputs_bytes : 0));
  broadcasts->outputs = is_signer ? broadcasts->tables : hs_arena_alloc(arena, outputs_bytes);
  hs_mpc_allocate_hashes(&proof->parties.hashes, outputs_bytes + params->witness_bytes,
                         is_signer ? 0 : banquet_get_tables_bytes(params->m1, params), call);
  proof->simulation.s = hs_arena_alloc(arena, params->all_sbox_bytes);
  proof->simulation.sbox_values =
      hs_arena_alloc_padded(arena, parties_per_chunk * 2 * params->all_sbox_bytes);
  proof->simulation.terms =
      hs_arena_alloc_padded(arena, parties_per_chunk * 2 * params->mask_bytes);
}

void hs_banquet_load_public_key(banquet_proof *proof, const uint8_t *public_key) {
  proof->statement = banquet_get_statement(public_key, &proof->params);
  hs_banquet_load_cipher(&proof->cipher, &proof->params, proof->statement.x);
  hs_banquet_init_polynomials(&proof->polynomials);
}

static void init_salted_hash(hs_sponge *hash, const banquet_proof *proof, uint8_t prefix,
                             const uint8_t *bytes, size_t length) {
  hs_mpc_hash_init(hash, &proof->params.mpc, &prefix, 1);
  hs_sponge_absorb(hash, mpc_get_salt(&proof->parties), MPC_SALT_BYTES);
  hs_sponge_absorb(hash, bytes, length);
}

void hs_banquet_h1_init(banquet_proof *proof, hs_bytes message) {
  hs_sponge *h1 = &proof->parties.hashes.sponges[MPC_FIRST_HASH];
  init_salted_hash(h1, proof, 1, proof->statement.x, proof->params.xy_bytes);
  hs_sponge_absorb(h1, proof->statement.y, proof->params.xy_bytes);
  hs_sponge_absorb(h1, message.bytes, message.length);
}

void hs_banquet_sample_multipliers(banquet_proof *proof, const uint8_t *signature) {
  const banquet_params *params = &proof->params;
  const uint8_t *h1 = mpc_get_header(signature, &params->mpc).first_digest;
  hs_sponge stream;
  hs_mpc_hash_init(&stream, &params->mpc, h1, params->mpc.digest_bytes);
  hs_sponge_squeeze(&stream, proof->multipliers, params->mpc.tau * params->m1 * params->lambda);
}

void hs_banquet_h3_init(banquet_proof *proof, const uint8_t *signature) {
  const banquet_params *params = &proof->params;
  const mpc_params *mpc = &params->mpc;
  hs_sponge hash;
  uint8_t h2[MPC_MAX_DIGEST_BYTES];
  init_salted_hash(&hash, proof, 2, mpc_get_header(signature, mpc).first_digest, mpc->digest_bytes);
  for (size_t e = 0; e < mpc->tau; e++) {
    /* h2 must cover all m2 + 1 offsets: a forger could choose an omitted offset after R is
     * sampled. */
    hs_sponge_absorb(&hash, banquet_get_response(signature, e, params).P, params->product_bytes);
  }
  hs_mpc_hash_final(h2, mpc, &hash);
  init_salted_hash(&proof->parties.hashes.sponges[MPC_LAST_HASH], proof, 3, h2, mpc->digest_bytes);
  hs_mpc_hash_init(&proof->R_stream, mpc, h2, mpc->digest_bytes);
}

/* Returns the column of element `value_index` of c || a || b. */
static banquet_column get_column(const banquet_proof *proof, size_t value_index) {
  const banquet_params *params = &proof->params;
  if (value_index == 0) {
    return banquet_get_c_column(proof->broadcasts.tables, params);
  }
  const bool is_b = value_index > params->m1;
  return banquet_get_pair_column(proof->broadcasts.tables, value_index - 1 - is_b * params->m1,
                                 is_b, params);
}

void hs_banquet_open_check_values(const banquet_proof *proof, uint8_t *signature, size_t e) {
  const banquet_params *params = &proof->params;
  uint8_t *opened_value = banquet_get_response(signature, e, params).c;
  for (size_t value_index = 0; value_index <= 2 * params->m1;
       value_index++, opened_value += params->lambda) {
    const banquet_column column = get_column(proof, value_index);
    hs_zero_bytes(opened_value, params->lambda);
    hs_mpc_add_rows(opened_value, (hs_strided_input){column.shares, column.stride, params->lambda},
                    params->mpc.N);
  }
}

/* Adjusts the share of `party` so that the N `shares` sum to `opened_value`. */
static void correct_share(const banquet_params *params, hs_strided_output shares,
                          const uint8_t *opened_value, size_t party) {
  mpc_element correction;
  hs_copy_bytes(correction, opened_value, shares.length);
  hs_mpc_add_rows(correction, (hs_strided_input){shares.bytes, shares.stride, shares.length},
                  params->mpc.N);
  hs_xor_bytes(shares.bytes + party * shares.stride, correction, shares.length);
}

void hs_banquet_absorb_outputs(banquet_proof *proof, const uint8_t *signature, size_t e,
                               size_t corrected_party) {
  const banquet_params *params = &proof->params;
  uint8_t *outputs = proof->broadcasts.outputs;
  correct_share(params,
                (hs_strided_output){banquet_get_output(outputs, 0, params).y,
                                    banquet_get_output_bytes(params), params->xy_bytes},
                proof->statement.y, corrected_party);
  hs_mpc_hash_update(&proof->parties.hashes, MPC_FIRST_HASH, outputs,
                     params->mpc.N * banquet_get_output_bytes(params));
  hs_mpc_hash_update(&proof->parties.hashes, MPC_FIRST_HASH,
                     banquet_get_response(signature, e, params).witness, params->witness_bytes);
}

void hs_banquet_absorb_check(banquet_proof *proof, const uint8_t *signature, size_t e,
                             size_t corrected_party) {
  const banquet_params *params = &proof->params;
  const uint8_t *opened_value = banquet_get_response(signature, e, params).c;
  for (size_t value_index = 0; value_index <= 2 * params->m1;
       value_index++, opened_value += params->lambda) {
    const banquet_column column = get_column(proof, value_index);
    hs_copy_bytes(column.opened_value, opened_value, params->lambda);
    if (corrected_party != MPC_NO_PARTY) {
      correct_share(params, (hs_strided_output){column.shares, column.stride, params->lambda},
                    opened_value, corrected_party);
    }
  }
  hs_mpc_hash_update(&proof->parties.hashes, MPC_LAST_HASH, proof->broadcasts.tables,
                     banquet_get_tables_bytes(params->m1, params));
}
