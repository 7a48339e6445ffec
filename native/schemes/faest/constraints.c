/* The constraints are never stored as one vector. Each add_*_constraints() function absorbs its
 * constraints into `hashes`, the two polynomial hashes h_0 and h_1 of ZKHash. */
#include "schemes/faest/constraints.h"

#include "schemes/faest/owf.h"
#include "schemes/faest/poly_hash.h"
#include "vole/bit_matrix.h"

/* Prevents inlining of functions with a local faest_vole_byte. Their combined stack frames would
 * exceed the stack depth that is wiped on the Cortex-M4. */
#define NOINLINE __attribute__((noinline))

/* QuickSilver stack usage, in field elements. POLYS is the size of `count` polynomials of
 * `coeff_count` coefficients; CONJUGATES is the size that hs_faest_allocate_conjugates() allocates
 * per byte. */
#define POLYS(is_signer, count, coeff_count) ((count) * ((is_signer) ? (coeff_count) : 1))
#define CONJUGATES(is_signer) (POLYS(is_signer, 8, 2) + 1)

/* Peak stack usage per encryption constraint, reached while evaluate_sbox() computes p_2: 87
 * elements for the signer and 25 elements for the verifier. */
#define ENC_PEAK(is_signer)                                                                        \
  (POLYS(is_signer, 2, FAEST_D_ZK) + /* z and the S-box output */                                  \
   CONJUGATES(is_signer) +           /* conjugates of the S-box input */                           \
   POLYS(is_signer, 4, 2) +          /* the sums f_1 */                                            \
   POLYS(is_signer, 4, 3) +          /* the products p_1 */                                        \
   POLYS(is_signer, 2, 4) +          /* the sums f_2 */                                            \
   POLYS(is_signer, 2, 5) +          /* the products p_2 */                                        \
   POLYS(is_signer, 2, 3 * 3))       /* temporaries of the multiplication p_1 p_1 */

/* Peak stack usage per S-box of the key expansion, reached in the second multiplication of
 * add_key_exp_constraints(): 46 elements for the signer and 23 elements for the verifier. */
#define KEY_EXP_PEAK(is_signer)                                                                    \
  (2 * CONJUGATES(is_signer) + /* conjugates of k_hat and w_hat */                                 \
   POLYS(is_signer, 2, 2) +    /* the constraints z */                                             \
   POLYS(is_signer, 2, 2) +    /* the two halves of z before they are interleaved */               \
   POLYS(is_signer, 1, 2 * 2)) /* temporaries of the multiplication */

/* Returns the number of encryption constraints per batch: all beta S_enc / 2 constraints, or with
 * HEADSIGN_LOW_MEMORY the Nst_bytes constraints of one pair of rounds. */
static size_t get_enc_batch_size(const faest_params *p) {
  return p->Nst_bytes * (p->low_memory ? 1 : p->beta * p->R / 2);
}

void hs_faest_allocate_circuit(faest_circuit *circuit, hs_arena *arena) {
  /* An upper bound on the allocations of fixed size, which total at most 43 elements: 10 for
   * VOLEHash, 7 for a_tilde, 14 + 4 for ZKHash, and 8 for zeta or for the bit constraints. */
  constexpr size_t FIXED_ELEMENTS = 64;
  const faest_params *p = circuit->qs.p;
  const size_t round_key_bytes = (p->R + 1) * p->Nst_bytes;
  const size_t enc_elements =
      (circuit->qs.is_signer ? ENC_PEAK(true) : ENC_PEAK(false)) * get_enc_batch_size(p);
  const size_t key_exp_elements =
      (circuit->qs.is_signer ? KEY_EXP_PEAK(true) : KEY_EXP_PEAK(false)) * p->S_ke;
  /* The bit constraints use ell elements. The three constraint types reuse the same stack space, so
   * the stack size is the maximum of their peak usages. */
  hs_faest_allocate_quicksilver(
      &circuit->qs, arena, hs_max(hs_max(enc_elements, key_exp_elements), p->ell) + FIXED_ELEMENTS);
  circuit->subfield = hs_arena_alloc(arena, sizeof *circuit->subfield);
  circuit->round_key_tags =
      p->is_em ? nullptr : hs_arena_alloc(arena, 8 * round_key_bytes * p->lambda_bytes);
  circuit->round_key_values = hs_arena_alloc(arena, round_key_bytes);
}

static faest_vole_bytes get_witness(const faest_circuit *circuit) {
  return (faest_vole_bytes){circuit->correlations.coeffs, circuit->w};
}

