/* Hash_i and XOF_i: SHAKE of the domain-separation byte i followed by the input. Hash_i has an
 * output of 2 * lambda_bytes. */
#ifndef HEADSIGN_MQOM_HASHING_H
#define HEADSIGN_MQOM_HASHING_H

#include "kernels/keccak/sponge.h"
#include "schemes/mqom/params.h"

/* Each domain is named after its output. */
typedef enum mqom_domain {
  MQOM_DOMAIN_SEED_EQ = 0,   /* XOF_0 derives each seed_eq */
  MQOM_DOMAIN_COM2 = 1,      /* Hash_1 derives com2 */
  MQOM_DOMAIN_PRESIG_ID = 2, /* Hash_2 derives presig_id */
  MQOM_DOMAIN_MSG_HASH = 3,  /* Hash_3 derives msg_hash */
  MQOM_DOMAIN_SIG_ID = 4,    /* Hash_4 derives sig_id */
  MQOM_DOMAIN_GRINDING = 5,  /* XOF_5 derives the grinding keys and blocks */
  MQOM_DOMAIN_I_STAR = 6,    /* XOF_6 derives i_star */
  MQOM_DOMAIN_COM1 = 7,      /* Hash_7 derives each com1[e] */
  MQOM_DOMAIN_GAMMA = 8      /* XOF_8 derives Gamma */
} mqom_domain;

/* Initializes `sponge` and absorbs `domain` || `input`. */
void hs_mqom_hash_init(hs_sponge *sponge, const mqom_params *p, mqom_domain domain,
                       const uint8_t *input, size_t input_bytes);

/* presig_id = Hash_2(public_key, com1[0], ..., com1[tau - 1], com2), where com2 = Hash_1(alphas)
 * and `alphas` is alpha0[e] || alpha1[e] for each execution e. */
void hs_mqom_compute_presig_id(uint8_t *presig_id, const mqom_params *p, const uint8_t *public_key,
                               const uint8_t *com1, const uint8_t *alphas);

/* sig_id = Hash_4(presig_id, Hash_3(message)). `sig_id` may alias `presig_id`. */
void hs_mqom_compute_sig_id(uint8_t *sig_id, const mqom_params *p, const uint8_t *presig_id,
                            hs_bytes message);

#endif
