#include "schemes/rainier/proof.h"

constexpr size_t LOW_MEMORY_MAX_CACHED_PARTIES = 256;

void hs_rainier_allocate_proof(rainier_proof *proof, hs_call *call, bool is_signer) {
  const rainier_params *params = &proof->params;
  rainier_polynomials *polynomials = &proof->polynomials;
  rainier_broadcasts *broadcasts = &proof->broadcasts;
  hs_arena *arena = &call->arena;
  hs_rainier_derive_params(&proof->params, call->algorithm, call->flags);
  hs_mpc_allocate_parties(&proof->parties, &params->mpc, call, is_signer);
  const size_t parties_per_chunk = proof->parties.parties_per_chunk;

  hs_rainier_allocate_basis(&proof->basis, params, arena);
  polynomials->differences = hs_arena_alloc_padded(arena, parties_per_chunk * 2 * params->t_bytes);
  polynomials->values = hs_arena_alloc(arena, parties_per_chunk * 2 * params->element_bytes);

  broadcasts->is_cached =
      !(call->flags & HEADSIGN_LOW_MEMORY) || params->mpc.N <= LOW_MEMORY_MAX_CACHED_PARTIES;
  const size_t bytes = (broadcasts->is_cached ? params->mpc.N : parties_per_chunk) *
                       rainier_get_broadcast_bytes(params);
  broadcasts->outputs = hs_arena_alloc(arena, bytes);
  broadcasts->checks = is_signer ? broadcasts->outputs : hs_arena_alloc(arena, bytes);

  const size_t chunk_broadcast_bytes = parties_per_chunk * rainier_get_broadcast_bytes(params);
  hs_mpc_allocate_hashes(
      &proof->parties.hashes, chunk_broadcast_bytes + params->delta_bytes,
      is_signer ? 0 : rainier_get_broadcast_bytes(params) + chunk_broadcast_bytes, call);

  proof->sums.tape = hs_arena_alloc(arena, params->mpc.tape_bytes);
  proof->sums.c = hs_arena_alloc(arena, params->element_bytes);
  proof->sums.check = hs_arena_alloc(arena, rainier_get_broadcast_bytes(params));
  hs_rain_allocate_constants(&proof->constants, params, call);
}

void hs_rainier_load_public_key(rainier_proof *proof, const hs_call *call,
                                const uint8_t *public_key) {
  proof->statement = rainier_get_statement(public_key, &proof->params);
  hs_rain_load_constants(&proof->constants, &proof->params, call->expanded_key);
  hs_rainier_compute_basis(&proof->basis);
}

void hs_rainier_h1_init(rainier_proof *proof, hs_bytes message) {
  hs_sponge *h1 = &proof->parties.hashes.sponges[MPC_FIRST_HASH];
  hs_mpc_hash_init(h1, &proof->params.mpc, &(uint8_t){1}, 1);
  hs_sponge_absorb(h1, message.bytes, message.length);
  hs_sponge_absorb(h1, proof->statement.plaintext, proof->params.element_bytes);
  hs_sponge_absorb(h1, proof->statement.ciphertext, proof->params.element_bytes);
  hs_sponge_absorb(h1, mpc_get_salt(&proof->parties), MPC_SALT_BYTES);
}

void hs_rainier_absorb_delta(rainier_proof *proof, const uint8_t *response) {
  hs_mpc_hash_update(&proof->parties.hashes, MPC_FIRST_HASH, response, proof->params.delta_bytes);
}

void hs_rainier_h2_init(rainier_proof *proof, const uint8_t *h1) {
  const mpc_params *mpc = &proof->params.mpc;
  hs_sponge *h2 = &proof->parties.hashes.sponges[MPC_LAST_HASH];
  hs_mpc_hash_init(h2, mpc, &(uint8_t){2}, 1);
  hs_sponge_absorb(h2, mpc_get_salt(&proof->parties), MPC_SALT_BYTES);
  hs_sponge_absorb(h2, h1, mpc->digest_bytes);
  hs_mpc_hash_init(&proof->R_stream, mpc, h1, mpc->digest_bytes);
}

/* Returns the broadcast buffers of the parties in `chunk`. */
static rainier_broadcasts get_chunk_broadcasts(const rainier_proof *proof, const mpc_chunk *chunk) {
  const rainier_broadcasts *buffers = &proof->broadcasts;
  const size_t offset =
      buffers->is_cached ? chunk->first_party * rainier_get_broadcast_bytes(&proof->params) : 0;
  return (rainier_broadcasts){buffers->is_cached, buffers->outputs + offset,
                              buffers->checks + offset};
}

