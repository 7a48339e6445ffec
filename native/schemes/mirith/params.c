#include "schemes/mirith/params.h"

extern const hs_scheme hs_mirith;

/* The MinRank instances: seed_bytes, n, k, r. */
#define Ia 16, 15, 78, 6
#define Ib 16, 16, 142, 4
#define IIIa 24, 19, 109, 8
#define IIIb 24, 19, 167, 6
#define Va 32, 21, 189, 7
#define Vb 32, 22, 254, 6

#define HYPERCUBE(level, variant, s, D, tau)                                                       \
  {{"mirith-hypercube-" #level "-" #variant, &hs_mirith}, true, level, s, D, tau}
#define NON_HYPERCUBE(level, variant, s, D, tau)                                                   \
  {{"mirith-" #level "-" #variant, &hs_mirith}, false, level, s, D, tau}

static const mirith_parameter_set parameter_sets[] = {
    HYPERCUBE(Ia, fast, 5, 4, 39),        HYPERCUBE(Ia, short, 9, 8, 19),
    HYPERCUBE(Ia, shorter, 12, 12, 13),   HYPERCUBE(Ia, shortest, 12, 16, 10),
    NON_HYPERCUBE(Ia, fast, 5, 4, 39),    NON_HYPERCUBE(Ia, short, 9, 8, 19),
    HYPERCUBE(Ib, fast, 5, 4, 39),        HYPERCUBE(Ib, short, 9, 8, 19),
    HYPERCUBE(Ib, shorter, 12, 12, 13),   HYPERCUBE(Ib, shortest, 12, 16, 10),
    NON_HYPERCUBE(Ib, fast, 5, 4, 39),    NON_HYPERCUBE(Ib, short, 9, 8, 19),
    HYPERCUBE(IIIa, fast, 7, 4, 55),      HYPERCUBE(IIIa, short, 9, 8, 29),
    HYPERCUBE(IIIa, shorter, 13, 12, 19), HYPERCUBE(IIIa, shortest, 13, 16, 15),
    NON_HYPERCUBE(IIIa, fast, 7, 4, 55),  NON_HYPERCUBE(IIIa, short, 9, 8, 29),
    HYPERCUBE(IIIb, fast, 7, 4, 55),      HYPERCUBE(IIIb, short, 9, 8, 29),
    HYPERCUBE(IIIb, shorter, 13, 12, 19), HYPERCUBE(IIIb, shortest, 13, 16, 15),
    NON_HYPERCUBE(IIIb, fast, 7, 4, 55),  NON_HYPERCUBE(IIIb, short, 9, 8, 29),
    HYPERCUBE(Va, fast, 10, 4, 71),       HYPERCUBE(Va, short, 10, 8, 38),
    HYPERCUBE(Va, shorter, 14, 12, 26),   HYPERCUBE(Va, shortest, 14, 16, 20),
    NON_HYPERCUBE(Va, fast, 7, 4, 74),    NON_HYPERCUBE(Va, short, 10, 8, 38),
    HYPERCUBE(Vb, fast, 10, 4, 71),       HYPERCUBE(Vb, short, 10, 8, 38),
    HYPERCUBE(Vb, shorter, 14, 12, 26),   HYPERCUBE(Vb, shortest, 14, 16, 20),
    NON_HYPERCUBE(Vb, fast, 7, 4, 74),    NON_HYPERCUBE(Vb, short, 10, 8, 38),
};

const headsign_algorithm *hs_mirith_get_algorithm(size_t index) {
  return index < sizeof parameter_sets / sizeof parameter_sets[0] ? &parameter_sets[index].algorithm
                                                                  : nullptr;
}

static void init_shape(mirith_shape *shape, size_t rows, size_t columns) {
  const size_t column_bytes = (rows + 1) / 2;
  *shape = (mirith_shape){rows, columns, column_bytes, column_bytes * columns, false};
}

void hs_mirith_init_params(mirith_params *p, const headsign_algorithm *algorithm) {
  const mirith_parameter_set *row = (const mirith_parameter_set *)algorithm;
  p->hypercube = row->hypercube;
  p->seed_bytes = row->seed_bytes;
  p->digest_bytes = 2 * p->seed_bytes;
  p->tau = row->tau;
  p->D = row->D;
  p->N = (size_t)1 << row->D;
  init_shape(&p->M, row->n, row->n);
  init_shape(&p->M_R, row->n, row->r);
  init_shape(&p->R, row->s, row->n);
  init_shape(&p->RM, row->s, row->n);
  init_shape(&p->alpha, row->k, 1);
  init_shape(&p->K, row->r, row->n - row->r);
  init_shape(&p->A, row->s, row->r);
  init_shape(&p->C, row->s, row->n - row->r);
  p->R.is_public = true;
  p->aux_bytes = p->alpha.bytes + p->K.bytes + p->C.bytes;
  p->share_bytes = hs_round_up(p->A.bytes + p->aux_bytes, sizeof(hs_block));
  p->opening_bytes = p->digest_bytes + p->D * p->seed_bytes;
  p->response_offset = 3 * p->digest_bytes + p->tau * p->opening_bytes;
  p->public_key_bytes = p->seed_bytes + (p->M.rows * p->M.columns + 1) / 2;
}

size_t hs_mirith_count_response_nibbles(const mirith_params *p, size_t aux_count) {
  const size_t aux_nibbles = p->alpha.rows + (p->K.rows + p->C.rows) * p->K.columns;
  return aux_count * aux_nibbles + p->tau * p->A.rows * p->A.columns;
}
