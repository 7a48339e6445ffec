#include "schemes/faest/hashing.h"

void hs_faest_hash_init(hs_sponge *sponge, const faest_params *p, const uint8_t *data,
                        size_t length) {
  hs_shake_init(sponge, p->lambda == 128 ? 128 : 256);
  hs_sponge_absorb(sponge, data, length);
}

void hs_faest_hash_final(hs_sponge *sponge, faest_hash_domain domain, uint8_t *out, size_t length) {
  const uint8_t domain_byte = (uint8_t)domain;
  hs_sponge_absorb(sponge, &domain_byte, 1);
  hs_sponge_squeeze(sponge, out, length);
}
