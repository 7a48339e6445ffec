/* Verification (figure 5): derives both challenges from the signature, repeats phases 1 and 3
 * without the hidden leaves, and compares h1 and h2. */
#include "schemes/mirith/verify.h"

#include "schemes/mirith/proof.h"

typedef struct verifier_state {
  mirith_proof proof;
  mirith_transcript transcript;      /* the recomputed h1 and h2 */
  hs_sponge R_stream, i_star_stream; /* PRG streams seeded by the signature's h1 and h2 */
} verifier_state;

static void allocate_verifier(verifier_state *verifier, hs_call *call) {
  const mirith_params *p = &verifier->proof.p;
  mirith_group *group = &verifier->proof.group;
  hs_arena *arena = &call->arena;
  hs_mirith_allocate_proof(&verifier->proof, call, arena);
  group->aux = hs_arena_alloc(arena, group->capacity * p->aux_bytes);
  group->main_shares = hs_arena_alloc(arena, group->capacity * mirith_get_main_shares_bytes(p));
  group->R = mirith_allocate_matrices(arena, &p->R, group->capacity);
}

void hs_mirith_compute_verify_workspace_size(hs_call *call) {
  verifier_state verifier;
  allocate_verifier(&verifier, call);
}

/* Returns the length of the nibble stream of a signature that starts with `prefix`, or 0 if
 * `prefix` is too short to contain h2. */
static size_t get_expected_nibble_count(const mirith_params *p, hs_bytes prefix) {
  if (prefix.length < 3 * p->digest_bytes) {
    return 0;
  }
  return hs_mirith_count_nibbles_from_h2(p, mirith_parse_signature(prefix.bytes, p).h2);
}

size_t hs_mirith_get_signature_length(const headsign_algorithm *algorithm, hs_bytes prefix) {
  mirith_params p;
  hs_mirith_init_params(&p, algorithm);
  const size_t nibble_count = get_expected_nibble_count(&p, prefix);
  return nibble_count == 0 ? 0 : p.response_offset + (nibble_count + 1) / 2;
}

[[nodiscard]] static bool is_well_formed(const mirith_params *p, hs_bytes signature) {
  const size_t nibble_count = get_expected_nibble_count(p, signature);
  return signature.length == p->response_offset + (nibble_count + 1) / 2 &&
         mirith_has_zero_padding(signature.bytes + p->response_offset, nibble_count);
}

static void recompute_transcript(verifier_state *verifier, mirith_signature signature) {
  mirith_proof *proof = &verifier->proof;
  const mirith_params *p = &proof->p;
  mirith_group *group = &proof->group;
  mirith_nibble_stream stream = mirith_open_response_stream(signature, p);
  hs_mirith_prg_init(&verifier->R_stream, p, signature.h1, nullptr);
  hs_mirith_prg_init(&verifier->i_star_stream, p, signature.h2, nullptr);
  for (size_t first = 0; first < p->tau; first += group->count) {
    hs_mirith_select_group(proof, first);
    mirith_sample_first_challenges(group->R, group->count, p, &verifier->R_stream);
    hs_mirith_sample_second_challenges(group->i_star, group->count, p, &verifier->i_star_stream);
    group->openings = signature.openings + first * p->opening_bytes;
    for (size_t l = 0; l < group->count; l++) {
      hs_mirith_transfer_response(proof, l, &stream, hs_mirith_read_matrix);
    }
    hs_mirith_set_up_views(proof, nullptr, &verifier->transcript.h1);
    /* S = the hidden leaf's [S], from the signature, plus the [S] of all other leaves. */
    hs_mirith_add_shares_of_S(proof, MIRITH_OTHER_LEAVES, group->share_sums);
    hs_mirith_simulate_mpc(proof, &verifier->transcript.h2);
  }
  hs_sponge_absorb(&verifier->transcript.h2, signature.h1, p->digest_bytes);
}

[[nodiscard]] static bool verify_digest(hs_sponge *sponge, const uint8_t *expected, size_t length) {
  uint8_t digest[MIRITH_MAX_DIGEST_BYTES];
  hs_sponge_squeeze(sponge, digest, length);
  return hs_ct_equal(digest, expected, length);
}

headsign_status hs_mirith_verify(hs_call *call, hs_bytes signature, const uint8_t *public_key,
                                 hs_bytes message) {
  verifier_state verifier;
  allocate_verifier(&verifier, call);
  const mirith_params *p = &verifier.proof.p;
  const headsign_status status =
      hs_mirith_load_public_key(&verifier.proof.instance, p, call, public_key);
  if (status != HEADSIGN_OK) {
    return status;
  }
  if (!is_well_formed(p, signature)) {
    return HEADSIGN_INVALID_SIGNATURE;
  }
  const mirith_signature fields = mirith_parse_signature(signature.bytes, p);
  hs_mirith_hash_init(&verifier.proof.sponges, p, fields.salt);
  hs_mirith_init_transcript(&verifier.transcript, &verifier.proof.sponges, message);
  recompute_transcript(&verifier, fields);
  return verify_digest(&verifier.transcript.h1, fields.h1, p->digest_bytes) &&
                 verify_digest(&verifier.transcript.h2, fields.h2, p->digest_bytes)
             ? HEADSIGN_OK
             : HEADSIGN_INVALID_SIGNATURE;
}
