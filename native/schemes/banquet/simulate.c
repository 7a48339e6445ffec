/* Each party's local computation on its tape. Only party 0 adds the offsets and the public
 * constants, so that the sum of the shares includes each offset and constant exactly once. */
#include "schemes/banquet/proof.h"

/* Writes two elements to `terms` for each polynomial: a zeroed accumulator for
 * hs_banquet_interpolate_polynomials(), and the polynomial's entry in `masks`. */
static void init_terms(uint8_t *terms, const uint8_t *masks, const banquet_params *params) {
  const size_t lambda = params->lambda;
  for (const uint8_t *end = masks + params->mask_bytes; masks != end;
       masks += lambda, terms += 2 * lambda) {
    /* Two overlapping 32-bit words cover an element of 4 or 6 bytes. */
    hs_store64(terms, 0);
    hs_store32(terms + lambda, hs_load32(masks));
    hs_store32(terms + 2 * lambda - 4, hs_load32(masks + lambda - 4));
  }
}

/* Step 2: each party of `chunk` evaluates the one-way function on its shares, to compute [y] and
 * the S-box inputs [s]. */
static void evaluate_shares(const banquet_proof *proof, const banquet_pass *pass,
                            const mpc_chunk *chunk) {
  const banquet_params *params = &proof->params;
  const banquet_simulation *simulation = &proof->simulation;
  for (size_t i = 0; i < chunk->count; i++) {
    const size_t party = chunk->first_party + i;
    const banquet_tape tape = banquet_get_tape(mpc_get_tape(chunk, i), params);
    uint8_t discarded[BANQUET_MAX_XY_BYTES];
    uint8_t *y =
        pass->for_h1 ? banquet_get_output(proof->broadcasts.outputs, party, params).y : discarded;
    hs_banquet_evaluate_cipher(&proof->cipher,
                               party == 0 ? BANQUET_FIRST_PARTY : BANQUET_OTHER_PARTY, pass->for_h3,
                               y, simulation->s, tape.witness);
    if (pass->for_h3) {
      hs_banquet_gather_sbox_values(
          params, simulation->sbox_values + i * 2 * params->all_sbox_bytes, simulation->s, tape.t);
      init_terms(simulation->terms + i * 2 * params->mask_bytes, tape.masks, params);
    }
  }
}

/* Returns the shares in `column` that belong to the parties of `chunk`. */
static hs_strided_output get_chunk_shares(banquet_column column, const mpc_chunk *chunk,
                                          size_t lambda) {
  return (hs_strided_output){column.shares + chunk->first_party * column.stride, column.stride,
                             lambda};
}

/* With S'_j and T'_j the values at R for r_j = 1 and zero masks, and W the masks' Lagrange weight:
 *
 *     [a_j] = r_j [S'_j] + W [s_bar_j]          [b_j] = [T'_j] + W [t_bar_j] */
static void compute_a_and_b_shares(const banquet_proof *proof, const mpc_chunk *chunk) {
  const banquet_params *params = &proof->params;
  const size_t lambda = params->lambda;
  uint8_t *terms = proof->simulation.terms;
  hs_banquet_interpolate_polynomials(&proof->polynomials, proof->simulation.sbox_values,
                                     (hs_strided_output){terms, 2 * lambda, lambda},
                                     chunk->count * 2 * params->m1);
  uint8_t weights[2 * BANQUET_MAX_LAMBDA];
  hs_copy_bytes(weights + lambda, banquet_get_mask_weight(&proof->polynomials), lambda);
  for (size_t polynomial_index = 0; polynomial_index < 2 * params->m1; polynomial_index++) {
    const size_t j = polynomial_index / 2;
    const bool is_b = polynomial_index % 2;
    if (is_b) {
      hs_mpc_set_element(&params->F, weights, 1);
    } else {
      hs_copy_bytes(weights, banquet_get_multiplier(proof, chunk->e, j), lambda);
    }
    hs_gf2n_add_dot_products(
        &params->F, weights,
        (hs_strided_input){terms + polynomial_index * 2 * lambda, 2 * params->mask_bytes,
                           2 * lambda},
        get_chunk_shares(banquet_get_pair_column(proof->broadcasts.tables, j, is_b, params), chunk,
                         lambda),
        chunk->count);
  }
}

/* [c] = [P(R)] */
static void compute_c_shares(const banquet_proof *proof, const mpc_chunk *chunk) {
  const banquet_params *params = &proof->params;
  const banquet_basis *product_basis = &proof->polynomials.product_basis;
  const hs_strided_output c = get_chunk_shares(
      banquet_get_c_column(proof->broadcasts.tables, params), chunk, params->lambda);
  if (chunk->first_party == 0) {
    /* At u_0 .. u_(m2-1), P is the sum of the r_j, which is public. */
    hs_mpc_add_rows(c.bytes,
                    (hs_strided_input){banquet_get_multiplier(proof, chunk->e, 0), params->lambda,
                                       params->lambda},
                    params->m1);
    mpc_multiply_elements(&params->F, c.bytes, c.bytes, banquet_get_weight(product_basis, 0));
  }
  hs_gf2n_add_dot_products(&params->F, banquet_get_weight(product_basis, params->m2),
                           (hs_strided_input){banquet_get_tape(chunk->tapes, params).P,
                                              chunk->stride, params->product_bytes},
                           c, chunk->count);
}

/* Step 5: samples R, excluding the points u_0 .. u_(m2-1), where S_j(R) and T_j(R) would reveal
 * S-box values. */
static void sample_R(banquet_proof *proof) {
  uint8_t R[BANQUET_MAX_LAMBDA];
  hs_mpc_sample_point(R, &proof->R_stream, &proof->params.F,
                      proof->polynomials.product_basis.points, proof->params.m2);
  hs_banquet_set_evaluation_point(&proof->polynomials, R);
  hs_banquet_evaluate_basis(&proof->polynomials.product_basis, R, proof->params.m2);
}

static void add_offsets(const banquet_params *params, banquet_tape tape, banquet_response delta) {
  hs_xor_bytes(tape.witness, delta.witness, params->witness_bytes);
  hs_xor_bytes(tape.P, delta.P, params->product_bytes);
}

void hs_banquet_simulate_repetition(banquet_proof *proof, const banquet_pass *pass) {
  const banquet_params *params = &proof->params;
  if (pass->for_h3) {
    sample_R(proof);
    hs_zero_bytes(proof->broadcasts.tables, banquet_get_tables_bytes(params->m1, params));
  }
  hs_zero_bytes(proof->tape_sum, params->mpc.tape_bytes);
  for (mpc_chunk chunk = {.e = pass->e}; hs_mpc_advance_chunk(&proof->parties, &chunk);) {
    uint8_t *com =
        pass->for_h1 ? banquet_get_output(proof->broadcasts.outputs, chunk.first_party, params).com
                     : nullptr;
    hs_mpc_expand_tapes_and_commit(&proof->parties, &chunk, com, banquet_get_output_bytes(params));
    if (!pass->signature) {
      hs_mpc_add_rows(proof->tape_sum,
                      (hs_strided_input){chunk.tapes, chunk.stride, params->mpc.tape_bytes},
                      chunk.count);
    } else if (chunk.first_party == 0) {
      add_offsets(params, banquet_get_tape(chunk.tapes, params),
                  banquet_get_response(pass->signature, pass->e, params));
    }
    evaluate_shares(proof, pass, &chunk);
    if (pass->for_h3) {
      compute_a_and_b_shares(proof, &chunk);
      compute_c_shares(proof, &chunk);
    }
  }
}
