/* Signing (figure 4). Phase 1 does not depend on the message until h1 absorbs its commitments, so a
 * prepared state stores the outputs of phase 1. */
#include "schemes/mirith/sign.h"

#include "core/injection.h"
#include "schemes/mirith/proof.h"

typedef struct signer_state {
  mirith_proof proof;
  mirith_witness witness;
  /* The outputs of phase 1. All arrays except `salt` have one entry per repetition. */
  uint8_t *salt, *roots, *aux, *main_shares, *A;
  uint8_t *R;             /* the first challenge of each repetition */
  uint8_t *hidden_shares; /* phase 5: the hidden leaf's share of each repetition in the group */
} signer_state;

static void allocate_signer(signer_state *signer, hs_call *call, hs_arena *persistent) {
  const mirith_proof *proof = &signer->proof;
  const mirith_params *p = &proof->p;
  hs_mirith_allocate_proof(&signer->proof, call, persistent);
  hs_mirith_allocate_witness(&signer->witness, p, &call->arena);
  signer->salt = hs_arena_alloc(persistent, p->digest_bytes);
  signer->roots = hs_arena_alloc(persistent, p->tau * p->seed_bytes);
  HS_INJECTION_POINT(mirith_salt_allocated, signer->salt, p->digest_bytes);
  signer->aux = hs_arena_alloc(persistent, p->tau * p->aux_bytes);
  signer->main_shares = hs_arena_alloc(persistent, p->tau * mirith_get_main_shares_bytes(p));
  signer->A = hs_arena_alloc(persistent, p->tau * p->A.bytes);
  signer->R = mirith_allocate_matrices(&call->arena, &p->R, p->tau);
  signer->hidden_shares = proof->group.share_sums; /* unused after phase 1 */
}

static void select_group(signer_state *signer, size_t first) {
  const mirith_params *p = &signer->proof.p;
  mirith_group *group = &signer->proof.group;
  hs_mirith_select_group(&signer->proof, first);
  group->aux = signer->aux + first * p->aux_bytes;
  group->main_shares = signer->main_shares + first * mirith_get_main_shares_bytes(p);
  group->R = signer->R + first * p->R.bytes;
  hs_copy_bytes(signer->proof.chunk.trees.nodes, signer->roots + first * p->seed_bytes,
                group->count * p->seed_bytes);
}

/* `coins` is the salt and one seed per repetition. Each tree has the root PRG(salt, seed). */
static void derive_roots(signer_state *signer, const uint8_t *coins) {
  const mirith_params *p = &signer->proof.p;
  hs_copy_bytes(signer->salt, coins, p->digest_bytes);
  hs_mirith_hash_init(&signer->proof.sponges, p, signer->salt);
  hs_hash_batch(
      &(hs_keccak_batch){.prefix = &signer->proof.sponges.PRG,
                         .parts = {{coins + p->digest_bytes, p->seed_bytes, p->seed_bytes}},
                         .out = {signer->roots, p->seed_bytes, p->seed_bytes},
                         .count = p->tau},
      signer->proof.flags);
}

/* Phase 1: sets up the parties' views, absorbs their commitments into `h1` unless `h1` is null, and
 * stores the mask A of each repetition. */
static void set_up_views(signer_state *signer, hs_sponge *h1) {
  mirith_proof *proof = &signer->proof;
  const mirith_params *p = &proof->p;
  for (size_t first = 0; first < p->tau; first += proof->group.count) {
    select_group(signer, first);
    hs_mirith_set_up_views(proof, &signer->witness, h1);
    for (size_t l = 0; l < proof->group.count; l++) {
      mirith_copy_matrix(mirith_get_matrix(signer->A, &p->A, first + l),
                         mirith_get_share_sum(proof, l).A);
    }
  }
}

/* Squeezes h1 or h2 into `digest`, and resets `sponge` to the challenge stream PRG(digest, 0). */
static void hash_final(const mirith_params *p, uint8_t *digest, hs_sponge *sponge) {
  hs_sponge_squeeze(sponge, digest, p->digest_bytes);
  HS_DECLASSIFY(digest, p->digest_bytes); /* h1 and h2 are part of the signature. */
  hs_mirith_prg_init(sponge, p, digest, nullptr);
}

/* Phase 3: simulates the MPC protocol, and absorbs the broadcasts into `h2`. The signer computes
 * S = R E_R + A from the witness. */
