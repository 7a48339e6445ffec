/* Steps 7 and 8: the Fiat-Shamir challenge, which selects the online executions and the hidden
 * party of each online execution. The challenge determines the signature's layout. All data in this
 * file is public. */
#ifndef HEADSIGN_MESQUITE_CHALLENGE_H
#define HEADSIGN_MESQUITE_CHALLENGE_H

#include "schemes/mesquite/hashing.h"

typedef struct mesquite_challenge {
  uint16_t *executions;     /* indices j: tau online, then M - tau offline; both sorted */
  uint32_t *hidden_parties; /* the hidden party's index for each online execution */
  uint32_t *cover;          /* node indices of the online executions' cover, ascending */
  size_t cover_size, signature_bytes;
  uint8_t *choices; /* scratch: for each j, 1 + its hidden party, or 0 if not online */
  uint32_t *leaves; /* scratch: the node indices of the online executions */
} mesquite_challenge;

void hs_mesquite_allocate_challenge(mesquite_challenge *challenge, hs_call *call);

void hs_mesquite_derive_challenge(mesquite_challenge *challenge, const mesquite_hasher *hasher,
                                  const uint8_t *h);

/* Pointers to the fields of a signature. Only the signer may write through these pointers. */
typedef struct mesquite_signature {
  uint8_t *h, *seed_cover, *openings, *end;
} mesquite_signature;

static inline mesquite_signature mesquite_get_signature(const uint8_t *bytes,
                                                        const mesquite_challenge *challenge,
                                                        const mesquite_params *params) {
  uint8_t *h = (uint8_t *)bytes;
  return (mesquite_signature){h, h + params->digest_bytes,
                              h + params->digest_bytes + challenge->cover_size * params->seed_bytes,
                              h + challenge->signature_bytes};
}

/* Returns the Merkle node for cover[i]. These nodes are stored in reverse order at the end of
 * `signature`. */
static inline uint8_t *mesquite_get_merkle_cover_node(mesquite_signature signature, size_t i,
                                                      const mesquite_params *params) {
  return signature.end - (i + 1) * params->digest_bytes;
}

/* Pointers to the signature fields of one online execution. `correction` is nullptr if party N - 1
 * is hidden. */
typedef struct mesquite_opening {
  uint8_t *path, *commitment, *z, *correction, *end;
} mesquite_opening;

static inline size_t mesquite_get_opening_bytes(size_t hidden_party,
                                                const mesquite_params *params) {
  return mesquite_get_path_bytes(params) + params->digest_bytes +
         (hidden_party == params->N - 1 ? 1 : 2) * params->vector_bytes;
}

static inline mesquite_opening mesquite_get_opening(uint8_t *path, size_t hidden_party,
                                                    const mesquite_params *params) {
  // NOLINTNEXTLINE(clang-analyzer-core.NullPointerArithm): `path` points into a signature
  uint8_t *commitment = path + mesquite_get_path_bytes(params);
  uint8_t *z = commitment + params->digest_bytes;
  return (mesquite_opening){path, commitment, z,
                            hidden_party == params->N - 1 ? nullptr : z + params->vector_bytes,
                            path + mesquite_get_opening_bytes(hidden_party, params)};
}

#endif
