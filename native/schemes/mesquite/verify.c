/* Verification: recomputes the online executions without their hidden parties and the preprocessing
 * of the M - tau offline executions, then recomputes h and compares it with the h in the
 * signature. */
#include "schemes/mesquite/verify.h"

#include "schemes/mesquite/proof.h"

typedef struct verifier_state {
  const mesquite_params *params;
  mesquite_proof proof;
  uint8_t *online_commitments; /* buffered, because h absorbs executions in order of j */
  hs_sponge h;
} verifier_state;

static void allocate_verifier(verifier_state *verifier, hs_call *call) {
  const mesquite_params *params = verifier->params = mesquite_get_params(call->algorithm);
  mesquite_allocate_proof(&verifier->proof, call);
  verifier->online_commitments =
      hs_arena_alloc(&call->arena, params->tau * params->N * params->digest_bytes);
}

void hs_mesquite_compute_verify_workspace_size(hs_call *call) {
  verifier_state verifier;
  allocate_verifier(&verifier, call);
}

/* Returns false for most invalid values of `length` without hashing the message, because
 * headsign_nist_open() tests many candidate lengths. */
[[nodiscard]] static bool is_possible_length(const mesquite_params *params, size_t length) {
  const size_t granularity =
      (size_t)1 << __builtin_ctz((unsigned)(params->seed_bytes | params->vector_bytes));
  return length >= params->min_signature_bytes && length <= params->max_signature_bytes &&
         length % granularity == 0;
}

/* Expands the seed tree from its cover in `signature` (step 1), and copies the Merkle tree's
 * cover. */
static void read_covers(const verifier_state *verifier, mesquite_signature signature) {
  const mesquite_challenge *challenge = &verifier->proof.challenge;
  const mesquite_trees *trees = &verifier->proof.trees;
  hs_ggm_expand_chunk(&trees->seeds, 0,
                      &(hs_ggm_opening){.nodes = signature.seed_cover,
                                        .node_indices = challenge->cover,
                                        .node_count = challenge->cover_size});
  for (size_t i = 0; i < challenge->cover_size; i++) {
    hs_copy_bytes(mesquite_get_merkle_node(trees, challenge->cover[i]),
                  mesquite_get_merkle_cover_node(signature, i, verifier->params),
                  verifier->params->digest_bytes);
  }
}

/* Returns the opening of execution `index`, which starts at `*cursor`, and advances `*cursor` to
 * the end of the opening. */
static mesquite_opening read_opening(const verifier_state *verifier, uint8_t **cursor,
                                     size_t index) {
  const mesquite_opening opening =
      mesquite_get_opening(*cursor, verifier->proof.batch.hidden_parties[index], verifier->params);
  *cursor = opening.end;
  return opening;
}

/* Steps 2 to 5 for a batch of online executions. Returns the end of the batch's `openings`. */
static uint8_t *recompute_online_batch(verifier_state *verifier, uint8_t *openings,
                                       const uint8_t *t) {
  const mesquite_params *params = verifier->params;
  mesquite_batch *batch = &verifier->proof.batch;
  uint8_t *cursor = openings;
  for (size_t index = 0; index < batch->execution_count; index++) {
    const mesquite_opening opening = read_opening(verifier, &cursor, index);
    hs_copy_bytes(mesquite_get_path(batch, index), opening.path, mesquite_get_path_bytes(params));
    hs_copy_bytes(mesquite_get_z(batch, index), opening.z, params->vector_bytes);
  }
  hs_mesquite_derive_shares(batch);

  cursor = openings;
  for (size_t index = 0; index < batch->execution_count; index++) {
    const mesquite_opening opening = read_opening(verifier, &cursor, index);
    if (opening.correction) {
      hs_copy_bytes(mesquite_get_correction(batch, index), opening.correction,
                    params->vector_bytes);
    }
  }
  hs_mesquite_run_online_phase(batch, &verifier->proof.map.F, t, &verifier->proof.trees);
  hs_mesquite_commit_to_parties(batch);

  cursor = openings;
  for (size_t index = 0; index < batch->execution_count; index++) {
    hs_copy_bytes(mesquite_get_commitment(batch, index, batch->hidden_parties[index]),
                  read_opening(verifier, &cursor, index).commitment, params->digest_bytes);
  }
  return cursor;
}

