/* Verification (figure 7): recovers each round's missing commitment from its opened responses,
 * blinds those responses, recomputes D and compares it with the D in the signature. */
#include "schemes/sofia/verify.h"

#include "kernels/gf4/gf4.h"
#include "schemes/sofia/protocol.h"
#include "schemes/sofia/system.h"

/* Rounds are sorted by the evaluations of F and G that they require, so that each class is one
 * kernel batch. */
typedef enum round_class {
  NEEDS_F_AND_G,       /* rounds with b = 1 */
  NEEDS_F,             /* rounds with b = 0 and alpha != 0 */
  NEEDS_NO_EVALUATION, /* rounds with b = 0 and alpha = 0 */
  CLASS_COUNT
} round_class;

/* The scratch memory of one round. The three layouts are used in order, and r0 and r1 alias r. */
typedef union round_slot {
  struct {
    sofia_vector r, t1, F_r, G_t1_r;
  };
  struct {
    union {
      struct {
        sofia_vector r0, t0, e0;
      };
      struct {
        sofia_vector r1, polar_term; /* G(t0, r1) + e0 */
      };
    };
    sofia_digest C_b;
  };
  struct {
    uint8_t opened[sizeof(sofia_response)], blinded[sizeof(sofia_response)];
  };
} round_slot;

typedef struct round_buffers {
  round_slot slots[SOFIA_ROUND_COUNT + 1]; /* an empty last class starts at the extra slot */
  uint16_t slot_indices[SOFIA_ROUND_COUNT];
  sofia_challenge challenges[SOFIA_ROUND_COUNT];
} round_buffers;

typedef struct verifier_state {
  unsigned flags;
  sofia_system F;
  round_buffers *rounds;
  size_t first_slots[CLASS_COUNT]; /* the index of the first slot of each class */
  uint8_t *scratch;
  const sofia_record *records;
  hs_sponge transcript;
} verifier_state;

static void allocate_verifier(verifier_state *verifier, hs_call *call) {
  verifier->flags = call->flags;
  verifier->rounds = hs_arena_alloc(&call->arena, sizeof *verifier->rounds);
  verifier->scratch = hs_arena_alloc(&call->arena, hs_gf4_get_scratch_bytes(SOFIA_N, 1));
  hs_sofia_allocate_system(&verifier->F, call);
}

void hs_sofia_compute_verify_workspace_size(hs_call *call) {
  verifier_state verifier;
  allocate_verifier(&verifier, call);
}

static const sofia_response *get_opened_first_response(const verifier_state *verifier, size_t j) {
  return &verifier->records[j].first_responses[verifier->rounds->challenges[j].alpha];
}

static round_class classify_round(sofia_challenge challenge) {
  if (challenge.b == 1) {
    return NEEDS_F_AND_G;
  }
  return challenge.alpha != 0 ? NEEDS_F : NEEDS_NO_EVALUATION;
}

static void sort_rounds(verifier_state *verifier) {
  round_buffers *rounds = verifier->rounds;
  uint16_t slot_index = 0;
  hs_zero_bytes((uint8_t *)rounds->slots, sizeof rounds->slots);
  for (round_class class_index = 0; class_index < CLASS_COUNT; class_index++) {
    verifier->first_slots[class_index] = slot_index;
    for (size_t j = 0; j < SOFIA_ROUND_COUNT; j++) {
      if (classify_round(rounds->challenges[j]) == class_index) {
        hs_copy_bytes(rounds->slots[slot_index].r,
                      verifier->records[j].second_responses[rounds->challenges[j].b],
                      SOFIA_VECTOR_BYTES);
        hs_copy_bytes(rounds->slots[slot_index].t1, get_opened_first_response(verifier, j)->t1,
                      SOFIA_VECTOR_BYTES);
        rounds->slot_indices[j] = slot_index++;
      }
    }
  }
}

/* Computes F(r) and G(t1, r) for each round whose round_class requires that evaluation. */
static void evaluate_system(verifier_state *verifier) {
  while (hs_sofia_load_next_chunk(&verifier->F)) {
    for (round_class class_index = NEEDS_F_AND_G; class_index <= NEEDS_F; class_index++) {
      round_slot *first = &verifier->rounds->slots[verifier->first_slots[class_index]];
      const hs_gf4_polar G = {.u = {first->t1, sizeof(round_slot)},
                              .sum = {first->G_t1_r, sizeof(round_slot)}};
      hs_gf4_evaluate_batch(&(hs_gf4_batch){.F = &verifier->F.chunk,
                                            .count = verifier->first_slots[class_index + 1] -
                                                     verifier->first_slots[class_index],
                                            .z = {first->r, sizeof(round_slot)},
                                            .image = {first->F_r, sizeof(round_slot)},
                                            .polars = &G,
                                            .polar_count = class_index == NEEDS_F_AND_G ? 1 : 0,
                                            .scratch = verifier->scratch});
    }
  }
}

/* For b = 0: t0 = alpha r0 - t1, and e0 = alpha F(r0) - e1. */
static void recover_t0_and_e0(round_slot *slot, unsigned alpha, const uint8_t *e1) {
  sofia_vector e0;
  hs_copy_bytes(e0, e1, SOFIA_VECTOR_BYTES);
  hs_sofia_add_multiple(e0, alpha, slot->F_r);
  hs_copy_bytes(slot->e0, e0, SOFIA_VECTOR_BYTES);
  hs_sofia_add_multiple(slot->t0, alpha, slot->r0); /* t0 aliases t1 */
}