static void simulate_chunk(rainier_proof *proof, const rainier_pass *pass, mpc_chunk *chunk) {
  const rainier_params *params = &proof->params;
  const rainier_broadcasts broadcasts = get_chunk_broadcasts(proof, chunk);
  hs_mpc_expand_tapes_and_commit(
      &proof->parties, chunk,
      pass->for_h1 ? rainier_get_output(broadcasts.outputs, 0, params).com : nullptr,
      rainier_get_broadcast_bytes(params));
  if (pass->response && chunk->first_party == 0) {
    hs_rainier_add_offsets(params, chunk->tapes, pass->response);
  }
  if (pass->for_h1) {
    hs_rainier_compute_output_shares(proof, chunk, broadcasts.outputs);
  }
  if (pass->for_h2) {
    hs_rainier_compute_check_shares(proof, chunk, broadcasts.checks);
  }
}

/* Phase 2 (step 6): samples R, excluding the points z_0 .. z_(r-1), where S(R) and T(R) would
 * reveal an S-box's input and output. */
static void sample_R(rainier_proof *proof) {
  mpc_element R;
  hs_mpc_sample_point(R, &proof->R_stream, &proof->params.field, proof->basis.points,
                      proof->params.r);
  hs_rainier_compute_all_weights(&proof->basis, R);
}

void hs_rainier_simulate_repetition(rainier_proof *proof, const rainier_pass *pass) {
  const rainier_params *params = &proof->params;
  const rainier_sums *sums = &proof->sums;
  const size_t broadcast_bytes = rainier_get_broadcast_bytes(params);
  if (pass->for_h2) {
    sample_R(proof);
  }
  hs_zero_bytes(sums->tape, params->mpc.tape_bytes);
  hs_zero_bytes(sums->c, params->element_bytes);
  hs_zero_bytes(sums->check, broadcast_bytes);
  for (mpc_chunk chunk = {.e = pass->e}; hs_mpc_advance_chunk(&proof->parties, &chunk);) {
    const rainier_broadcasts broadcasts = get_chunk_broadcasts(proof, &chunk);
    simulate_chunk(proof, pass, &chunk);
    if (!pass->response) {
      hs_mpc_add_rows(sums->tape,
                      (hs_strided_input){chunk.tapes, chunk.stride, params->mpc.tape_bytes},
                      chunk.count);
    }
    if (pass->for_h1) {
      hs_mpc_add_rows(sums->c,
                      (hs_strided_input){rainier_get_output(broadcasts.outputs, 0, params).c,
                                         broadcast_bytes, params->element_bytes},
                      chunk.count);
    }
    if (pass->for_h2) {
      hs_mpc_add_rows(sums->check,
                      (hs_strided_input){broadcasts.checks, broadcast_bytes, broadcast_bytes},
                      chunk.count);
    }
  }
}

/* share += total - sum */
static void correct_share(uint8_t *share, const uint8_t *total, const uint8_t *sum, size_t bytes) {
  hs_xor_bytes(share, total, bytes);
  hs_xor_bytes(share, sum, bytes);
}

static void correct_broadcast(const rainier_proof *proof, const rainier_pass *pass,
                              rainier_broadcasts broadcasts, size_t i) {
  const rainier_params *params = &proof->params;
  if (pass->for_h1) {
    correct_share(rainier_get_output(broadcasts.outputs, i, params).c, proof->statement.ciphertext,
                  proof->sums.c, params->element_bytes);
  }
  if (pass->for_h2) {
    correct_share(rainier_get_check(broadcasts.checks, i, params).alpha, pass->opened_values,
                  proof->sums.check, rainier_get_broadcast_bytes(params));
  }
}

void hs_rainier_absorb_broadcasts(rainier_proof *proof, const rainier_pass *pass) {
  const size_t broadcast_bytes = rainier_get_broadcast_bytes(&proof->params);
  mpc_hashes *hashes = &proof->parties.hashes;
  if (pass->for_h2) {
    hs_mpc_hash_update(hashes, MPC_LAST_HASH, pass->opened_values, broadcast_bytes);
  }
  for (mpc_chunk chunk = {.e = pass->e}; hs_mpc_advance_chunk(&proof->parties, &chunk);) {
    const rainier_broadcasts broadcasts = get_chunk_broadcasts(proof, &chunk);
    if (!broadcasts.is_cached) {
      simulate_chunk(proof, pass, &chunk);
    }
    if (pass->corrected_party - chunk.first_party < chunk.count) {
      correct_broadcast(proof, pass, broadcasts, pass->corrected_party - chunk.first_party);
    }
    if (pass->for_h1) {
      hs_mpc_hash_update(hashes, MPC_FIRST_HASH, broadcasts.outputs, chunk.count * broadcast_bytes);
    }
    if (pass->for_h2) {
      hs_mpc_hash_update(hashes, MPC_LAST_HASH, broadcasts.checks, chunk.count * broadcast_bytes);
    }
  }
}
