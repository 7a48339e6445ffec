/* Equations (2) and (3) of Section 6.2 determine W_crt, W_tree and W_gate uniquely, so this file
 * solves them by Gaussian elimination instead of assembling the matrices as Appendix B.5 does. */
#include "schemes/faest/crt_tables.h"

#include "kernels/keccak/sponge.h"
#include "schemes/faest/places.h"
#include "vole/bit_matrix.h"

constexpr size_t HEADER_BYTES = 16;

/* Returns the address of the next `table_bytes` of `memory`, and advances *used_bytes. */
static uint8_t *reserve_table(const uint8_t *memory, size_t *used_bytes, size_t table_bytes) {
  *used_bytes += table_bytes;
  return memory ? (uint8_t *)memory + *used_bytes - table_bytes : nullptr;
}

size_t hs_faest_locate_tables(faest_crt_tables *tables, const faest_params *p,
                              const uint8_t *memory) {
  size_t used_bytes = 0;
  tables->header = reserve_table(memory, &used_bytes, HEADER_BYTES);
  tables->M = reserve_table(memory, &used_bytes, hs_round_up(4 * p->tau, 16));
  tables->M_tree_multiples = reserve_table(memory, &used_bytes, p->w_grind * p->lambda_bytes);
  tables->W_crt_columns = reserve_table(memory, &used_bytes, p->lambda * p->lambda_bytes);
  tables->W_crt_rows = reserve_table(memory, &used_bytes, p->lambda * p->lambda_bytes);
  tables->F = reserve_table(memory, &used_bytes, p->n_mult * p->lambda_bytes);
  tables->G_lifted = reserve_table(memory, &used_bytes, p->n_mult * p->lambda_bytes);
  tables->W_tree_gate =
      reserve_table(memory, &used_bytes, (p->n_Delta + p->n_mult) * p->lambda_bytes);
  return used_bytes;
}

static uint32_t encode_header(const faest_params *p) {
  return (uint32_t)(p->lambda_bytes | p->tau << 8 | p->w_grind << 16);
}

bool hs_faest_tables_match(const faest_crt_tables *tables, const faest_params *p) {
  return hs_load32(tables->header) == encode_header(p);
}

/* A linear system in row echelon form, with coefficients in GF(2) and unknowns in GF(2^lambda). */
typedef struct linear_system {
  size_t unknown_count, rank;
  size_t coeff_bytes, row_bytes; /* a row is `coeff_bytes` of coefficients, then the right side */
  uint8_t *new_row;              /* zero until the caller writes the next equation into it */
  uint8_t *pivot_rows;           /* row i is zero, or its first nonzero coefficient has index i */
} linear_system;

static size_t get_coeff_bytes(size_t unknown_count) { return hs_round_up(unknown_count, 128) / 8; }

static size_t get_row_bytes(size_t unknown_count, size_t lambda_bytes) {
  return get_coeff_bytes(unknown_count) + hs_round_up(lambda_bytes, sizeof(hs_block));
}

static linear_system create_system(size_t unknown_count, size_t lambda_bytes, uint8_t *memory) {
  const size_t row_bytes = get_row_bytes(unknown_count, lambda_bytes);
  hs_zero_bytes(memory, (1 + unknown_count) * row_bytes);
  return (linear_system){unknown_count, 0,      get_coeff_bytes(unknown_count),
                         row_bytes,     memory, memory + row_bytes};
}

/* Reduces system->new_row to zero. A linearly independent row is first copied to `pivot_rows`. */
static void add_equation(linear_system *system) {
  uint8_t *const row = system->new_row;
  const size_t row_bytes = system->row_bytes;
  for (size_t offset = 0; offset < system->coeff_bytes; offset += 8) {
    for (uint64_t coeffs = hs_load64(row + offset); coeffs != 0; coeffs = hs_load64(row + offset)) {
      uint8_t *pivot_row =
          system->pivot_rows + (8 * offset + (size_t)__builtin_ctzll(coeffs)) * row_bytes;
      if (hs_load64(pivot_row + offset) == 0) {
        hs_copy_bytes(pivot_row, row, row_bytes);
        system->rank++;
      }
      for (size_t k = offset & ~(sizeof(hs_block) - 1); k < row_bytes; k += sizeof(hs_block)) {
        *(hs_block *)(row + k) ^= *(const hs_block *)(pivot_row + k);
      }
    }
  }
}

