#include "schemes/rainier/params.h"

extern const hs_scheme hs_rainier;

typedef struct rainier_parameter_set {
  headsign_algorithm algorithm;
  hs_gf2n_modulus field;
  uint8_t rounds, tau;
  uint16_t N, tag;
} rainier_parameter_set;

/* The authors' code assigns a tag to six parameter sets; the remaining parameter sets use N as the
 * tag. Parameter sets that accept the same key need distinct tags: otherwise two signatures would
 * open the same seed trees at different leaves, which reveals the key. */
#define TAGGED_PARAMETER_SET(r, n, N, tau, tag)                                                    \
  {{"rainier" #r "-" #n "-n" #N, &hs_rainier}, HS_GF2_##n, r, tau, N, tag}
#define PARAMETER_SET(r, n, N, tau) TAGGED_PARAMETER_SET(r, n, N, tau, N)

static const rainier_parameter_set parameter_sets[] = {
    PARAMETER_SET(4, 128, 8, 44),
    PARAMETER_SET(4, 128, 16, 33),
    PARAMETER_SET(4, 128, 31, 27),
    TAGGED_PARAMETER_SET(4, 128, 57, 23, 4),
    PARAMETER_SET(4, 128, 107, 20),
    PARAMETER_SET(4, 128, 256, 17),
    PARAMETER_SET(4, 128, 920, 14),
    PARAMETER_SET(4, 128, 1625, 13),
    PARAMETER_SET(4, 128, 3181, 12),
    PARAMETER_SET(4, 128, 7124, 11),
    PARAMETER_SET(4, 128, 65422, 9),
    PARAMETER_SET(4, 192, 16, 49),
    PARAMETER_SET(4, 192, 32, 40),
    TAGGED_PARAMETER_SET(4, 192, 64, 33, 5),
    PARAMETER_SET(4, 192, 128, 29),
    PARAMETER_SET(4, 192, 256, 25),
    PARAMETER_SET(4, 256, 16, 65),
    PARAMETER_SET(4, 256, 32, 53),
    TAGGED_PARAMETER_SET(4, 256, 64, 44, 6),
    PARAMETER_SET(4, 256, 128, 38),
    PARAMETER_SET(4, 256, 256, 33),
    PARAMETER_SET(3, 128, 8, 44),
    PARAMETER_SET(3, 128, 16, 33),
    PARAMETER_SET(3, 128, 31, 27),
    TAGGED_PARAMETER_SET(3, 128, 57, 23, 1),
    PARAMETER_SET(3, 128, 107, 20),
    PARAMETER_SET(3, 128, 256, 17),
    PARAMETER_SET(3, 128, 920, 14),
    PARAMETER_SET(3, 128, 1624, 13),
    PARAMETER_SET(3, 128, 3180, 12),
    PARAMETER_SET(3, 128, 7121, 11),
    PARAMETER_SET(3, 128, 65384, 9),
    PARAMETER_SET(3, 192, 16, 49),
    PARAMETER_SET(3, 192, 32, 40),
    TAGGED_PARAMETER_SET(3, 192, 64, 33, 2),
    PARAMETER_SET(3, 192, 128, 29),
    PARAMETER_SET(3, 192, 256, 25),
    PARAMETER_SET(3, 256, 16, 65),
    PARAMETER_SET(3, 256, 32, 53),
    TAGGED_PARAMETER_SET(3, 256, 64, 44, 3),
    PARAMETER_SET(3, 256, 128, 38),
    PARAMETER_SET(3, 256, 256, 33),
};

const headsign_algorithm *hs_rainier_get_algorithm(size_t index) {
  return index < sizeof parameter_sets / sizeof parameter_sets[0] ? &parameter_sets[index].algorithm
                                                                  : nullptr;
}

void hs_rainier_derive_params(rainier_params *params, const headsign_algorithm *algorithm,
                              unsigned flags) {
  const rainier_parameter_set *parameter_set = (const rainier_parameter_set *)algorithm;
  const size_t r = parameter_set->rounds;
  const size_t element_bytes = parameter_set->field.bytes;
  params->r = r;
  params->element_bytes = element_bytes;
  params->tag = parameter_set->tag;
  params->field = hs_gf2n_make_field(parameter_set->field, flags);
  params->t_bytes = r * element_bytes;
  params->P_bytes = (r + 1) * element_bytes;
  params->delta_bytes = element_bytes + params->t_bytes + params->P_bytes;
  /* In addition to `delta_bytes` bytes, a tape contains s_r and t_r, and a response contains alpha
   * and beta. */
  params->mpc = hs_mpc_derive_params(element_bytes, parameter_set->N, parameter_set->tau,
                                     params->delta_bytes + 2 * element_bytes,
                                     params->delta_bytes + 2 * element_bytes);
}
