/* SOFIA's only parameter set, and the layout of its keys and signatures. */
#ifndef HEADSIGN_SOFIA_PARAMS_H
#define HEADSIGN_SOFIA_PARAMS_H

#include <stddef.h>
#include <stdint.h>

constexpr size_t SOFIA_N = 128; /* number of variables, and of equations */
constexpr size_t SOFIA_ROUND_COUNT = 438;
constexpr unsigned SOFIA_ALPHA_COUNT = 3; /* alpha is 0, 1 or w, encoded as 0, 1 and 2 */

constexpr size_t SOFIA_SEED_BYTES = 32;
constexpr size_t SOFIA_DIGEST_BYTES = 32;
constexpr size_t SOFIA_VECTOR_BYTES = SOFIA_N / 4;

/* These types contain only bytes, so a caller's buffer of any alignment may be cast to these
 * types. */
typedef uint8_t sofia_vector[SOFIA_VECTOR_BYTES];
typedef uint8_t sofia_digest[SOFIA_DIGEST_BYTES];

/* The seed of the system F, and v = F(s). */
typedef struct sofia_public_key {
  uint8_t S_F[SOFIA_SEED_BYTES];
  sofia_vector v;
} sofia_public_key;

/* The response to the first challenge alpha: t1 = alpha r0 - t0 and e1 = alpha F(r0) - e0. */
typedef struct sofia_response {
  sofia_vector t1, e1;
} sofia_response;

/* One round of a signature. All responses are blinded except the two responses that alpha and b
 * select. */
typedef struct sofia_record {
  sofia_response first_responses[SOFIA_ALPHA_COUNT];
  sofia_vector second_responses[2]; /* r0 and r1 */
  sofia_digest commitment;          /* C_(1-b) */
} sofia_record;

typedef struct sofia_signature {
  sofia_digest D;
  sofia_record records[SOFIA_ROUND_COUNT];
} sofia_signature;

static_assert(sizeof(sofia_public_key) == 64 && sizeof(sofia_signature) == 126176 &&
                  alignof(sofia_signature) == 1,
              "sofia_public_key and sofia_signature must have no padding");

#endif