static void recompute_online_executions(verifier_state *verifier, uint8_t *openings,
                                        const uint8_t *t) {
  const mesquite_params *params = verifier->params;
  const mesquite_challenge *challenge = &verifier->proof.challenge;
  mesquite_batch *batch = &verifier->proof.batch;
  const size_t commitments_bytes = params->N * params->digest_bytes;
  for (size_t first_index = 0; first_index < params->tau; first_index += batch->execution_count) {
    hs_mesquite_load_batch(batch, challenge->executions + first_index, params->tau - first_index,
                           nullptr, challenge->hidden_parties + first_index);
    openings = recompute_online_batch(verifier, openings, t);
    hs_copy_bytes(verifier->online_commitments + first_index * commitments_bytes,
                  batch->commitments, batch->execution_count * commitments_bytes);
  }
  hs_mesquite_compute_merkle_root(&verifier->proof.trees, challenge->executions, params->tau);
}

/* Steps 2 to 4 for a batch of offline executions, starting at `challenge.executions[first]`. */
static void recompute_preprocessing(verifier_state *verifier, size_t first) {
  mesquite_batch *batch = &verifier->proof.batch;
  hs_mesquite_load_batch(batch, verifier->proof.challenge.executions + first,
                         verifier->params->M - first, &verifier->proof.trees, nullptr);
  hs_mesquite_derive_shares(batch);
  hs_mesquite_derive_corrections(batch, &verifier->proof.map.F);
  hs_mesquite_commit_to_parties(batch);
}

/* Absorbs all commitments in ascending order of j. The commitments of offline executions are
 * computed on demand, one batch at a time. */
static void absorb_commitments(verifier_state *verifier) {
  const mesquite_params *params = verifier->params;
  const mesquite_batch *batch = &verifier->proof.batch;
  const size_t commitments_bytes = params->N * params->digest_bytes;
  size_t online_index = 0;
  size_t index = batch->execution_count;
  for (size_t j = 0; j < params->M; j++) {
    if (online_index < params->tau && verifier->proof.challenge.executions[online_index] == j) {
      hs_sponge_absorb(&verifier->h,
                       verifier->online_commitments + online_index++ * commitments_bytes,
                       commitments_bytes);
      continue;
    }
    if (index == batch->execution_count) {
      recompute_preprocessing(verifier, params->tau + j - online_index);
      index = 0;
    }
    hs_sponge_absorb(&verifier->h, mesquite_get_commitment(batch, index++, 0), commitments_bytes);
  }
}

/* Step 6: recomputes h, and returns whether it equals `expected`. */
[[nodiscard]] static bool verify_digest(verifier_state *verifier, const uint8_t *expected) {
  uint8_t h[2 * MESQUITE_MAX_SEED_BYTES];
  hs_mesquite_hash_init(&verifier->h, &verifier->proof.hasher,
                        mesquite_encode_tag(MESQUITE_DIGEST, 0, 0, 0));
  absorb_commitments(verifier);
  hs_sponge_absorb(&verifier->h, mesquite_get_merkle_node(&verifier->proof.trees, 1),
                   verifier->params->digest_bytes);
  hs_sponge_squeeze(&verifier->h, h, verifier->params->digest_bytes);
  return hs_ct_equal(h, expected, verifier->params->digest_bytes);
}

headsign_status hs_mesquite_verify(hs_call *call, hs_bytes signature, const uint8_t *public_key,
                                   hs_bytes message) {
  verifier_state verifier;
  mesquite_proof *proof = &verifier.proof;
  allocate_verifier(&verifier, call);
  const mesquite_public_key key = mesquite_parse_public_key(public_key, verifier.params);
  if (!hs_mesquite_matches_expanded_key(call, key.map_seed)) {
    return HEADSIGN_INVALID_ARGUMENT;
  }
  if (!is_possible_length(verifier.params, signature.length)) {
    return HEADSIGN_INVALID_SIGNATURE;
  }
  hs_mesquite_absorb_prefix(&proof->hasher, key.t, message);
  hs_mesquite_derive_challenge(&proof->challenge, &proof->hasher, signature.bytes);
  if (signature.length != proof->challenge.signature_bytes) {
    return HEADSIGN_INVALID_SIGNATURE;
  }
  const mesquite_signature fields =
      mesquite_get_signature(signature.bytes, &proof->challenge, verifier.params);
  hs_mesquite_load_map(&proof->map, call, key.map_seed);
  read_covers(&verifier, fields);
  recompute_online_executions(&verifier, fields.openings, key.t);
  return verify_digest(&verifier, fields.h) ? HEADSIGN_OK : HEADSIGN_INVALID_SIGNATURE;
}
