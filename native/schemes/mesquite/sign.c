/* Signing: simulates all M executions, then opens the preprocessing of M - tau executions and the
 * online phase of the remaining tau executions. */
#include "schemes/mesquite/sign.h"

#include "schemes/mesquite/proof.h"

typedef struct signer_state {
  const mesquite_params *params;
  mesquite_proof proof;
  mesquite_secrets *key;
  uint16_t *execution_indices; /* 0, ..., M - 1 */
  /* `z` and `corrections` are cached for all M executions. The party trees are not cached, and are
   * expanded again for opening. */
  uint8_t *z, *corrections;
  hs_sponge hash;
} signer_state;

static void allocate_signer(signer_state *signer, hs_call *call) {
  const mesquite_params *params = signer->params = mesquite_get_params(call->algorithm);
  mesquite_allocate_proof(&signer->proof, call);
  signer->key = hs_arena_alloc(&call->arena, sizeof *signer->key);
  signer->execution_indices =
      hs_arena_alloc(&call->arena, params->M * sizeof *signer->execution_indices);
  signer->z = hs_arena_alloc(&call->arena, params->M * params->vector_bytes);
  signer->corrections = hs_arena_alloc(&call->arena, params->M * params->vector_bytes);
}

void hs_mesquite_compute_sign_workspace_size(hs_call *call) {
  signer_state signer;
  allocate_signer(&signer, call);
}

/* Step 1: expands the seed tree from the root H(0, 0, 0, 0; signingSeed). */
static void expand_seed_tree(signer_state *signer) {
  hs_mesquite_hash_init(&signer->hash, &signer->proof.hasher,
                        mesquite_encode_tag(MESQUITE_ROOT_SEED, 0, 0, 0));
  hs_sponge_absorb(&signer->hash, signer->key->signing_seed, signer->params->seed_bytes);
  hs_sponge_squeeze(&signer->hash, mesquite_get_seed_node(&signer->proof.trees, 1),
                    signer->params->seed_bytes);
  hs_ggm_expand_chunk(&signer->proof.trees.seeds, 0, nullptr);
}

/* Steps 2 to 5 for every execution, and step 6: h = H(1, 0, 0, 0; commitments || Merkle root). */
static void commit_to_executions(signer_state *signer, uint8_t *h) {
  const mesquite_params *params = signer->params;
  const mesquite_trees *trees = &signer->proof.trees;
  mesquite_batch *batch = &signer->proof.batch;
  for (size_t j = 0; j < params->M; j++) {
    signer->execution_indices[j] = (uint16_t)j;
  }
  hs_mesquite_hash_init(&signer->hash, &signer->proof.hasher,
                        mesquite_encode_tag(MESQUITE_DIGEST, 0, 0, 0));
  for (size_t j = 0; j < params->M;) {
    hs_mesquite_load_batch(batch, signer->execution_indices + j, params->M - j, trees, nullptr);
    hs_mesquite_derive_shares(batch);
    hs_mesquite_mask_secret(batch, signer->key->s);
    hs_mesquite_run_online_phase(batch, &signer->proof.map.F, signer->key->t, trees);
    hs_mesquite_commit_to_parties(batch);
    hs_sponge_absorb(&signer->hash, batch->commitments,
                     batch->execution_count * params->N * params->digest_bytes);
    hs_copy_bytes(signer->z + j * params->vector_bytes, batch->z,
                  batch->execution_count * params->vector_bytes);
    for (size_t index = 0; index < batch->execution_count; index++, j++) {
      hs_copy_bytes(signer->corrections + j * params->vector_bytes,
                    mesquite_get_correction(batch, index), params->vector_bytes);
    }
  }
  hs_mesquite_compute_merkle_root(trees, signer->execution_indices, params->M);
  hs_sponge_absorb(&signer->hash, mesquite_get_merkle_node(trees, 1), params->digest_bytes);
  hs_sponge_squeeze(&signer->hash, h, params->digest_bytes);
  HS_DECLASSIFY(h, params->digest_bytes); /* h is part of the signature. */
}

