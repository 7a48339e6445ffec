/* The hash functions H_0 to H_5 (Section 3.3). Each is SHAKE128 for lambda = 128 and otherwise
 * SHAKE256, applied to its input followed by one domain-separation byte. */
#ifndef HEADSIGN_SCHEMES_FAEST_HASHING_H
#define HEADSIGN_SCHEMES_FAEST_HASHING_H

#include "kernels/keccak/sponge.h"
#include "schemes/faest/params.h"

typedef enum faest_hash_domain {
  FAEST_H0 = 0,    /* derives uhash, the key of LeafHash */
  FAEST_H1 = 1,    /* derives each h_i from leaf commitments, and com from the h_i */
  FAEST_H3 = 3,    /* derives the root seed r and iv_pre */
  FAEST_H4 = 4,    /* derives iv */
  FAEST_H5 = 5,    /* hashes the gate labels */
  FAEST_H2_0 = 8,  /* derives mu */
  FAEST_H2_1 = 9,  /* derives chall_1 */
  FAEST_H2_2 = 10, /* derives chall_2 */
  FAEST_H2_3 = 11  /* derives chall_3 */
} faest_hash_domain;

/* Initialises `sponge` and absorbs the first `length` bytes of input from `data`. */
void hs_faest_hash_init(hs_sponge *sponge, const faest_params *p, const uint8_t *data,
                        size_t length);

/* Absorbs `domain` and squeezes `length` bytes into `out`. */
void hs_faest_hash_final(hs_sponge *sponge, faest_hash_domain domain, uint8_t *out, size_t length);

#endif
