/* The hash function H (SHA-3), the PRG (SHAKE256), and the Fiat-Shamir challenges. */
#ifndef HEADSIGN_MIRITH_HASHING_H
#define HEADSIGN_MIRITH_HASHING_H

#include "kernels/keccak_batch/keccak_batch.h"
#include "schemes/mirith/params.h"

/* Initializes `stream` to PRG(salt, seed). A null `salt` or `seed` is replaced by zeros. */
void hs_mirith_prg_init(hs_sponge *stream, const mirith_params *p, const uint8_t *salt,
                        const uint8_t *seed);

/* The states of H and PRG after they have absorbed the salt, which prefixes all their inputs. */
typedef struct mirith_salted_sponges {
  hs_sponge H, PRG;
} mirith_salted_sponges;

void hs_mirith_hash_init(mirith_salted_sponges *sponges, const mirith_params *p,
                         const uint8_t *salt);

/* The two Fiat-Shamir hashes:
 *
 *     h1 = H(salt || message || the commitment blocks)
 *     h2 = H(salt || message || the broadcast blocks || h1) */
typedef struct mirith_transcript {
  hs_sponge h1, h2;
} mirith_transcript;

void hs_mirith_init_transcript(mirith_transcript *transcript, const mirith_salted_sponges *sponges,
                               hs_bytes message);

/* Phase 2: reads the matrices R of the next `count` repetitions from `stream` = PRG(h1, 0). */
static inline void mirith_sample_first_challenges(uint8_t *R, size_t count, const mirith_params *p,
                                                  hs_sponge *stream) {
  hs_sponge_squeeze(stream, R, count * p->R.bytes);
}

/* Phase 4: reads the hidden leaves of the next `count` repetitions from `stream` = PRG(h2, 0). */
void hs_mirith_sample_second_challenges(uint32_t *i_star, size_t count, const mirith_params *p,
                                        hs_sponge *stream);

/* Returns the length of the nibble stream in a signature whose second digest is `h2`. */
size_t hs_mirith_count_nibbles_from_h2(const mirith_params *p, const uint8_t *h2);

#endif
