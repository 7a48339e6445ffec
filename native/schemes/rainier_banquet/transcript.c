#include "schemes/rainier_banquet/transcript.h"

mpc_params hs_mpc_derive_params(size_t seed_bytes, size_t N, size_t tau, size_t tape_bytes,
                                size_t response_bytes) {
  const unsigned depth = 32 - (unsigned)__builtin_clz((unsigned)N - 1);
  const size_t digest_bytes = 2 * seed_bytes;
  return (mpc_params){.seed_bytes = seed_bytes,
                      .digest_bytes = digest_bytes,
                      .N = N,
                      .tau = tau,
                      .depth = depth,
                      .tape_bytes = tape_bytes,
                      .header_bytes = MPC_SALT_BYTES + 2 * digest_bytes,
                      .opening_bytes = depth * seed_bytes + digest_bytes + response_bytes};
}

void hs_mpc_hash_init(hs_sponge *hash, const mpc_params *mpc, const uint8_t *bytes, size_t length) {
  hs_shake_init(hash, mpc->seed_bytes == 16 ? 128 : 256);
  hs_sponge_absorb(hash, bytes, length);
}

void hs_mpc_hash_final(uint8_t *digest, const mpc_params *mpc, hs_sponge *hash) {
  hs_sponge_squeeze(hash, digest, mpc->digest_bytes);
  /* Declassified because the signature contains the digest or, for Banquet's h2, the entire hash
   * input. */
  HS_DECLASSIFY(digest, mpc->digest_bytes);
}

void hs_mpc_sample_point(uint8_t *point, hs_sponge *stream, const hs_gf2n_field *field,
                         const uint8_t *excluded_points, size_t excluded_count) {
  const size_t bytes = field->bytes;
  for (bool is_excluded = true; is_excluded;) {
    hs_sponge_squeeze(stream, point, bytes);
    is_excluded = false;
    for (size_t k = 0; k < excluded_count; k++) {
      const uint8_t *excluded = excluded_points + k * bytes;
      is_excluded |= hs_load32(point) == hs_load32(excluded) && hs_ct_equal(point, excluded, bytes);
    }
  }
}

void hs_mpc_sample_hidden_parties(uint32_t *hidden_parties, const mpc_params *mpc,
                                  const uint8_t *last_digest) {
  hs_sponge stream;
  hs_mpc_hash_init(&stream, mpc, last_digest, mpc->digest_bytes);
  for (size_t e = 0; e < mpc->tau;) {
    uint32_t party = 0;
    hs_sponge_squeeze(&stream, (uint8_t *)&party, mpc->N <= 256 ? 1 : 2);
    party &= (UINT32_C(1) << mpc->depth) - 1;
    if (party < mpc->N) {
      hidden_parties[e++] = party;
    }
  }
}
