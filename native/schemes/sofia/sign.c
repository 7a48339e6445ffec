/* Signing (figure 6): runs the identification scheme of figure 4 for every pair of challenges,
 * blinds the responses, and opens the responses that the transcript hash selects.
 *
 * The blinded responses, which are public, are written directly into the signature's records, and
 * the selected responses later overwrite their blinded values. The transcript therefore requires no
 * separate buffer, and the signature buffer never contains a secret. */
#include "schemes/sofia/sign.h"

#include "kernels/gf4/gf4.h"
#include "schemes/sofia/keys.h"
#include "schemes/sofia/protocol.h"
#include "schemes/sofia/system.h"

constexpr size_t POLAR_COUNT = 2;

/* One vector for each round. */
typedef sofia_vector round_vectors[SOFIA_ROUND_COUNT];

/* The per-round state, limited to five arrays of vectors so that signing fits in a
 * microcontroller's RAM. The members of each union are computed from one another in place. */
typedef struct round_buffers {
  union {
    round_vectors r0, r1; /* r1 = s - r0 */
  };
  union {
    round_vectors t0, t1; /* t1 for one alpha at a time; t1 = t0 for alpha = 0 */
  };
  union {
    round_vectors e0, e1; /* e1 for one alpha at a time; e1 = e0 for alpha = 0 */
  };
  round_vectors F_r0;
  union {
    round_vectors polar_term, C_1; /* G(t0, r1) + e0, then C_1 = H(r1 || polar_term) */
  };
  sofia_challenge challenges[SOFIA_ROUND_COUNT];
} round_buffers;

typedef struct signer_state {
  unsigned flags;
  sofia_secrets *key;
  sofia_system F;
  round_buffers *rounds;
  uint8_t *scratch;
  sofia_record *records;
  hs_sponge hash;
} signer_state;

static void allocate_signer(signer_state *signer, hs_call *call) {
  signer->flags = call->flags;
  signer->key = hs_arena_alloc(&call->arena, sizeof *signer->key);
  signer->rounds = hs_arena_alloc(&call->arena, sizeof *signer->rounds);
  signer->scratch = hs_arena_alloc(&call->arena, hs_gf4_get_scratch_bytes(SOFIA_N, POLAR_COUNT));
  hs_sofia_allocate_system(&signer->F, call);
}

void hs_sofia_compute_sign_workspace_size(hs_call *call) {
  signer_state signer;
  allocate_signer(&signer, call);
}

/* Step 1: all r0 || all t0 || all e0 = H(S_m || `message`) */
static void sample_masks(signer_state *signer, hs_bytes message) {
  hs_sofia_hash_init(&signer->hash, signer->key->S_m, SOFIA_SEED_BYTES);
  hs_sponge_absorb(&signer->hash, message.bytes, message.length);
  hs_sponge_squeeze(&signer->hash, (uint8_t *)signer->rounds->r0, sizeof(round_vectors));
  hs_sponge_squeeze(&signer->hash, (uint8_t *)signer->rounds->t0, sizeof(round_vectors));
  hs_sponge_squeeze(&signer->hash, (uint8_t *)signer->rounds->e0, sizeof(round_vectors));
}

static void add_to_vectors(round_vectors vectors, const uint8_t *addend) {
  for (size_t j = 0; j < SOFIA_ROUND_COUNT; j++) {
    hs_xor_bytes(vectors[j], addend, SOFIA_VECTOR_BYTES);
  }
}

static hs_gf4_vectors get_strided_vectors(round_vectors vectors) {
  return (hs_gf4_vectors){(uint8_t *)vectors, SOFIA_VECTOR_BYTES};
}

/* Computes v, F(r0) and `polar_term` from r1. One pass over the equations suffices, because F(r0) =
 * F(r1) + G(s, r1) + v. */