static faest_vole_bytes get_round_keys(const faest_circuit *circuit) {
  return (faest_vole_bytes){circuit->round_key_tags, circuit->round_key_values};
}

/* Sets input `index` of `out` to ZK.InverseAffine(x) (Fig. 7.6), whose bit j is
 * x[j - 1] + x[j - 3] + x[j - 6] plus bit j of 0x05, with indices modulo 8. */
NOINLINE static void apply_inverse_affine(const faest_conjugates *out, size_t index,
                                          const faest_vole_byte *x, size_t lambda_bytes) {
  static const uint8_t images[8] = {0x4A, 0x94, 0x29, 0x52, 0xA4, 0x49, 0x92, 0x25};
  faest_vole_byte y;
  hs_faest_map_byte(&y, x, images, lambda_bytes);
  y.value ^= 0x05;
  hs_faest_set_conjugates_input(out, index, &y, lambda_bytes);
}

/* Adds w[i] (1 - w[i]) for each i < ell (Fig. 7.19, line 9), and w[0] w[1] (Fig. 7.18, line 5).
 * If w[i] has the tag v, then w[i] (1 - w[i]) is v^2 + X v: the signer's bit affects only the
 * discarded coefficient of X^2. The hash is linear, so v^2 and v are hashed separately. */
static void add_bit_constraints(faest_circuit *circuit, faest_vole_polys hashes) {
  faest_quicksilver *qs = &circuit->qs;
  const faest_params *p = qs->p;
  const faest_vole_polys tags = {circuit->correlations.coeffs, p->ell, 1, 0};
  const faest_vole_polys tag_hashes = hs_faest_allocate_polys(qs, 2, 1);
  const faest_vole_polys squares = hs_faest_allocate_polys(qs, p->ell, 1);
  const faest_vole_polys keyspace_constraint = hs_faest_allocate_polys(qs, 1, 2);
  hs_faest_add_polys(qs, squares, tags, 0);
  hs_gf2n_square(&p->field, squares.coeffs, p->ell);
  hs_faest_update_poly_hash(qs, faest_slice_coeffs(hashes, 0), squares);
  hs_faest_update_poly_hash(qs, tag_hashes, tags);
  hs_faest_add_polys(qs, hashes, tag_hashes, 1);

  hs_faest_multiply_polys(qs, keyspace_constraint,
                          faest_slice_polys(qs, circuit->correlations, 0, 1),
                          faest_slice_polys(qs, circuit->correlations, 1, 1));
  hs_faest_update_poly_hash(qs, hashes, keyspace_constraint);
}

/* FAEST.KeyExpFwd and FAEST.KeyExpBkwd (Figs. 7.14 and 7.15) in one pass. Writes the committed
 * round keys, and the input and output of each S-box's inversion to `k_hat` and `w_hat`. */
NOINLINE static void expand_committed_key(const faest_circuit *circuit,
                                          const faest_conjugates *k_hat,
                                          const faest_conjugates *w_hat) {
  const faest_params *p = circuit->qs.p;
  const size_t lambda_bytes = p->lambda_bytes;
  size_t witness_offset = 0;
  for (size_t i = 0; i < (p->R + 1) * p->Nst_bytes; i++) {
    const bool uses_sbox = i >= lambda_bytes && faest_uses_sub_word(p, i / 4);
    faest_vole_byte byte;
    hs_faest_clear_byte(&byte, lambda_bytes);
    if (i < lambda_bytes || uses_sbox) {
      hs_faest_add_byte(&byte, get_witness(circuit), witness_offset++, lambda_bytes);
    } else {
      hs_faest_add_byte(&byte, get_round_keys(circuit), i - 4, lambda_bytes);
      hs_faest_add_byte(&byte, get_round_keys(circuit), i - lambda_bytes, lambda_bytes);
    }
    hs_copy_bytes(circuit->round_key_tags + 8 * i * lambda_bytes, byte.tags, 8 * lambda_bytes);
    circuit->round_key_values[i] = byte.value;
    if (uses_sbox) {
      const uint8_t rcon = hs_faest_get_rcon(p, i / 4);
      hs_faest_add_byte(&byte, get_round_keys(circuit), i - lambda_bytes, lambda_bytes);
      byte.value ^= i % 4 == 0 ? rcon : 0;
      apply_inverse_affine(w_hat, witness_offset - 1 - lambda_bytes, &byte, lambda_bytes);
      /* The S-box input is in the previous word, to which RotWord applies if rcon is nonzero. */
      hs_faest_clear_byte(&byte, lambda_bytes);
      hs_faest_add_byte(&byte, get_round_keys(circuit), i - i % 4 - 4 + (i + (rcon != 0)) % 4,
                        lambda_bytes);
      hs_faest_set_conjugates_input(k_hat, witness_offset - 1 - lambda_bytes, &byte, lambda_bytes);
    }
  }
}