static void simulate_mpc(signer_state *signer, hs_sponge *h2) {
  mirith_proof *proof = &signer->proof;
  const mirith_params *p = &proof->p;
  for (size_t first = 0; first < p->tau; first += proof->group.count) {
    select_group(signer, first);
    for (size_t l = 0; l < proof->group.count; l++) {
      mirith_copy_matrix(mirith_get_S(proof, l), mirith_get_matrix(signer->A, &p->A, first + l));
      hs_mirith_multiply_add(mirith_get_S(proof, l), mirith_get_R(proof, l), signer->witness.E_R,
                             1);
    }
    hs_mirith_simulate_mpc(proof, h2);
  }
}

/* Writes the group's `openings`, and sets `hidden_shares`. If the leaves are no longer in memory,
 * the hidden leaves are recomputed from the roots. */
static void open_hidden_leaves(const signer_state *signer, uint8_t *openings) {
  const mirith_proof *proof = &signer->proof;
  const mirith_params *p = &proof->p;
  const mirith_group *group = &proof->group;
  const bool is_resident = proof->chunk.is_whole_proof;
  const uint8_t *seeds =
      hs_ggm_open_trees(&proof->chunk.trees, group->i_star,
                        mirith_get_opening(openings, 0, p).siblings, p->opening_bytes, is_resident);
  if (!is_resident) {
    hs_mirith_commit_to_hidden_leaves(proof, openings, seeds);
    hs_mirith_sample_shares(proof, signer->hidden_shares, seeds, group->count, nullptr);
  }
  for (size_t l = 0; l < group->count; l++) {
    if (is_resident) {
      const size_t slot = l * p->N + group->i_star[l];
      hs_copy_bytes(mirith_get_opening(openings, l, p).commitment,
                    proof->commitments.com + slot * p->digest_bytes, p->digest_bytes);
      mirith_copy_share(mirith_get_share(signer->hidden_shares, l, p),
                        mirith_get_share(proof->chunk.shares, slot, p), p);
    } else if (mirith_is_last_leaf_hidden(proof, l)) {
      hs_mirith_apply_aux(proof, signer->hidden_shares, l, l);
    }
  }
}

/* Samples the second challenges from `challenges` (phase 4), and writes every field of `signature`
 * except h1 and h2 (phase 5). Returns the signature's length. */
static size_t assemble_signature(signer_state *signer, mirith_signature signature,
                                 hs_sponge *challenges) {
  mirith_proof *proof = &signer->proof;
  const mirith_params *p = &proof->p;
  const mirith_group *group = &proof->group;
  mirith_nibble_stream stream = mirith_open_response_stream(signature, p);
  hs_copy_bytes(signature.salt, signer->salt, p->digest_bytes);
  for (size_t first = 0; first < p->tau; first += group->count) {
    select_group(signer, first);
    hs_mirith_sample_second_challenges(group->i_star, group->count, p, challenges);
    open_hidden_leaves(signer, signature.openings + first * p->opening_bytes);
    hs_zero_bytes(group->S, group->count * p->A.bytes);
    hs_mirith_add_shares_of_S(proof, MIRITH_HIDDEN_LEAF, signer->hidden_shares);
    for (size_t l = 0; l < group->count; l++) {
      hs_mirith_transfer_response(proof, l, &stream, hs_mirith_write_matrix);
    }
  }
  return p->response_offset + (stream.nibble_count + 1) / 2;
}

/* Runs phases 2 to 5, writes the signature to `bytes`, and returns the signature's length.
 * Requires: `transcript->h1` has absorbed the commitment blocks. */
static size_t finalize_signature(signer_state *signer, mirith_transcript *transcript,
                                 uint8_t *bytes) {
  const mirith_params *p = &signer->proof.p;
  uint8_t h1[MIRITH_MAX_DIGEST_BYTES];
  uint8_t h2[MIRITH_MAX_DIGEST_BYTES];

  hash_final(p, h1, &transcript->h1); /* Phase 2: derives the first challenges. */
  mirith_sample_first_challenges(signer->R, p->tau, p, &transcript->h1);

  simulate_mpc(signer, &transcript->h2);

  /* Phase 4: derives the second challenges. */
  hs_sponge_absorb(&transcript->h2, h1, p->digest_bytes);
  hash_final(p, h2, &transcript->h2);

  const mirith_signature signature = mirith_parse_signature(bytes, p);
  const size_t length = assemble_signature(signer, signature, &transcript->h2);
  hs_copy_bytes(signature.h1, h1, p->digest_bytes);
  hs_copy_bytes(signature.h2, h2, p->digest_bytes);
  HS_DECLASSIFY(bytes, length); /* The signature is public. */
  return length;
}

