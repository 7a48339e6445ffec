/* Banquet's one-way functions: AES and LSAES, its variant with 32-bit S-boxes (section 3.1 of
 * ePrint 2021/692), either keyed by the secret key or in Even-Mansour mode.
 * hs_banquet_evaluate_cipher() evaluates them on the key k or on a party's share of k. */
#ifndef HEADSIGN_BANQUET_CIPHER_H
#define HEADSIGN_BANQUET_CIPHER_H

#include "schemes/banquet/params.h"

constexpr size_t BANQUET_MAX_KEY_WORDS = 60;

typedef struct banquet_cipher {
  const banquet_params *params;
  const uint8_t *x;
  uint32_t public_round_keys[44]; /* Even-Mansour only: the key schedule of x */
} banquet_cipher;

void hs_banquet_load_cipher(banquet_cipher *cipher, const banquet_params *params, const uint8_t *x);

typedef enum banquet_role {
  BANQUET_PROVER,      /* evaluates on the key, and computes the S-box inverses */
  BANQUET_FIRST_PARTY, /* reads shares of the inverses, and adds public constants */
  BANQUET_OTHER_PARTY
} banquet_role;

/* Writes the output `y` and the inputs `s` of the proven S-boxes. `witness` is k || t, where t is
 * the inverses of s: BANQUET_PROVER writes t, and the two party roles read t. A share of y depends
 * only on the last round, so if `needs_s` is false the earlier rounds are skipped and `s` is
 * unspecified. */
void hs_banquet_evaluate_cipher(const banquet_cipher *cipher, banquet_role role, bool needs_s,
                                uint8_t *y, uint8_t *s, uint8_t *witness);

/* The output, S-box inputs and witness of a cipher evaluation under the secret key. */
typedef struct banquet_trace {
  uint8_t *y, *s, *witness;
} banquet_trace;

void hs_banquet_allocate_trace(banquet_trace *trace, const banquet_params *params, hs_arena *arena);

/* Evaluates the one-way function under `k` into `trace`. Returns false if an S-box input is zero,
 * because the proof checks s t = 1. */
[[nodiscard]] bool hs_banquet_compute_witness(const banquet_trace *trace,
                                              const banquet_cipher *cipher, const uint8_t *k);

/* Returns whether the one-way function's output under `k` is `y`, with no zero S-box input. */
[[nodiscard]] bool hs_banquet_verify_secret_key(const banquet_trace *trace,
                                                const banquet_cipher *cipher, const uint8_t *k,
                                                const uint8_t *y);

#endif