static void write_opening(signer_state *signer, mesquite_opening opening, size_t index,
                          const uint8_t *hidden_seed) {
  const mesquite_params *params = signer->params;
  const mesquite_batch *batch = &signer->proof.batch;
  const size_t j = batch->executions[index];
  const uint8_t *correction = signer->corrections + j * params->vector_bytes;
  hs_copy_bytes(opening.path, mesquite_get_path(batch, index), mesquite_get_path_bytes(params));
  hs_copy_bytes(opening.z, signer->z + j * params->vector_bytes, params->vector_bytes);

  /* Recomputes the hidden party's commitment (step 4). If party N - 1 is hidden, its commitment
   * covers the correction, which the signature omits. */
  hs_mesquite_hash_init(
      &signer->hash, batch->hasher,
      mesquite_encode_tag(MESQUITE_COMMITMENT, 0, j, batch->hidden_parties[index]));
  hs_sponge_absorb(&signer->hash, hidden_seed, params->seed_bytes);
  if (opening.correction) {
    hs_copy_bytes(opening.correction, correction, params->vector_bytes);
  } else {
    hs_sponge_absorb(&signer->hash, correction, params->vector_bytes);
  }
  hs_sponge_squeeze(&signer->hash, opening.commitment, params->digest_bytes);
}

static void write_openings(signer_state *signer, uint8_t *cursor) {
  const mesquite_params *params = signer->params;
  const mesquite_challenge *challenge = &signer->proof.challenge;
  mesquite_batch *batch = &signer->proof.batch;
  for (size_t first_index = 0; first_index < params->tau; first_index += batch->execution_count) {
    hs_mesquite_load_batch(batch, challenge->executions + first_index, params->tau - first_index,
                           &signer->proof.trees, challenge->hidden_parties + first_index);
    const uint8_t *hidden_seeds =
        hs_ggm_open_trees(&batch->party_trees, batch->hidden_parties, batch->paths,
                          mesquite_get_path_bytes(params), false);
    for (size_t index = 0; index < batch->execution_count; index++) {
      const mesquite_opening opening =
          mesquite_get_opening(cursor, batch->hidden_parties[index], params);
      write_opening(signer, opening, index, hidden_seeds + index * params->seed_bytes);
      cursor = opening.end;
    }
  }
}

static void write_covers(const signer_state *signer, mesquite_signature signature) {
  const mesquite_params *params = signer->params;
  const mesquite_trees *trees = &signer->proof.trees;
  for (size_t i = 0; i < signer->proof.challenge.cover_size; i++) {
    const size_t k = signer->proof.challenge.cover[i];
    hs_copy_bytes(signature.seed_cover + i * params->seed_bytes, mesquite_get_seed_node(trees, k),
                  params->seed_bytes);
    hs_copy_bytes(mesquite_get_merkle_cover_node(signature, i, params),
                  mesquite_get_merkle_node(trees, k), params->digest_bytes);
  }
}

headsign_status hs_mesquite_sign(hs_call *call, uint8_t *signature, size_t *signature_bytes,
                                 const uint8_t *secret_key, hs_bytes message,
                                 const uint8_t *coins) {
  (void)coins;
  signer_state signer;
  mesquite_proof *proof = &signer.proof;
  allocate_signer(&signer, call);
  const headsign_status status =
      hs_mesquite_load_secret_key(signer.key, &proof->map, call, secret_key);
  if (status != HEADSIGN_OK) {
    return status;
  }
  hs_mesquite_absorb_prefix(&proof->hasher, signer.key->t, message);
  expand_seed_tree(&signer);
  commit_to_executions(&signer, signature);
  hs_mesquite_derive_challenge(&proof->challenge, &proof->hasher, signature);

  const mesquite_signature fields =
      mesquite_get_signature(signature, &proof->challenge, signer.params);
  write_covers(&signer, fields);
  write_openings(&signer, fields.openings);
  *signature_bytes = proof->challenge.signature_bytes;
  HS_DECLASSIFY(signature, *signature_bytes); /* The finished proof is zero-knowledge. */
  return HEADSIGN_OK;
}