static void evaluate_system(signer_state *signer) {
  round_buffers *rounds = signer->rounds;
  uint8_t *v = signer->key->public_key.v;
  const hs_gf4_polar polars[POLAR_COUNT] = {
      {.u = get_strided_vectors(rounds->t0), .sum = get_strided_vectors(rounds->polar_term)},
      {.u = {signer->key->s, 0}, .sum = get_strided_vectors(rounds->F_r0)}};
  hs_zero_bytes((uint8_t *)rounds->F_r0, sizeof(round_vectors));
  hs_copy_bytes((uint8_t *)rounds->polar_term, (const uint8_t *)rounds->e0, sizeof(round_vectors));
  while (hs_sofia_load_next_chunk(&signer->F)) {
    hs_quadratic_add_image(v, &signer->F.chunk, signer->key->s);
    hs_gf4_evaluate_batch(&(hs_gf4_batch){.F = &signer->F.chunk,
                                          .count = SOFIA_ROUND_COUNT,
                                          .z = get_strided_vectors(rounds->r1),
                                          .image = get_strided_vectors(rounds->F_r0),
                                          .polars = polars,
                                          .polar_count = POLAR_COUNT,
                                          .scratch = signer->scratch});
  }
  add_to_vectors(rounds->F_r0, v);
}

/* For each round, hashes `first` || `second` || `third` into `length` bytes of its record. Trailing
 * inputs may be nullptr. `field` points to the destination in the record of round 0. */
static void hash_rounds(const signer_state *signer, void *field, size_t length, round_vectors first,
                        round_vectors second, round_vectors third) {
  sofia_vector *const parts[] = {first, second, third};
  hs_keccak_batch batch = {.out = {field, sizeof(sofia_record), length},
                           .count = SOFIA_ROUND_COUNT};
  for (size_t k = 0; k < 3 && parts[k]; k++) {
    batch.parts[k] =
        (hs_strided_input){(const uint8_t *)parts[k], SOFIA_VECTOR_BYTES, SOFIA_VECTOR_BYTES};
  }
  hs_sofia_hash_batch(batch, signer->flags);
}

/* Steps 2 and 3, for r1: computes C_1 = H(r1 || polar_term) and the blinded r1. */
static void commit_to_r1(const signer_state *signer) {
  round_buffers *rounds = signer->rounds;
  hash_rounds(signer, signer->records->commitment, SOFIA_DIGEST_BYTES, rounds->r1,
              rounds->polar_term, nullptr);
  for (size_t j = 0; j < SOFIA_ROUND_COUNT; j++) {
    hs_copy_bytes(rounds->C_1[j], signer->records[j].commitment, SOFIA_DIGEST_BYTES);
  }
  hash_rounds(signer, signer->records->second_responses[1], SOFIA_VECTOR_BYTES, rounds->r1, nullptr,
              nullptr);
}

/* Steps 2 and 3, for r0: writes C_0 = H(r0 || t0 || e0) and the blinded r0 to each record. */
static void commit_to_r0(const signer_state *signer) {
  round_buffers *rounds = signer->rounds;
  hash_rounds(signer, signer->records->commitment, SOFIA_DIGEST_BYTES, rounds->r0, rounds->t0,
              rounds->e0);
  hash_rounds(signer, signer->records->second_responses[0], SOFIA_VECTOR_BYTES, rounds->r0, nullptr,
              nullptr);
}

/* Converts t1 || e1 of round `j` from the response to `old_alpha` into the response to
 * `new_alpha`. */
static void update_response(round_buffers *rounds, size_t j, unsigned old_alpha,
                            unsigned new_alpha) {
  hs_sofia_add_multiple(rounds->t1[j], old_alpha ^ new_alpha, rounds->r0[j]);
  hs_sofia_add_multiple(rounds->e1[j], old_alpha ^ new_alpha, rounds->F_r0[j]);
}

/* Step 3: blinds t1 || e1 for each alpha. Afterwards t1 and e1 contain the response to the last
 * alpha. */
static void blind_first_responses(const signer_state *signer) {
  for (unsigned alpha = 0; alpha < SOFIA_ALPHA_COUNT; alpha++) {
    for (size_t j = 0; alpha != 0 && j < SOFIA_ROUND_COUNT; j++) {
      update_response(signer->rounds, j, alpha - 1, alpha);
    }
    hash_rounds(signer, &signer->records->first_responses[alpha], sizeof(sofia_response),
                signer->rounds->t1, signer->rounds->e1, nullptr);
  }
}

