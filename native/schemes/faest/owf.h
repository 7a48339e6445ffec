/* The one-way function E_k(x) and FAEST.ExtendWitness (Fig. 7.13), in constant time. The AES kernel
 * cannot be used here: it exposes no intermediate state and has no 192-bit block size. */
#ifndef HEADSIGN_SCHEMES_FAEST_OWF_H
#define HEADSIGN_SCHEMES_FAEST_OWF_H

#include "schemes/faest/params.h"

typedef struct faest_owf_trace {
  uint8_t pk[2 * FAEST_MAX_LAMBDA_BYTES]; /* x || y */
  uint8_t w[FAEST_MAX_ELL_BYTES];         /* the extended witness, which starts with k */
  uint8_t round_keys[FAEST_MAX_EXPANDED_KEY_BYTES];
} faest_owf_trace;

/* Returns the round constant that KeyExpansion adds to word `word_index`, or 0 if that word has no
 * round constant. */
uint8_t hs_faest_get_rcon(const faest_params *p, size_t word_index);

/* KeyExpansion (Fig. 4.2): expands `key` into R + 1 `round_keys` of Nst_bytes each. */
void hs_faest_expand_cipher_key(uint8_t *round_keys, const faest_params *p, const uint8_t *key);

/* Computes y = E_k(x) and the extended witness into `trace`. Returns false if k[0] = k[1] = 1,
 * which FAEST.KeyGen excludes. That result is public, because such a key is never used. */
[[nodiscard]] bool hs_faest_extend_witness(faest_owf_trace *trace, const faest_params *p,
                                           const uint8_t *x, const uint8_t *k);

#endif