/* Writes `solution` by back substitution, which overwrites `system->pivot_rows`.
 * Requires: rank = unknown_count. */
static void solve_system(const linear_system *system, uint8_t *solution, size_t lambda_bytes) {
  for (size_t i = system->unknown_count; i-- > 0;) {
    uint8_t *pivot_row = system->pivot_rows + i * system->row_bytes;
    uint8_t *right_side = pivot_row + system->coeff_bytes;
    hs_xor_bits(pivot_row, i, 1, 1);
    for (size_t offset = i / 64 * 8; offset < system->coeff_bytes; offset += 8) {
      for (uint64_t coeffs = hs_load64(pivot_row + offset); coeffs != 0; coeffs &= coeffs - 1) {
        hs_xor_element(right_side,
                       solution + (8 * offset + (size_t)__builtin_ctzll(coeffs)) * lambda_bytes,
                       lambda_bytes);
      }
    }
    hs_copy_bytes(solution + i * lambda_bytes, right_side, lambda_bytes);
  }
}

/* Solves W_crt (residue_map x^j) = x^j for all j < n_Delta. The solution also yields M_tree, which
 * is x^n_Delta + (x^n_Delta mod M_tree), and its multiples. */
static void derive_W_crt(const faest_crt_tables *tables, const faest_params *p,
                         const uint8_t *residue_map, uint8_t *scratch) {
  const size_t lambda_bytes = p->lambda_bytes;
  linear_system system = create_system(p->n_Delta, lambda_bytes, scratch);
  for (size_t j = 0; j < p->n_Delta; j++) {
    uint8_t *monomial = system.new_row + system.coeff_bytes;
    hs_xor_bits(monomial, j, 1, 1);
    hs_gf2_multiply_matrix_vector(system.new_row, 0, residue_map, monomial, p->n_Delta,
                                  lambda_bytes);
    add_equation(&system);
  }
  solve_system(&system, tables->W_crt_columns, lambda_bytes);
  hs_gf2_transpose_matrix(tables->W_crt_rows, p->lambda, tables->W_crt_columns, lambda_bytes,
                          lambda_bytes);
  for (size_t j = 0; j < p->w_grind; j++) {
    uint8_t *multiple = tables->M_tree_multiples + j * lambda_bytes;
    if (j == 0) {
      hs_xor_bits(multiple, p->n_Delta, 1, 1);
      hs_gf2_multiply_matrix_vector(system.new_row, 0, residue_map, multiple, p->n_Delta,
                                    lambda_bytes);
      hs_gf2_multiply_vector_matrix(multiple, tables->W_crt_columns, system.new_row, p->n_Delta,
                                    lambda_bytes);
    }
    for (size_t i = 0; j != 0 && i <= p->n_Delta; i++) {
      hs_xor_bits(multiple, i + j, hs_get_bit(tables->M_tree_multiples, i), 1);
    }
  }
}

/* A public sample of u_bar or Delta, with its residues modulo each M_i. `gate_inputs` stores the
 * sample's f_e or g_e at bit n_Delta + e, which is that gate's position in a row of the system. */
typedef struct operand {
  uint8_t polynomial[FAEST_MAX_LAMBDA_BYTES], residues[FAEST_MAX_LAMBDA_BYTES];
  uint8_t gate_inputs[4 * FAEST_MAX_LAMBDA_BYTES];
} operand;

/* The number of recent Delta samples that each u_bar is paired with, to amortise the cost of
 * sampling an operand. */
constexpr size_t DELTA_POOL_SIZE = 16;

/* Samples a polynomial of `bit_count` bits from `xof`. `gate_forms` is F or G_lifted. */
static void sample_operand(operand *out, hs_sponge *xof, const faest_params *p, size_t bit_count,
                           const uint8_t *residue_map, const uint8_t *gate_forms) {
  hs_zero_bytes((uint8_t *)out, sizeof *out);
  hs_sponge_squeeze(xof, out->polynomial, p->lambda_bytes);
  hs_xor_bits(out->polynomial, bit_count,
              hs_extract_bits(out->polynomial, bit_count, p->lambda - bit_count),
              p->lambda - bit_count);
  hs_gf2_multiply_matrix_vector(out->residues, 0, residue_map, out->polynomial, p->n_Delta,
                                p->lambda_bytes);
  hs_gf2_multiply_matrix_vector(out->gate_inputs, p->n_Delta, gate_forms, out->polynomial,
                                p->n_mult, p->lambda_bytes);
}