/* For b = 1: G(t0, r1) + e0 = alpha (v - F(r1)) - G(t1, r1) - e1. */
static void recover_polar_term(round_slot *slot, unsigned alpha, const uint8_t *e1,
                               const uint8_t *v) {
  hs_copy_bytes(slot->polar_term, e1, SOFIA_VECTOR_BYTES);
  hs_xor_bytes(slot->polar_term, slot->G_t1_r, SOFIA_VECTOR_BYTES);
  hs_sofia_add_multiple(slot->polar_term, alpha, slot->F_r);
  hs_sofia_add_multiple(slot->polar_term, alpha, v);
}

/* C_b = H(the first `vector_count` vectors of the slot), for slots `first` to `end` - 1. */
static void compute_commitments(const verifier_state *verifier, size_t first, size_t end,
                                size_t vector_count) {
  round_slot *slots = &verifier->rounds->slots[first];
  hs_sofia_hash_batch((hs_keccak_batch){.parts = {{(const uint8_t *)slots, sizeof(round_slot),
                                                   vector_count * SOFIA_VECTOR_BYTES}},
                                        .out = {slots->C_b, sizeof(round_slot), SOFIA_DIGEST_BYTES},
                                        .count = end - first},
                      verifier->flags);
}

static void absorb_commitments(verifier_state *verifier, const sofia_public_key *key) {
  round_buffers *rounds = verifier->rounds;
  for (size_t j = 0; j < SOFIA_ROUND_COUNT; j++) {
    round_slot *slot = &rounds->slots[rounds->slot_indices[j]];
    if (rounds->challenges[j].b == 0) {
      recover_t0_and_e0(slot, rounds->challenges[j].alpha,
                        get_opened_first_response(verifier, j)->e1);
    } else {
      recover_polar_term(slot, rounds->challenges[j].alpha,
                         get_opened_first_response(verifier, j)->e1, key->v);
    }
  }
  compute_commitments(verifier, verifier->first_slots[NEEDS_F], SOFIA_ROUND_COUNT,
                      3); /* C_0 = H(r0 || t0 || e0) */
  compute_commitments(verifier, verifier->first_slots[NEEDS_F_AND_G],
                      verifier->first_slots[NEEDS_F], 2); /* C_1 = H(r1 || polar_term) */
  for (size_t j = 0; j < SOFIA_ROUND_COUNT; j++) {
    const uint8_t *C_b = rounds->slots[rounds->slot_indices[j]].C_b;
    for (size_t b = 0; b < 2; b++) {
      hs_sponge_absorb(&verifier->transcript,
                       b == rounds->challenges[j].b ? C_b : verifier->records[j].commitment,
                       SOFIA_DIGEST_BYTES);
    }
  }
}

/* A round's `count` first or second responses, of `length` bytes each. All are blinded except the
 * response at `opened_index`. */
typedef struct response_list {
  const uint8_t *bytes;
  size_t count, length, opened_index;
} response_list;

HS_INLINE response_list get_responses(const verifier_state *verifier, size_t j, bool is_second) {
  const sofia_record *record = &verifier->records[j];
  const sofia_challenge challenge = verifier->rounds->challenges[j];
  return is_second ? (response_list){(const uint8_t *)record->second_responses, 2,
                                     SOFIA_VECTOR_BYTES, challenge.b}
                   : (response_list){(const uint8_t *)record->first_responses, SOFIA_ALPHA_COUNT,
                                     sizeof(sofia_response), challenge.alpha};
}

/* Absorbs every round's first responses, or its second responses if `is_second`, after blinding the
 * opened response. */
static void absorb_blinded_responses(verifier_state *verifier, bool is_second) {
  round_slot *slots = verifier->rounds->slots;
  const size_t length = get_responses(verifier, 0, is_second).length;
  for (size_t j = 0; j < SOFIA_ROUND_COUNT; j++) {
    const response_list responses = get_responses(verifier, j, is_second);
    hs_copy_bytes(slots[j].opened, responses.bytes + responses.opened_index * length, length);
  }
  hs_sofia_hash_batch((hs_keccak_batch){.parts = {{slots->opened, sizeof(round_slot), length}},
                                        .out = {slots->blinded, sizeof(round_slot), length},
                                        .count = SOFIA_ROUND_COUNT},
                      verifier->flags);
  for (size_t j = 0; j < SOFIA_ROUND_COUNT; j++) {
    const response_list responses = get_responses(verifier, j, is_second);
    for (size_t i = 0; i < responses.count; i++) {
      hs_sponge_absorb(
          &verifier->transcript,
          i == responses.opened_index ? slots[j].blinded : responses.bytes + i * length, length);
    }
  }
}

headsign_status hs_sofia_verify(hs_call *call, hs_bytes signature, const uint8_t *public_key,
                                hs_bytes message) {
  verifier_state verifier;
  const sofia_public_key *key = (const sofia_public_key *)public_key;
  const sofia_signature *fields = (const sofia_signature *)signature.bytes;
  allocate_verifier(&verifier, call);
  if (!hs_sofia_init_system(&verifier.F, key->S_F)) {
    return HEADSIGN_INVALID_ARGUMENT;
  }
  if (signature.length != sizeof *fields) {
    return HEADSIGN_INVALID_SIGNATURE;
  }
  verifier.records = fields->records;
  hs_sofia_derive_challenges(verifier.rounds->challenges, fields->D);
  sort_rounds(&verifier);
  evaluate_system(&verifier);

  sofia_digest D;
  hs_sofia_hash_init(&verifier.transcript, public_key, sizeof *key);
  absorb_commitments(&verifier, key);
  absorb_blinded_responses(&verifier, false);
  absorb_blinded_responses(&verifier, true);
  hs_sponge_absorb(&verifier.transcript, message.bytes, message.length);
  hs_sponge_squeeze(&verifier.transcript, D, sizeof D);
  return hs_ct_equal(D, fields->D, sizeof D) ? HEADSIGN_OK : HEADSIGN_INVALID_SIGNATURE;
}
