/* The signature layout and the Fiat-Shamir challenges that Rainier and Banquet share:
 *
 *     salt || first digest || last digest || for each repetition: path || commitment || response */
#ifndef HEADSIGN_RAINIER_BANQUET_TRANSCRIPT_H
#define HEADSIGN_RAINIER_BANQUET_TRANSCRIPT_H

#include "core/scheme.h"
#include "kernels/keccak/sponge.h"
#include "schemes/rainier_banquet/field.h"

constexpr size_t MPC_SALT_BYTES = 32;
constexpr size_t MPC_MAX_DIGEST_BYTES = 64;

typedef struct mpc_params {
  size_t seed_bytes, digest_bytes;
  /* N parties in each of tau repetitions. A seed tree has depth ceil(log2 N). */
  size_t N, tau;
  unsigned depth;
  size_t tape_bytes;
  size_t header_bytes, opening_bytes; /* see mpc_header and mpc_opening */
} mpc_params;

mpc_params hs_mpc_derive_params(size_t seed_bytes, size_t N, size_t tau, size_t tape_bytes,
                                size_t response_bytes);

HS_INLINE size_t mpc_get_path_bytes(const mpc_params *mpc) { return mpc->depth * mpc->seed_bytes; }

/* Pointers to the first three fields of a signature. Only the signer may write through these
 * pointers. */
typedef struct mpc_header {
  uint8_t *salt, *first_digest, *last_digest;
} mpc_header;

HS_INLINE mpc_header mpc_get_header(const uint8_t *signature, const mpc_params *mpc) {
  uint8_t *salt = (uint8_t *)signature;
  return (mpc_header){salt, salt + MPC_SALT_BYTES, salt + MPC_SALT_BYTES + mpc->digest_bytes};
}

/* Pointers to the fields of one repetition: the sibling path of its hidden party, that party's
 * commitment, and the scheme's response. Only the signer may write through these pointers. */
typedef struct mpc_opening {
  uint8_t *path, *commitment, *response;
} mpc_opening;

HS_INLINE mpc_opening mpc_get_opening(const uint8_t *signature, size_t e, const mpc_params *mpc) {
  uint8_t *path = (uint8_t *)signature + mpc->header_bytes + e * mpc->opening_bytes;
  uint8_t *commitment = path + mpc_get_path_bytes(mpc);
  return (mpc_opening){path, commitment, commitment + mpc->digest_bytes};
}

HS_INLINE size_t mpc_get_signature_bytes(const mpc_params *mpc) {
  return mpc->header_bytes + mpc->tau * mpc->opening_bytes;
}

/* Initializes `hash` as the parameter set's SHAKE, and absorbs `length` bytes. */
void hs_mpc_hash_init(hs_sponge *hash, const mpc_params *mpc, const uint8_t *bytes, size_t length);

/* Squeezes `digest` from `hash`, and declassifies `digest`. */
void hs_mpc_hash_final(uint8_t *digest, const mpc_params *mpc, hs_sponge *hash);

/* Samples `point` from `stream`, rejecting the first `excluded_count` elements of
 * `excluded_points`. */
void hs_mpc_sample_point(uint8_t *point, hs_sponge *stream, const hs_gf2n_field *field,
                         const uint8_t *excluded_points, size_t excluded_count);

/* Samples the index of each repetition's hidden party from H(`last_digest`), into
 * `hidden_parties`. */
void hs_mpc_sample_hidden_parties(uint32_t *hidden_parties, const mpc_params *mpc,
                                  const uint8_t *last_digest);

#endif