[[nodiscard]] static headsign_status load_secret_key(signer_state *signer, const hs_call *call,
                                                     const uint8_t *secret_key) {
  return hs_mirith_load_secret_key(&signer->proof.instance, &signer->witness, &signer->proof.p,
                                   call, secret_key);
}

void hs_mirith_compute_sign_workspace_size(hs_call *call) {
  signer_state signer;
  allocate_signer(&signer, call, &call->arena);
  /* R is the last allocation, and phase 2 writes R after phase 1 has read the coins. */
  call->idle_tail_bytes = signer.proof.p.tau * signer.proof.p.R.bytes;
}

headsign_status hs_mirith_sign(hs_call *call, uint8_t *signature, size_t *signature_bytes,
                               const uint8_t *secret_key, hs_bytes message, const uint8_t *coins) {
  signer_state signer;
  allocate_signer(&signer, call, &call->arena);
  const headsign_status status = load_secret_key(&signer, call, secret_key);
  if (status == HEADSIGN_OK) {
    mirith_transcript transcript;
    derive_roots(&signer, coins);
    hs_mirith_init_transcript(&transcript, &signer.proof.sponges, message);
    set_up_views(&signer, &transcript.h1);
    *signature_bytes = finalize_signature(&signer, &transcript, signature);
  }
  return status;
}

/* A prepared state starts with the algorithm id and the secret key, which bind the state to that
 * key. The largest secret key has 306 bytes. */
constexpr size_t ALGORITHM_ID_BYTES = 32;
constexpr size_t KEY_BINDING_BYTES = ALGORITHM_ID_BYTES + 320;

static void write_key_binding(uint8_t *binding, const signer_state *signer, const hs_call *call,
                              const uint8_t *secret_key) {
  const char *id = call->algorithm->id;
  hs_zero_bytes(binding, KEY_BINDING_BYTES);
  for (size_t i = 0; i < ALGORITHM_ID_BYTES && id[i] != '\0'; i++) {
    binding[i] = (uint8_t)id[i];
  }
  hs_copy_bytes(binding + ALGORITHM_ID_BYTES, secret_key,
                signer->proof.p.seed_bytes + signer->proof.p.public_key_bytes);
}

size_t hs_mirith_get_prepared_bytes(const headsign_algorithm *algorithm) {
  signer_state signer;
  hs_arena persistent = {nullptr, KEY_BINDING_BYTES};
  allocate_signer(&signer, &(hs_call){.algorithm = algorithm}, &persistent);
  return persistent.used_bytes + HS_OVERREAD_PADDING;
}

headsign_status hs_mirith_prepare_signer(hs_call *call, uint8_t *prepared,
                                         const uint8_t *secret_key, const uint8_t *coins) {
  signer_state signer;
  allocate_signer(&signer, call, &(hs_arena){prepared, KEY_BINDING_BYTES});
  const headsign_status status = load_secret_key(&signer, call, secret_key);
  if (status == HEADSIGN_OK) {
    write_key_binding(prepared, &signer, call, secret_key);
    derive_roots(&signer, coins);
    set_up_views(&signer, nullptr);
  }
  return status;
}

headsign_status hs_mirith_sign_prepared(hs_call *call, uint8_t *signature, size_t *signature_bytes,
                                        uint8_t *prepared, const uint8_t *secret_key,
                                        hs_bytes message) {
  signer_state signer;
  uint8_t binding[KEY_BINDING_BYTES];
  allocate_signer(&signer, call, &(hs_arena){prepared, KEY_BINDING_BYTES});
  write_key_binding(binding, &signer, call, secret_key);
  if (!hs_ct_equal(prepared, binding, KEY_BINDING_BYTES)) {
    return hs_ct_is_zero(prepared, KEY_BINDING_BYTES) ? HEADSIGN_ALREADY_USED
                                                      : HEADSIGN_INVALID_ARGUMENT;
  }
  const headsign_status status = load_secret_key(&signer, call, secret_key);
  if (status == HEADSIGN_OK) {
    mirith_transcript transcript;
    hs_mirith_hash_init(&signer.proof.sponges, &signer.proof.p, signer.salt);
    hs_mirith_init_transcript(&transcript, &signer.proof.sponges, message);
    hs_sponge_absorb(&transcript.h1, signer.proof.commitments.blocks,
                     signer.proof.p.tau * mirith_get_commitment_block_bytes(&signer.proof.p));
    *signature_bytes = finalize_signature(&signer, &transcript, signature);
  }
  return status;
}
