#include "schemes/faest/params.h"

extern const hs_scheme hs_faest;

/* A row of Table 3.2. `algorithm` is the first member, so a pointer to `algorithm` converts to a
 * pointer to the row. */
typedef struct faest_parameter_set {
  headsign_algorithm algorithm;
  bool is_em;
  uint8_t lambda_bytes, tau, w_grind, T_open, n_mult_bytes;
} faest_parameter_set;

#define AES(lambda, variant, tau, w_grind, T_open, n_mult)                                         \
  {{"faest3-" #lambda #variant, &hs_faest}, false, (lambda) / 8, tau, w_grind, T_open, (n_mult) / 8}
#define EM(lambda, variant, tau, w_grind, T_open, n_mult)                                          \
  {{"faest3-em-" #lambda #variant, &hs_faest},                                                     \
   true,                                                                                           \
   (lambda) / 8,                                                                                   \
   tau,                                                                                            \
   w_grind,                                                                                        \
   T_open,                                                                                         \
   (n_mult) / 8}

static const faest_parameter_set parameter_sets[] = {
    AES(128, f, 17, 8, 108, 312),  AES(128, s, 11, 7, 102, 312), AES(192, f, 24, 8, 163, 504),
    AES(192, s, 16, 12, 162, 504), AES(256, f, 33, 8, 229, 704), AES(256, s, 22, 6, 225, 696),
    EM(128, f, 17, 8, 105, 312),   EM(128, s, 11, 7, 103, 312),  EM(192, f, 25, 8, 171, 504),
    EM(192, s, 16, 8, 162, 504),   EM(256, f, 33, 8, 229, 704),  EM(256, s, 22, 6, 218, 696),
};

/* The moduli of GF(2^lambda) and GF(2^(3 lambda)), for lambda = 128, 192 and 256. */
static const hs_gf2n_modulus field_moduli[][2] = {
    {HS_GF2_128, HS_GF2_384}, {HS_GF2_192, HS_GF2_576}, {HS_GF2_256, HS_GF2_768}};

const headsign_algorithm *hs_faest_get_algorithm(size_t index) {
  return index < sizeof parameter_sets / sizeof parameter_sets[0] ? &parameter_sets[index].algorithm
                                                                  : nullptr;
}

static void compute_layout(faest_layout *layout, const faest_params *p) {
  layout->c_mult = (p->tau - 1) * p->ell_bytes;
  layout->u_tilde = layout->c_mult + FAEST_N_MASK * p->n_mult / 8;
  layout->d = layout->u_tilde + FAEST_VOLE_HASH_OUTPUTS * p->lambda_bytes;
  layout->a_tilde = layout->d + p->ell_bytes;
  layout->hidden_coms = layout->a_tilde + (FAEST_D_ZK - 1) * p->lambda_bytes;
  layout->revealed_nodes = layout->hidden_coms + p->tau * p->leaf_com_bytes;
  layout->chall_3 = layout->revealed_nodes + p->T_open * p->lambda_bytes;
  layout->iv_pre = layout->chall_3 + p->lambda_bytes;
  layout->ctr = layout->iv_pre + FAEST_IV_BYTES;
  layout->signature_bytes = layout->ctr + FAEST_CTR_BYTES;
}

void hs_faest_derive_params(faest_params *p, const headsign_algorithm *algorithm, unsigned flags) {
  const faest_parameter_set *row = (const faest_parameter_set *)algorithm;
  const size_t lambda_bytes = row->lambda_bytes;
  p->is_em = row->is_em;
  p->low_memory = flags & HEADSIGN_LOW_MEMORY;
  p->field = hs_gf2n_make_field(field_moduli[lambda_bytes / 8 - 2][0], flags);
  p->leaf_field = hs_gf2n_make_field(field_moduli[lambda_bytes / 8 - 2][1], flags);
  p->lambda = 8 * lambda_bytes;
  p->lambda_bytes = lambda_bytes;
  p->R = lambda_bytes / 4 + 6;
  p->Nst_bytes = p->is_em ? lambda_bytes : 16;
  p->beta = p->Nst_bytes == lambda_bytes ? 1 : 2;
  p->tau = row->tau;
  p->w_grind = row->w_grind;
  p->T_open = row->T_open;
  p->n_Delta = p->lambda - p->w_grind;
  p->n_mult = 8 * (size_t)row->n_mult_bytes;
  p->leaf_com_bytes = (p->is_em ? 2 : 3) * lambda_bytes;
  p->d_0 = (p->n_Delta + p->tau - 1) / p->tau;
  p->d_0_count = p->n_Delta - p->tau * (p->d_0 - 1);
  p->leaf_count = (p->tau + p->d_0_count) << (p->d_0 - 1);
  p->S_ke = p->is_em ? 0 : lambda_bytes == 16 ? 40 : lambda_bytes == 24 ? 32 : 52;
  p->ell_bytes = lambda_bytes + p->S_ke + p->beta * (p->R / 2 - 1) * p->Nst_bytes;
  p->ell = 8 * p->ell_bytes;
  p->ell_hat_bytes = hs_round_up(p->ell + FAEST_N_MASK * p->d_0, 128) / 8;
  p->pk_bytes = (1 + p->beta) * p->Nst_bytes;
  compute_layout(&p->layout, p);
}
