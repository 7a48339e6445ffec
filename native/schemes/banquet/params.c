#include "schemes/banquet/params.h"

extern const hs_scheme hs_banquet;

typedef struct banquet_parameter_set {
  headsign_algorithm algorithm;
  bool even_mansour;
  uint8_t key_bytes;
  hs_gf2n_modulus sbox_field;
  uint8_t m1, m2, tau;
  hs_gf2n_modulus check_field;
  uint16_t N, tag;
} banquet_parameter_set;

/* Parameters of each one-way function: even_mansour, key_bytes, sbox_field, m1, m2. */
#define aes128 false, 16, HS_GF2_8, 10, 20
#define aes192 false, 24, HS_GF2_8, 16, 26
#define aes256 false, 32, HS_GF2_8, 20, 25
#define emaes128 true, 16, HS_GF2_8, 10, 16
#define lsaes128 false, 16, HS_GF2_32, 5, 10
#define lsaes192 false, 24, HS_GF2_32, 8, 13
#define lsaes256 false, 32, HS_GF2_32, 5, 25
#define emlsaes128 true, 16, HS_GF2_32, 5, 8

/* Parameter sets that accept the same key need tags that are distinct from each other and from the
 * tags of the authors' format: otherwise two signatures would open the same seed trees at different
 * leaves, which reveals the key. */
#define TAGGED_PARAMETER_SET(function, bits, N, tau, check_bits, tag)                              \
  {{"banquet-" #function "-" #bits "-n" #N, &hs_banquet},                                          \
   function##bits,                                                                                 \
   tau,                                                                                            \
   HS_GF2_##check_bits,                                                                            \
   N,                                                                                              \
   tag}
#define PARAMETER_SET(function, bits, N, tau, check_bits)                                          \
  TAGGED_PARAMETER_SET(function, bits, N, tau, check_bits, 0xC000 + (N))

static const banquet_parameter_set parameter_sets[] = {
    TAGGED_PARAMETER_SET(aes, 128, 16, 41, 32, 0x4005),
    PARAMETER_SET(aes, 128, 31, 35, 32),
    PARAMETER_SET(aes, 128, 57, 31, 32),
    PARAMETER_SET(aes, 128, 107, 24, 48),
    PARAMETER_SET(aes, 128, 255, 21, 48),
    PARAMETER_SET(aes, 128, 512, 20, 48),
    PARAMETER_SET(aes, 128, 1024, 18, 48),
    PARAMETER_SET(emaes, 128, 16, 41, 32),
    PARAMETER_SET(emaes, 128, 31, 35, 32),
    PARAMETER_SET(emaes, 128, 57, 31, 32),
    PARAMETER_SET(emaes, 128, 107, 24, 48),
    PARAMETER_SET(emaes, 128, 255, 21, 48),
    PARAMETER_SET(emaes, 128, 512, 20, 48),
    PARAMETER_SET(emaes, 128, 1024, 18, 48),
    PARAMETER_SET(lsaes, 128, 16, 41, 32),
    PARAMETER_SET(lsaes, 128, 31, 35, 32),
    TAGGED_PARAMETER_SET(lsaes, 128, 64, 31, 32, 0x4001),
    PARAMETER_SET(lsaes, 128, 128, 28, 32),
    PARAMETER_SET(lsaes, 128, 256, 25, 32),
    PARAMETER_SET(lsaes, 128, 512, 24, 32),
    PARAMETER_SET(lsaes, 128, 1024, 22, 32),
    PARAMETER_SET(emlsaes, 128, 16, 41, 32),
    PARAMETER_SET(emlsaes, 128, 31, 35, 32),
    TAGGED_PARAMETER_SET(emlsaes, 128, 64, 31, 32, 0x4001),
    PARAMETER_SET(emlsaes, 128, 128, 28, 32),
    PARAMETER_SET(emlsaes, 128, 256, 25, 32),
    PARAMETER_SET(emlsaes, 128, 512, 24, 32),
    PARAMETER_SET(emlsaes, 128, 1024, 22, 32),
    PARAMETER_SET(aes, 192, 16, 62, 32),
    PARAMETER_SET(aes, 192, 32, 53, 32),
    PARAMETER_SET(aes, 192, 64, 40, 48),
    PARAMETER_SET(aes, 192, 128, 36, 48),
    PARAMETER_SET(aes, 192, 256, 32, 48),
    PARAMETER_SET(aes, 256, 16, 84, 32),
    PARAMETER_SET(aes, 256, 32, 63, 48),
    PARAMETER_SET(aes, 256, 64, 54, 48),
    PARAMETER_SET(aes, 256, 128, 48, 48),
    PARAMETER_SET(aes, 256, 256, 43, 48),
    PARAMETER_SET(lsaes, 192, 16, 62, 32),
    PARAMETER_SET(lsaes, 192, 32, 53, 32),
    PARAMETER_SET(lsaes, 192, 64, 45, 32),
    PARAMETER_SET(lsaes, 192, 128, 41, 32),
    PARAMETER_SET(lsaes, 192, 256, 37, 32),
    PARAMETER_SET(lsaes, 256, 16, 84, 32),
    PARAMETER_SET(lsaes, 256, 32, 72, 32),
    TAGGED_PARAMETER_SET(lsaes, 256, 64, 63, 32, 0x4004),
    PARAMETER_SET(lsaes, 256, 128, 56, 32),
    PARAMETER_SET(lsaes, 256, 256, 50, 32),
};

const headsign_algorithm *hs_banquet_get_algorithm(size_t index) {
  return index < sizeof parameter_sets / sizeof parameter_sets[0] ? &parameter_sets[index].algorithm
                                                                  : nullptr;
}

void hs_banquet_derive_params(banquet_params *params, const headsign_algorithm *algorithm,
                              unsigned flags) {
  const banquet_parameter_set *parameter_set = (const banquet_parameter_set *)algorithm;
  params->even_mansour = parameter_set->even_mansour;
  params->key_bytes = parameter_set->key_bytes;
  params->xy_bytes = params->key_bytes == 16 ? 16 : 32;
  params->sbox_bytes = parameter_set->sbox_field.bytes;
  params->lambda = parameter_set->check_field.bytes;
  params->m1 = parameter_set->m1;
  params->m2 = parameter_set->m2;
  params->all_sbox_bytes = params->m1 * params->m2 * params->sbox_bytes;
  params->tag = parameter_set->tag;
  params->sbox_field = hs_gf2n_make_field(parameter_set->sbox_field, flags);
  params->F = hs_gf2n_make_field(parameter_set->check_field, flags);
  params->witness_bytes = params->key_bytes + params->all_sbox_bytes;
  params->mask_bytes = 2 * params->m1 * params->lambda;
  params->product_bytes = (params->m2 + 1) * params->lambda;
  const size_t tape_bytes = params->witness_bytes + params->mask_bytes + params->product_bytes;
  params->mpc = hs_mpc_derive_params(params->key_bytes, parameter_set->N, parameter_set->tau,
                                     tape_bytes, tape_bytes + params->lambda);
}