/* FAEST.KeyExpCstrnts (Fig. 7.16): k_hat^2 w_hat - k_hat, and then w_hat^2 k_hat - w_hat, for each
 * S-box. Both constraints are required, so that k_hat = 0 forces w_hat = 0 (Proposition 7.4). */
static void add_key_exp_constraints(faest_circuit *circuit, faest_vole_polys hashes) {
  faest_quicksilver *qs = &circuit->qs;
  const size_t S_ke = qs->p->S_ke;
  /* `operands` is {k_hat, w_hat}. The two constraints differ only in operand order. */
  const faest_conjugates operands[2] = {hs_faest_allocate_conjugates(qs, S_ke),
                                        hs_faest_allocate_conjugates(qs, S_ke)};
  const faest_vole_polys z = hs_faest_allocate_polys(qs, 2 * S_ke, 2);
  expand_committed_key(circuit, &operands[0], &operands[1]);
  for (size_t j = 0; j < 2; j++) {
    hs_faest_compute_conjugates(qs, circuit->subfield, &operands[j], FAEST_SQUARE_SLOT + 1, true);
  }
  for (size_t j = 0; j < 2; j++) {
    const faest_vole_polys z_half = hs_faest_allocate_polys(qs, S_ke, 2);
    hs_faest_multiply_polys(qs, z_half, faest_get_slots(qs, &operands[j], FAEST_SQUARE_SLOT, 1),
                            faest_get_slots(qs, &operands[1 - j], 0, 1));
    hs_faest_add_polys(qs, z_half, faest_get_slots(qs, &operands[j], 0, 1), 1);
    for (size_t i = 0; i < S_ke; i++) {
      hs_faest_add_polys(qs, faest_slice_polys(qs, z, 2 * i + j, 1),
                         faest_slice_polys(qs, z_half, i, 1), 0);
    }
  }
  hs_faest_update_poly_hash(qs, hashes, z);
}

/* Rounds round + 1 and round + 2 of block `block`. `round` is even: it is 2r in Fig. 7.17. */
typedef struct round_pair {
  size_t block, round;
} round_pair;

static round_pair get_round_pair(const faest_params *p, size_t constraint_index) {
  const size_t preceding_rounds = constraint_index / p->Nst_bytes * 2;
  return (round_pair){preceding_rounds / p->R, preceding_rounds % p->R};
}

/* out += s_tilde[i], where s_tilde is the state after ShiftRows in the second round of `pair`.
 * s_tilde is part of the witness, except in round R, where s_tilde is the output block plus round
 * key R. */
static void add_s_tilde_byte(faest_vole_byte *out, const faest_circuit *circuit, round_pair pair,
                             size_t i) {
  const faest_params *p = circuit->qs.p;
  if (pair.round != p->R - 2) {
    const size_t state_index = (pair.block * (p->R - 2) + pair.round) / 2;
    hs_faest_add_byte(out, get_witness(circuit),
                      p->lambda_bytes + p->S_ke + state_index * p->Nst_bytes + i, p->lambda_bytes);
    return;
  }
  out->value ^= circuit->pk[(1 + pair.block) * p->Nst_bytes + i];
  hs_faest_add_byte(out, get_round_keys(circuit), p->R * p->Nst_bytes + i, p->lambda_bytes);
  if (p->is_em) { /* The output block is y + k. */
    hs_faest_add_byte(out, get_witness(circuit), i, p->lambda_bytes);
  }
}

/* out = byte i of the S-box inputs of the first round of `pair`. That state is ZK.AddRoundKey of
 * the input block, or of ZK.BitwiseMixColumns (Fig. 7.9) of the previous pair's s_tilde. */
