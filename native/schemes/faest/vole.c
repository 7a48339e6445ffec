#include "schemes/faest/vole.h"

#include "kernels/keccak_batch/keccak_batch.h"
#include "schemes/faest/hashing.h"
#include "schemes/faest/small_fields.h"
#include "vole/bit_matrix.h"

static_assert(FAEST_N_MASK <= 16, "label_hashes has two bytes for each gate");
static_assert(FAEST_MAX_LAMBDA_BYTES <= HS_GF2_STRIP_BYTES, "a gate label must fit in one strip");

static size_t get_label_input_bytes(const faest_params *p) { return 4 + p->lambda_bytes + 1; }

/* Returns the size of the witness part of a column, padded for hs_gf2_sum_rows(). In every
 * parameter set the result is at most ell_hat_bytes, so the padding consists of mask rows and no
 * read exceeds the column. */
static size_t get_lifted_column_bytes(const faest_params *p) {
  return hs_round_up(p->ell_bytes, HS_GF2_STRIP_BYTES);
}

void hs_faest_allocate_vole(faest_vole *vole, hs_arena *arena) {
  const faest_params *p = vole->p;
  vole->lifted_columns = hs_arena_alloc(arena, p->lambda * get_lifted_column_bytes(p));
  vole->label_inputs = hs_arena_alloc(arena, p->n_mult * get_label_input_bytes(p));
  vole->label_hashes = hs_arena_alloc(arena, p->n_mult * 2);
  vole->gate_shares = hs_arena_alloc(arena, FAEST_N_MASK * p->n_mult / 8);
}

/* out[m, e] += H_5(iv, e, L_e)[m], for the labels in vole->label_inputs. */
static void add_label_hashes(const faest_vole *vole, uint8_t *out) {
  const faest_params *p = vole->p;
  hs_sponge prefix;
  hs_faest_hash_init(&prefix, p, vole->iv, FAEST_IV_BYTES);
  hs_hash_batch(&(hs_keccak_batch){.prefix = &prefix,
                                   .parts = {{vole->label_inputs, get_label_input_bytes(p),
                                              get_label_input_bytes(p)}},
                                   .out = {vole->label_hashes, 2, 2},
                                   .count = p->n_mult},
                p->field.flags);
  /* Transposes eight hashes at a time. Multiplying by `gather` moves bit 16 i + s to 48 + i + s,
   * for i < 4 and s = 0 or 4. No two partial products share a bit, so no carry occurs. */
  constexpr uint64_t low_bits = UINT64_C(0x0001000100010001);
  constexpr uint64_t gather = UINT64_C(0x0001000200040008);
  for (size_t m = 0; m < FAEST_N_MASK; m++) {
    for (const uint8_t *h = vole->label_hashes; h < vole->label_hashes + 2 * p->n_mult; h += 16) {
      const uint64_t bits = (hs_load64(h) >> m & low_bits) | (hs_load64(h + 8) >> m & low_bits)
                                                                 << 4;
      *out++ ^= (uint8_t)(bits * gather >> 48);
    }
  }
}

/* W_crt and G are public and linear, so they are applied to whole columns before transposing. */
void hs_faest_lift_witness_rows(const faest_vole *vole, uint8_t *V) {
  const faest_params *p = vole->p;
  const size_t lambda_bytes = p->lambda_bytes;
  const size_t column_bytes = get_lifted_column_bytes(p);
  for (size_t b = 0; b < p->lambda; b++) {
    hs_gf2_sum_rows(vole->lifted_columns + b * column_bytes, column_bytes, vole->columns,
                    p->ell_hat_bytes, vole->tables->W_crt_rows + b * lambda_bytes, lambda_bytes);
  }
  hs_gf2_transpose_matrix(V, p->ell, vole->lifted_columns, column_bytes, lambda_bytes);
  for (size_t e = 0; e < p->n_mult; e++) {
    uint8_t *input = vole->label_inputs + e * get_label_input_bytes(p);
    uint8_t L_e[HS_GF2_STRIP_BYTES];
    hs_gf2_sum_rows(L_e, sizeof L_e, vole->lifted_columns, column_bytes,
                    vole->tables->G_lifted + e * lambda_bytes, lambda_bytes);
    hs_store32(input, (uint32_t)e);
    hs_copy_bytes(input + 4, L_e, lambda_bytes);
    input[4 + lambda_bytes] = FAEST_H5;
  }
  hs_zero_bytes(vole->gate_shares, FAEST_N_MASK * p->n_mult / 8);
  add_label_hashes(vole, vole->gate_shares);
}

void hs_faest_add_one_label_hashes(const faest_vole *vole, uint8_t *c_mult, const uint8_t *u) {
  const faest_params *p = vole->p;
  for (size_t e = 0; e < p->n_mult; e++) {
    hs_xor_element(vole->label_inputs + e * get_label_input_bytes(p) + 4, u, p->lambda_bytes);
  }
  add_label_hashes(vole, c_mult);
}

/* VOLECommit, line 17: writes r_tilde[m, i], the share of u_bar[m] Delta mod M_i, for each i. The
 * specification sums x^t times row t of a d_i x d_i block; summing its columns is equivalent. */
static void compute_tree_shares(uint8_t *r_tilde, const faest_vole *vole, size_t m) {
  const faest_params *p = vole->p;
  const uint8_t *column = vole->columns;
  hs_zero_bytes(r_tilde, p->lambda_bytes);
  for (size_t i = 0; i < p->tau; i++) {
    const size_t d_i = faest_get_depth(p, i);
    uint32_t sum = 0;
    for (size_t t = 0; t < d_i; t++, column += p->ell_hat_bytes) {
      sum ^= hs_extract_bits(column, p->ell + m * p->d_0, d_i) << t;
    }
    sum = hs_faest_reduce_polynomial(sum, 2 * d_i - 1, hs_load32(vole->tables->M + 4 * i));
    hs_xor_bits(r_tilde, faest_get_start(p, i), sum, d_i);
  }
}

void hs_faest_recombine_mask_shares(const faest_vole *vole, uint8_t *v_bar) {
  const faest_params *p = vole->p;
  const uint8_t *W_tree_gate = vole->tables->W_tree_gate;
  hs_zero_bytes(v_bar, FAEST_N_MASK * p->lambda_bytes);
  for (size_t m = 0; m < FAEST_N_MASK; m++, v_bar += p->lambda_bytes) {
    uint8_t r_tilde[FAEST_MAX_LAMBDA_BYTES];
    compute_tree_shares(r_tilde, vole, m);
    hs_gf2_multiply_vector_matrix(v_bar, W_tree_gate, r_tilde, p->n_Delta, p->lambda_bytes);
    hs_gf2_multiply_vector_matrix(v_bar, W_tree_gate + p->n_Delta * p->lambda_bytes,
                                  vole->gate_shares + m * p->n_mult / 8, p->n_mult,
                                  p->lambda_bytes);
  }
}
