/* SampleChallenge and DeriveChallenge: grinding, and the hidden leaves i_star that are derived from
 * sig_id and the nonce. Every value in this file is public. */
#ifndef HEADSIGN_MQOM_CHALLENGE_H
#define HEADSIGN_MQOM_CHALLENGE_H

#include "schemes/mqom/enc.h"
#include "schemes/mqom/ggm_opening.h"

typedef struct mqom_challenge {
  const mqom_params *p;
  mqom_enc *enc;
  const uint8_t *sig_id;
  uint8_t *grinding_material; /* g0 || g1 || k0 || k1 */
  hs_aes_round_keys *keys;    /* the schedules of k0 and k1 */
  hs_aes_memo *memo;          /* S-box output cache for k0; k1 uses `enc->memo` */
  uint32_t nonce;
  mqom_opening opening;
} mqom_challenge;

void hs_mqom_allocate_challenge(mqom_challenge *challenge, const mqom_params *p, mqom_enc *enc,
                                hs_arena *arena);

/* SampleChallenge: sets `challenge->nonce` to the lowest valid nonce, and `challenge->opening`. */
void hs_mqom_sample_challenge(mqom_challenge *challenge, const uint8_t *sig_id);

/* DeriveChallenge: returns whether `nonce` is valid, and if so sets `challenge->opening`. */
[[nodiscard]] bool hs_mqom_derive_challenge(mqom_challenge *challenge, const uint8_t *sig_id,
                                            uint32_t nonce);

#endif