NOINLINE static void compute_sbox_input(faest_vole_byte *out, const faest_circuit *circuit,
                                        round_pair pair, size_t i) {
  static const uint8_t xtime_images[8] = {2, 4, 8, 16, 32, 64, 128, 0x1B};
  const faest_params *p = circuit->qs.p;
  hs_faest_clear_byte(out, p->lambda_bytes);
  if (pair.round != 0) {
    const round_pair previous = {pair.block, pair.round - 2};
    faest_vole_byte adjacent_sum;
    hs_faest_clear_byte(&adjacent_sum, p->lambda_bytes);
    add_s_tilde_byte(&adjacent_sum, circuit, previous, i);
    add_s_tilde_byte(&adjacent_sum, circuit, previous, i - i % 4 + (i + 1) % 4);
    hs_faest_map_byte(out, &adjacent_sum, xtime_images, p->lambda_bytes);
    for (size_t k = 1; k < 4; k++) {
      add_s_tilde_byte(out, circuit, previous, i - i % 4 + (i + k) % 4);
    }
  } else if (p->is_em) {
    hs_faest_add_byte(out, get_witness(circuit), i, p->lambda_bytes);
  } else {
    out->value = (uint8_t)(circuit->pk[i] ^ (i == 0 ? pair.block : 0));
  }
  hs_faest_add_byte(out, get_round_keys(circuit), pair.round * p->Nst_bytes + i, p->lambda_bytes);
}

static faest_vole_polys slice_half_polys(const faest_quicksilver *qs, faest_vole_polys polys,
                                         size_t half_index) {
  return faest_slice_polys(qs, polys, half_index * polys.count / 2, polys.count / 2);
}

/* out += ZK.SBoxEval(input) (Fig. 7.7), without the constant zeta_8. For a group of conjugates,
 * `products` (p_1, then p_2) is their product, and `sums` (f_1, then f_2) is the sum of each
 * conjugate's zeta times the product of the other conjugates. Each iteration merges pairs of
 * groups. */
static void evaluate_sbox(faest_circuit *circuit, faest_vole_polys out,
                          const faest_conjugates *input) {
  static const uint8_t chi_by_slot[8] = {0x05, 0xF4, 0xF9, 0xB5, 0x09, 0x01, 0x25, 0x8F};
  faest_quicksilver *qs = &circuit->qs;
  const size_t lambda_bytes = qs->p->lambda_bytes;
  uint8_t *zeta = hs_faest_allocate_polys(qs, 8, 1).coeffs;
  faest_vole_polys products = input->polys;
  faest_vole_polys sums = hs_faest_allocate_polys(qs, 4 * input->byte_count, 2);
  for (size_t slot = 0; slot < 8; slot++) {
    hs_faest_byte_combine(zeta + slot * lambda_bytes, circuit->subfield, chi_by_slot[slot],
                          lambda_bytes);
    hs_faest_scale_polys(
        qs, faest_slice_polys(qs, sums, slot % 4 * input->byte_count, input->byte_count),
        faest_get_slots(qs, input, slot ^ 4, 1), zeta + slot * lambda_bytes);
  }
  for (size_t degree = 2; degree <= 4; degree *= 2) {
    const faest_vole_polys next_products =
        hs_faest_allocate_polys(qs, products.count / 2, degree + 1);
    hs_faest_multiply_polys(qs, next_products, slice_half_polys(qs, products, 0),
                            slice_half_polys(qs, products, 1));
    products = next_products;
    const faest_vole_polys next_sums =
        degree == 4 ? out : hs_faest_allocate_polys(qs, products.count / 2, 2 * degree);
    hs_faest_multiply_polys(qs, next_sums, slice_half_polys(qs, sums, 0),
                            slice_half_polys(qs, products, 1));
    hs_faest_multiply_polys(qs, next_sums, slice_half_polys(qs, sums, 1),
                            slice_half_polys(qs, products, 0));
    sums = next_sums;
  }
}

/* out += x^254 = x^2 x^4 ... x^128, which is the inverse in GF(2^8) and maps 0 to 0. */
static void evaluate_inversion(faest_quicksilver *qs, faest_vole_polys out,
                               const faest_conjugates *x) {
  const size_t count = x->byte_count;
  const faest_vole_polys degree_2 = hs_faest_allocate_polys(qs, 3 * count, 3);
  const faest_vole_polys degree_3 = hs_faest_allocate_polys(qs, count, 4);
  const faest_vole_polys degree_4 = hs_faest_allocate_polys(qs, count, 5);
  hs_faest_multiply_polys(qs, degree_2, faest_get_slots(qs, x, 2, 3), faest_get_slots(qs, x, 5, 3));
  hs_faest_multiply_polys(qs, degree_3, faest_slice_polys(qs, degree_2, 0, count),
                          faest_get_slots(qs, x, 1, 1));
  hs_faest_multiply_polys(qs, degree_4, faest_slice_polys(qs, degree_2, count, count),
                          faest_slice_polys(qs, degree_2, 2 * count, count));
  hs_faest_multiply_polys(qs, out, degree_3, degree_4);
}

