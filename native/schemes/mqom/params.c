#include "schemes/mqom/params.h"

typedef struct mqom_parameter_set {
  headsign_algorithm algorithm;
  uint16_t n;
  uint8_t lambda_bytes, x_bytes, element_bytes, log_N, tau, w;
  uint8_t T_open; /* 0 in the CT variant */
} mqom_parameter_set;

extern const hs_scheme hs_mqom;

#define PARAMETER_SET(name, ...) {{"mqom3-" name, &hs_mqom}, __VA_ARGS__}

// clang-format off
static const mqom_parameter_set parameter_sets[] = {
    /* Columns: n, lambda_bytes, x_bytes, element_bytes, log_N, tau, w, T_open. */
    PARAMETER_SET("cat1-gf16-fast-ct",    64, 16, 32, 1,  8, 17,  9,   0),
    PARAMETER_SET("cat1-gf16-fast-ot",    64, 16, 32, 1,  8, 17,  9, 119),
    PARAMETER_SET("cat1-gf16-short-ct",   64, 16, 32, 2, 11, 12,  8,   0),
    PARAMETER_SET("cat1-gf16-short-ot",   64, 16, 32, 2, 11, 12,  8, 120),
    PARAMETER_SET("cat1-gf2-shorter-ct", 160, 16, 20, 2, 12, 10, 18,   0),
    PARAMETER_SET("cat1-gf2-shorter-ot", 160, 16, 20, 2, 13, 10,  8, 110),
    PARAMETER_SET("cat3-gf16-fast-ct",    96, 24, 48, 1,  8, 26, 10,   0),
    PARAMETER_SET("cat3-gf16-fast-ot",    96, 24, 48, 1,  8, 26, 10, 186),
    PARAMETER_SET("cat3-gf16-short-ct",   96, 24, 48, 2, 11, 18, 12,   0),
    PARAMETER_SET("cat3-gf16-short-ot",   96, 24, 48, 2, 11, 19,  2, 175),
    PARAMETER_SET("cat3-gf2-shorter-ct", 240, 24, 30, 2, 12, 16, 16,   0),
    PARAMETER_SET("cat3-gf2-shorter-ot", 240, 24, 30, 2, 12, 17,  5, 170),
    PARAMETER_SET("cat5-gf16-fast-ct",   128, 32, 64, 1,  8, 35, 11,   0),
    PARAMETER_SET("cat5-gf16-fast-ot",   128, 32, 64, 1,  8, 36,  4, 235),
    PARAMETER_SET("cat5-gf16-short-ct",  128, 32, 64, 2, 11, 25,  6,   0),
    PARAMETER_SET("cat5-gf16-short-ot",  128, 32, 64, 2, 11, 25,  6, 238),
    PARAMETER_SET("cat5-gf2-shorter-ct", 320, 32, 40, 2, 12, 22, 14,   0),
    PARAMETER_SET("cat5-gf2-shorter-ot", 320, 32, 40, 2, 12, 22, 14, 241),
};
// clang-format on

const headsign_algorithm *hs_mqom_get_algorithm(size_t index) {
  return index < sizeof parameter_sets / sizeof *parameter_sets ? &parameter_sets[index].algorithm
                                                                : nullptr;
}

/* CT serializes the opening execution by execution, and OT serializes it field by field. */
static void compute_signature_layout(mqom_params *p) {
  mqom_signature_field *const fields[] = {&p->path, &p->ls_com, &p->delta_x, &p->alpha1};
  const size_t field_bytes[] = {p->path_length * p->lambda_bytes, 2 * p->lambda_bytes,
                                p->delta_x_bytes, p->lambda_bytes};
  const size_t header_bytes = 3 * p->lambda_bytes + 4; /* sig_id || salt || nonce */
  size_t offset = header_bytes;
  for (size_t i = 0; i < 4; i++) {
    *fields[i] = (mqom_signature_field){
        offset,
        p->one_tree ? field_bytes[i] : (p->path_length + 3) * p->lambda_bytes + p->delta_x_bytes};
    offset += p->one_tree && i > 0 ? p->tau * field_bytes[i] : field_bytes[i];
  }
  p->signature_bytes = header_bytes + p->revealed_count * p->lambda_bytes +
                       p->tau * (3 * p->lambda_bytes + p->delta_x_bytes);
}

void hs_mqom_init_params(mqom_params *p, const headsign_algorithm *algorithm) {
  const mqom_parameter_set *row = (const mqom_parameter_set *)algorithm;
  p->one_tree = row->T_open != 0;
  p->lambda_bytes = row->lambda_bytes;
  p->n = row->n;
  p->x_bytes = row->x_bytes;
  p->element_bytes = row->element_bytes;
  p->m_hat = p->x_bytes / p->element_bytes;
  p->tau = row->tau;
  p->log_N = row->log_N;
  p->N = (size_t)1 << p->log_N;
  p->w = row->w;
  p->delta_x_bytes = p->one_tree ? p->x_bytes : p->x_bytes - p->lambda_bytes;
  p->path_length = p->one_tree ? row->T_open : p->log_N;
  p->revealed_count = p->one_tree ? p->path_length : p->tau * p->path_length;
  p->public_key_bytes = 2 * p->lambda_bytes + p->x_bytes;
  compute_signature_layout(p);
}
