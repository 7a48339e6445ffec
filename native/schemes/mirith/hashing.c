#include "schemes/mirith/hashing.h"

void hs_mirith_prg_init(hs_sponge *stream, const mirith_params *p, const uint8_t *salt,
                        const uint8_t *seed) {
  static const uint8_t zeros[MIRITH_MAX_DIGEST_BYTES] = {0};
  hs_shake_init(stream, 256);
  hs_sponge_absorb(stream, salt ? salt : zeros, p->digest_bytes);
  hs_sponge_absorb(stream, seed ? seed : zeros, p->seed_bytes);
}

void hs_mirith_hash_init(mirith_salted_sponges *sponges, const mirith_params *p,
                         const uint8_t *salt) {
  hs_sha3_init(&sponges->H, p->digest_bytes);
  hs_sponge_absorb(&sponges->H, salt, p->digest_bytes);
  hs_shake_init(&sponges->PRG, 256);
  hs_sponge_absorb(&sponges->PRG, salt, p->digest_bytes);
}

void hs_mirith_init_transcript(mirith_transcript *transcript, const mirith_salted_sponges *sponges,
                               hs_bytes message) {
  transcript->h1 = sponges->H;
  hs_sponge_absorb(&transcript->h1, message.bytes, message.length);
  transcript->h2 = transcript->h1;
}

void hs_mirith_sample_second_challenges(uint32_t *i_star, size_t count, const mirith_params *p,
                                        hs_sponge *stream) {
  hs_sponge_squeeze(stream, (uint8_t *)i_star, count * sizeof *i_star);
  for (size_t l = 0; l < count; l++) {
    i_star[l] &= (uint32_t)p->N - 1;
  }
}

size_t hs_mirith_count_nibbles_from_h2(const mirith_params *p, const uint8_t *h2) {
  hs_sponge stream;
  size_t aux_count = 0;
  hs_mirith_prg_init(&stream, p, h2, nullptr);
  for (size_t l = 0; l < p->tau; l++) {
    uint32_t i_star = 0;
    hs_mirith_sample_second_challenges(&i_star, 1, p, &stream);
    aux_count += i_star != p->N - 1;
  }
  return hs_mirith_count_response_nibbles(p, aux_count);
}