/* out += ZK.MixColumns(state) (Fig. 7.8). Within a column, output i is
 * nu_2 (state[i] + state[i + 1]) plus the three bytes other than state[i], and nu_2 = alpha_8. */
static void mix_columns(faest_circuit *circuit, faest_vole_polys out, faest_vole_polys state) {
  faest_quicksilver *qs = &circuit->qs;
  const size_t lambda_bytes = qs->p->lambda_bytes;
  const faest_vole_polys adjacent_sums = hs_faest_allocate_polys(qs, state.count, FAEST_D_ZK);
  for (size_t i = 0; i < state.coeff_count * state.count; i++) {
    const uint8_t *column = state.coeffs + (i - i % 4) * lambda_bytes;
    hs_xor_element(adjacent_sums.coeffs + i * lambda_bytes, column + i % 4 * lambda_bytes,
                   lambda_bytes);
    hs_xor_element(adjacent_sums.coeffs + i * lambda_bytes, column + (i + 1) % 4 * lambda_bytes,
                   lambda_bytes);
    for (size_t k = 1; k < 4; k++) {
      hs_xor_element(out.coeffs + i * lambda_bytes, column + (i + k) % 4 * lambda_bytes,
                     lambda_bytes);
    }
  }
  hs_faest_scale_polys(qs, out, adjacent_sums, circuit->subfield->basis + lambda_bytes);
  faest_flush_products(qs);
}

/* EncCstrnts, lines 4 to 6, for the constraints from `first_index`: z += MixColumns(ShiftRows(
 * SBoxEval(state))). ZK.ShiftRows commutes with the S-box, so ZK.ShiftRows is applied to the S-box
 * input. */
static void add_forward_round(faest_circuit *circuit, faest_vole_polys z, size_t first_index) {
  faest_quicksilver *qs = &circuit->qs;
  const faest_params *p = qs->p;
  const faest_vole_polys sbox_outputs = hs_faest_allocate_polys(qs, z.count, FAEST_D_ZK);
  uint8_t *const saved_top = qs->stack_top;
  const faest_conjugates sbox_inputs = hs_faest_allocate_conjugates(qs, z.count);
  for (size_t j = 0; j < z.count; j++) {
    faest_vole_byte byte;
    compute_sbox_input(&byte, circuit, get_round_pair(p, first_index + j),
                       faest_get_shift_rows_source(p, j % p->Nst_bytes));
    hs_faest_set_conjugates_input(&sbox_inputs, j, &byte, p->lambda_bytes);
  }
  hs_faest_compute_conjugates(qs, circuit->subfield, &sbox_inputs, 8, true);
  evaluate_sbox(circuit, sbox_outputs, &sbox_inputs);
  qs->stack_top = saved_top;
  mix_columns(circuit, z, sbox_outputs);
}

/* EncCstrnts, line 7: ZK.AddRoundKeyBytes (Fig. 7.12), with the key lifted to degree d_zk. Also
 * adds the S-box constant 0x63, since MixColumns maps a column of equal bytes to itself. */
static void add_round_key_bytes(faest_circuit *circuit, faest_vole_polys z, size_t first_index) {
  faest_quicksilver *qs = &circuit->qs;
  const faest_params *p = qs->p;
  const faest_conjugates key_bytes = hs_faest_allocate_conjugates(qs, z.count);
  for (size_t j = 0; j < z.count; j++) {
    faest_vole_byte byte;
    hs_faest_clear_byte(&byte, p->lambda_bytes);
    hs_faest_add_byte(&byte, get_round_keys(circuit),
                      (get_round_pair(p, first_index + j).round + 1) * p->Nst_bytes +
                          j % p->Nst_bytes,
                      p->lambda_bytes);
    byte.value ^= 0x63;
    hs_faest_set_conjugates_input(&key_bytes, j, &byte, p->lambda_bytes);
  }
  hs_faest_compute_conjugates(qs, circuit->subfield, &key_bytes, 1, !p->is_em);
  hs_faest_add_polys(qs, z, faest_get_slots(qs, &key_bytes, 0, 1), FAEST_D_ZK - 1);
}