/* Step 4: D = H(public key || commitments || first responses || second responses || `message`) */
static void hash_transcript(signer_state *signer, uint8_t *D, hs_bytes message) {
  const sofia_record *records = signer->records;
  hs_sofia_hash_init(&signer->hash, (const uint8_t *)&signer->key->public_key,
                     sizeof(sofia_public_key));
  for (size_t j = 0; j < SOFIA_ROUND_COUNT; j++) {
    hs_sponge_absorb(&signer->hash, records[j].commitment, SOFIA_DIGEST_BYTES);
    hs_sponge_absorb(&signer->hash, signer->rounds->C_1[j], SOFIA_DIGEST_BYTES);
  }
  for (size_t j = 0; j < SOFIA_ROUND_COUNT; j++) {
    hs_sponge_absorb(&signer->hash, (const uint8_t *)records[j].first_responses,
                     sizeof records->first_responses);
  }
  for (size_t j = 0; j < SOFIA_ROUND_COUNT; j++) {
    hs_sponge_absorb(&signer->hash, (const uint8_t *)records[j].second_responses,
                     sizeof records->second_responses);
  }
  hs_sponge_absorb(&signer->hash, message.bytes, message.length);
  hs_sponge_squeeze(&signer->hash, D, SOFIA_DIGEST_BYTES);
  HS_DECLASSIFY(D, SOFIA_DIGEST_BYTES); /* D is part of the signature. */
}

/* Writes the responses to alpha and b, and the commitment C_(1-b), to the record of round `j`. */
static void open_round(const signer_state *signer, size_t j) {
  round_buffers *rounds = signer->rounds;
  const sofia_challenge challenge = rounds->challenges[j];
  sofia_record *record = &signer->records[j];
  update_response(rounds, j, SOFIA_ALPHA_COUNT - 1, challenge.alpha);
  hs_copy_bytes(record->first_responses[challenge.alpha].t1, rounds->t1[j], SOFIA_VECTOR_BYTES);
  hs_copy_bytes(record->first_responses[challenge.alpha].e1, rounds->e1[j], SOFIA_VECTOR_BYTES);
  if (challenge.b == 0) {
    hs_copy_bytes(record->second_responses[0], rounds->r0[j], SOFIA_VECTOR_BYTES);
    hs_copy_bytes(record->commitment, rounds->C_1[j], SOFIA_DIGEST_BYTES);
  } else {
    hs_xor_bytes(rounds->r0[j], signer->key->s, SOFIA_VECTOR_BYTES);
    hs_copy_bytes(record->second_responses[1], rounds->r1[j], SOFIA_VECTOR_BYTES);
  }
}

headsign_status hs_sofia_sign(hs_call *call, uint8_t *signature, size_t *signature_bytes,
                              const uint8_t *secret_key, hs_bytes message, const uint8_t *coins) {
  (void)coins;
  signer_state signer;
  sofia_signature *fields = (sofia_signature *)signature;
  allocate_signer(&signer, call);
  signer.records = fields->records;
  hs_sofia_derive_secrets(signer.key, secret_key);
  if (!hs_sofia_init_system(&signer.F, signer.key->public_key.S_F)) {
    return HEADSIGN_INVALID_ARGUMENT;
  }
  sample_masks(&signer, message);
  add_to_vectors(signer.rounds->r0, signer.key->s); /* r1 = s - r0 */
  evaluate_system(&signer);
  commit_to_r1(&signer);
  add_to_vectors(signer.rounds->r1, signer.key->s); /* r0 = s - r1 */
  commit_to_r0(&signer);
  blind_first_responses(&signer);
  hash_transcript(&signer, fields->D, message);
  hs_sofia_derive_challenges(signer.rounds->challenges, fields->D);
  for (size_t j = 0; j < SOFIA_ROUND_COUNT; j++) {
    open_round(&signer, j);
  }
  *signature_bytes = sizeof *fields;
  HS_DECLASSIFY(signature, sizeof *fields); /* The finished proof is zero-knowledge. */
  return HEADSIGN_OK;
}