/* Equation (3): W_tree res_tau(u_bar, Delta) + W_gate (f_e(u_bar) g_e(Delta))_e = u_bar Delta. */
static void add_product_equation(linear_system *system, const faest_crt_tables *tables,
                                 const faest_params *p, const operand *u_bar,
                                 const operand *Delta) {
  for (size_t offset = 0; offset < system->coeff_bytes; offset += 8) {
    hs_store64(system->new_row + offset,
               hs_load64(u_bar->gate_inputs + offset) & hs_load64(Delta->gate_inputs + offset));
  }
  for (size_t i = 0; i < p->tau; i++) {
    const size_t start_i = faest_get_start(p, i);
    const size_t d_i = faest_get_depth(p, i);
    const uint32_t M_i = hs_load32(tables->M + 4 * i);
    uint32_t multiplicand = hs_extract_bits(u_bar->residues, start_i, d_i);
    uint32_t product = 0;
    for (uint32_t multiplier = hs_extract_bits(Delta->residues, start_i, d_i); multiplier != 0;
         multiplier >>= 1) {
      product ^= multiplicand * (multiplier & 1);
      multiplicand <<= 1;
      multiplicand ^= M_i * (multiplicand >> d_i);
    }
    hs_xor_bits(system->new_row, start_i, product, d_i);
  }
  hs_gf2n_compute_dot_product(&p->field, system->new_row + system->coeff_bytes, u_bar->polynomial,
                              Delta->polynomial, 1);
  add_equation(system);
}

/* The solution does not depend on which pairs (u_bar, Delta) are used. The pairs are sampled from
 * SHAKE128 because few pseudorandom pairs yield a linearly dependent equation. */
static void derive_W_tree_gate(const faest_crt_tables *tables, const faest_params *p,
                               const uint8_t *residue_map, uint8_t *scratch) {
  operand *u_bar = (operand *)scratch;
  operand *Delta_pool = u_bar + 1;
  linear_system system = create_system(p->n_Delta + p->n_mult, p->lambda_bytes,
                                       (uint8_t *)(Delta_pool + DELTA_POOL_SIZE));
  hs_sponge xof;
  hs_shake_init(&xof, 128);
  for (size_t sample_index = 0; system.rank < system.unknown_count; sample_index++) {
    sample_operand(u_bar, &xof, p, p->lambda, residue_map, tables->F);
    sample_operand(Delta_pool + sample_index % DELTA_POOL_SIZE, &xof, p, p->n_Delta, residue_map,
                   tables->G_lifted);
    for (size_t i = 0;
         i < DELTA_POOL_SIZE && i <= sample_index && system.rank < system.unknown_count; i++) {
      add_product_equation(&system, tables, p, u_bar, Delta_pool + i);
    }
  }
  solve_system(&system, tables->W_tree_gate, p->lambda_bytes);
}

size_t hs_faest_get_tables_scratch_bytes(const faest_params *p) {
  const size_t unknown_count = p->n_Delta + p->n_mult;
  return p->n_Delta * p->lambda_bytes + (1 + DELTA_POOL_SIZE) * sizeof(operand) +
         (1 + unknown_count) * get_row_bytes(unknown_count, p->lambda_bytes);
}

void hs_faest_derive_tables(const faest_crt_tables *tables, const faest_params *p,
                            uint8_t *scratch) {
  faest_crt_tables unused;
  uint8_t *residue_map = scratch;
  hs_zero_bytes(tables->header, hs_faest_locate_tables(&unused, p, nullptr));
  hs_zero_bytes(residue_map, p->n_Delta * p->lambda_bytes);
  hs_store32(tables->header, encode_header(p));
  hs_faest_derive_places(tables, p, residue_map);
  derive_W_crt(tables, p, residue_map, scratch + p->n_Delta * p->lambda_bytes);
  derive_W_tree_gate(tables, p, residue_map, scratch + p->n_Delta * p->lambda_bytes);
}
