/* The seeds, commitments and random tapes of the simulated parties of Rainier and Banquet: steps 1
 * to 3 and 8 of docs/formats/rainier.md. A repetition's parties are processed in chunks, so that
 * the tapes' memory does not grow with N. */
#ifndef HEADSIGN_RAINIER_BANQUET_PARTIES_H
#define HEADSIGN_RAINIER_BANQUET_PARTIES_H

#include "schemes/rainier_banquet/hash_buffer.h"
#include "schemes/rainier_banquet/seed_trees.h"

/* A party index that matches no party. */
constexpr size_t MPC_NO_PARTY = UINT32_MAX;

typedef struct mpc_parties {
  mpc_seed_trees trees;
  mpc_hashes hashes; /* the transcript hashes, allocated by the scheme */
  size_t parties_per_chunk;
  size_t repetitions_per_batch; /* repetitions whose tapes are expanded together; a power of two */
  bool caches_tapes;            /* if set, the signer expands each tape only once */
  uint8_t *tapes;
  uint8_t *commitments;   /* if trees.all_resident: one commitment per leaf */
  size_t committed_count; /* the number of valid entries in `commitments` */
} mpc_parties;

HS_INLINE const uint8_t *mpc_get_salt(const mpc_parties *parties) {
  return parties->trees.hasher.salt;
}

HS_INLINE size_t mpc_get_hidden_party(const mpc_parties *parties, size_t e) {
  return parties->trees.hidden_parties[e];
}

/* Parties `first_party` to `first_party` + `count` - 1 of repetition `e`. */
typedef struct mpc_chunk {
  size_t e, first_party, count;
  uint8_t *tapes; /* `stride` bytes apart; the hidden party's tape is zero */
  size_t stride;
} mpc_chunk;

HS_INLINE uint8_t *mpc_get_tape(const mpc_chunk *chunk, size_t i) {
  return chunk->tapes + i * chunk->stride;
}

void hs_mpc_allocate_parties(mpc_parties *parties, const mpc_params *mpc, hs_call *call,
                             bool is_signer);

/* Step 1: salt || root seeds = H(tag || secret_key || message). */
void hs_mpc_derive_salt_and_roots(mpc_parties *parties, uint16_t tag, hs_bytes secret_key,
                                  hs_bytes message);

/* Reads the salt and the paths of `signature`, and derives its hidden parties. Returns false if
 * `signature.length` is invalid or an absent sibling is not zero. */
[[nodiscard]] bool hs_mpc_parse_signature(mpc_parties *parties, hs_bytes signature);

/* Advances `chunk`, which starts as (mpc_chunk){.e = e}, to the next parties of its repetition.
 * Returns false when no parties remain. */
[[nodiscard]] bool hs_mpc_advance_chunk(const mpc_parties *parties, mpc_chunk *chunk);

/* Step 3: sets `chunk->tapes`, and writes the parties' commitments to `commitments`, `stride` bytes
 * apart. The signer's second pass uses nullptr for `commitments`, and cached tapes are then
 * reused. Requires: chunks are requested in ascending order. */
void hs_mpc_expand_tapes_and_commit(mpc_parties *parties, mpc_chunk *chunk, uint8_t *commitments,
                                    size_t stride);

/* Finalizes both transcript hashes, and returns whether they equal the signature's two digests. */
[[nodiscard]] bool hs_mpc_verify_digests(mpc_parties *parties);

/* Step 8: writes the salt, the sibling paths and the hidden parties' commitments to `signature`,
 * and returns the signature's length. Requires: `signature` already contains its digests and
 * responses. */
size_t hs_mpc_write_openings(mpc_parties *parties, uint8_t *signature);

#endif