/* EncCstrnts, lines 10 to 19: z += ZK.InverseSBoxEval(ZK.InverseShiftRows(s_tilde)). */
static void add_backward_round(faest_circuit *circuit, faest_vole_polys z, size_t first_index) {
  faest_quicksilver *qs = &circuit->qs;
  const faest_params *p = qs->p;
  const faest_conjugates inverses = hs_faest_allocate_conjugates(qs, z.count);
  for (size_t j = 0; j < z.count; j++) {
    const size_t i = j % p->Nst_bytes;
    faest_vole_byte byte;
    hs_faest_clear_byte(&byte, p->lambda_bytes);
    add_s_tilde_byte(&byte, circuit, get_round_pair(p, first_index + j), i);
    apply_inverse_affine(&inverses, j - i + faest_get_shift_rows_source(p, i), &byte,
                         p->lambda_bytes);
  }
  hs_faest_compute_conjugates(qs, circuit->subfield, &inverses, 8, true);
  evaluate_inversion(qs, z, &inverses);
}

/* ZK.EncCstrnts (Fig. 7.17) for all beta blocks. Each pair of rounds depends only on committed
 * values, not on the previous pair's result, so several pairs are evaluated in one batch. */
static void add_enc_constraints(faest_circuit *circuit, faest_vole_polys hashes) {
  faest_quicksilver *qs = &circuit->qs;
  const faest_params *p = qs->p;
  uint8_t *const initial_top = qs->stack_top;
  for (size_t first_index = 0; first_index < p->beta * p->R / 2 * p->Nst_bytes;
       first_index += get_enc_batch_size(p)) {
    const faest_vole_polys z = hs_faest_allocate_polys(qs, get_enc_batch_size(p), FAEST_D_ZK);
    uint8_t *const saved_top = qs->stack_top;
    add_forward_round(circuit, z, first_index);
    qs->stack_top = saved_top;
    add_round_key_bytes(circuit, z, first_index);
    qs->stack_top = saved_top;
    add_backward_round(circuit, z, first_index);
    qs->stack_top = saved_top;
    hs_faest_update_poly_hash(qs, hashes, z);
    qs->stack_top = initial_top;
  }
}

/* The bit constraints, followed by ZK.OWFConstraints (Fig. 7.18). The constraints of degree 2 come
 * first, and DegLift is linear, so DegLift is applied once to the hashes of those constraints. */
static void add_owf_constraints(faest_circuit *circuit, faest_vole_polys hashes) {
  faest_quicksilver *qs = &circuit->qs;
  const faest_vole_polys degree_2_hashes = hs_faest_allocate_polys(qs, 2, 2);
  uint8_t *const saved_top = qs->stack_top;
  add_bit_constraints(circuit, degree_2_hashes);
  qs->stack_top = saved_top;
  if (qs->p->is_em) {
    hs_faest_expand_cipher_key(circuit->round_key_values, qs->p, circuit->pk);
  } else {
    add_key_exp_constraints(circuit, degree_2_hashes);
  }
  qs->stack_top = saved_top;
  hs_faest_add_polys(qs, hashes, degree_2_hashes, FAEST_D_ZK - 2);
  add_enc_constraints(circuit, hashes);
}

/* r_0 h_0 + r_1 h_1, plus X^m times the commitment to mask m for each m < d_zk - 1. */
faest_vole_polys hs_faest_compute_zk_hash(faest_circuit *circuit, const uint8_t *chall_2) {
  faest_quicksilver *qs = &circuit->qs;
  const faest_params *p = qs->p;
  const faest_vole_polys a_tilde = hs_faest_allocate_polys(qs, 1, FAEST_D_ZK);
  const faest_vole_polys hashes = hs_faest_allocate_polys(qs, 2, FAEST_D_ZK);
  hs_faest_init_subfield(circuit->subfield, qs);
  hs_faest_set_hash_points(qs, chall_2 + 2 * p->lambda_bytes, 2);
  add_owf_constraints(circuit, hashes);
  for (size_t k = 0; k < a_tilde.coeff_count; k++) {
    hs_gf2n_compute_dot_product(&p->field, faest_get_coeffs(a_tilde, k), chall_2,
                                faest_get_coeffs(hashes, k), 2);
  }
  for (size_t m = 0; m < FAEST_D_ZK - 1; m++) {
    hs_faest_add_polys(qs, a_tilde, faest_slice_polys(qs, circuit->correlations, p->ell + m, 1), m);
  }
  return a_tilde;
}
