#include "schemes/mqom/hashing.h"

void hs_mqom_hash_init(hs_sponge *sponge, const mqom_params *p, mqom_domain domain,
                       const uint8_t *input, size_t input_bytes) {
  const uint8_t domain_byte = (uint8_t)domain;
  hs_shake_init(sponge, p->lambda_bytes == 16 ? 128 : 256);
  hs_sponge_absorb(sponge, &domain_byte, 1);
  hs_sponge_absorb(sponge, input, input_bytes);
}

/* Absorbs the hash of `inner_input` under `inner_domain` into `outer`, and squeezes `outer` into
 * `digest`. */
static void hash_final_nested(uint8_t *digest, hs_sponge *outer, const mqom_params *p,
                              mqom_domain inner_domain, hs_bytes inner_input) {
  hs_sponge inner;
  hs_mqom_hash_init(&inner, p, inner_domain, inner_input.bytes, inner_input.length);
  hs_sponge_squeeze(&inner, digest, 2 * p->lambda_bytes);
  hs_sponge_absorb(outer, digest, 2 * p->lambda_bytes);
  hs_sponge_squeeze(outer, digest, 2 * p->lambda_bytes);
}

void hs_mqom_compute_presig_id(uint8_t *presig_id, const mqom_params *p, const uint8_t *public_key,
                               const uint8_t *com1, const uint8_t *alphas) {
  hs_sponge sponge;
  hs_mqom_hash_init(&sponge, p, MQOM_DOMAIN_PRESIG_ID, public_key, p->public_key_bytes);
  hs_sponge_absorb(&sponge, com1, p->tau * 2 * p->lambda_bytes);
  hash_final_nested(presig_id, &sponge, p, MQOM_DOMAIN_COM2,
                    (hs_bytes){alphas, p->tau * 2 * p->lambda_bytes});
}

void hs_mqom_compute_sig_id(uint8_t *sig_id, const mqom_params *p, const uint8_t *presig_id,
                            hs_bytes message) {
  hs_sponge sponge;
  hs_mqom_hash_init(&sponge, p, MQOM_DOMAIN_SIG_ID, presig_id, 2 * p->lambda_bytes);
  hash_final_nested(sig_id, &sponge, p, MQOM_DOMAIN_MSG_HASH, message);
}
