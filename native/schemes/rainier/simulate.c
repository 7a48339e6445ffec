/* Each party's local computation on its tape. Only party 0 adds the offsets and the public
 * constants, so that the sum of the shares includes each offset and constant exactly once. */
#include "schemes/rainier/proof.h"

/* Returns the offset of the next hs_block in an element, or `element_bytes` after the last block.
 * An element is one block, or two overlapping blocks if n = 192. The callers loop over the parties
 * inside the loop over blocks, so that each party costs only a few loads and stores. */
HS_INLINE size_t get_next_block_offset(size_t offset, size_t element_bytes) {
  return offset + sizeof(hs_block) == element_bytes ? element_bytes
                                                    : element_bytes - sizeof(hs_block);
}

HS_INLINE hs_block *cast_to_block(uint8_t *bytes) { return (hs_block *)bytes; }

/* Step 4: adds the offsets in `response` to party 0's `tape`. */
void hs_rainier_add_offsets(const rainier_params *params, uint8_t *tape, uint8_t *response) {
  const rainier_tape shares = rainier_get_tape(tape, params);
  const rainier_response delta = rainier_get_response(response, params);
  hs_xor_bytes(shares.k, delta.k, params->element_bytes);
  hs_xor_bytes(shares.t, delta.t, params->t_bytes);
  hs_xor_bytes(shares.P, delta.P, params->P_bytes);
}

/* [c] = [t_(r-1)] + [k] */
void hs_rainier_compute_output_shares(const rainier_proof *proof, const mpc_chunk *chunk,
                                      uint8_t *broadcasts) {
  const rainier_params *params = &proof->params;
  const rainier_tape tape = rainier_get_tape(chunk->tapes, params);
  const size_t element_bytes = params->element_bytes;
  const size_t stride = chunk->stride;
  const size_t end = chunk->count * stride;
  uint8_t *t = tape.t + params->t_bytes - element_bytes;
  for (size_t offset = 0; offset < element_bytes;
       offset = get_next_block_offset(offset, element_bytes)) {
    uint8_t *c = rainier_get_output(broadcasts, 0, params).c + offset;
    for (size_t i = offset; i < end; i += stride, c += 3 * element_bytes) {
      *cast_to_block(c) = *cast_to_block(t + i) ^ *cast_to_block(tape.k + i);
    }
  }
}

/* The Lagrange weights w_j at R sum to 1, so
 *
 *     S(R) = s_0 + the sum over 0 < j <= r of w_j (s_j - s_0)
 *
 * and likewise T(R). This saves one multiplication, and k cancels in every difference except
 * s_r - s_0. */
typedef struct evaluation {
  uint8_t *S, *T;                         /* initially s_0 and t_0 */
  uint8_t *s_differences, *t_differences; /* r elements each */
} evaluation;

/* Returns the buffers of the first party in a chunk. */
HS_INLINE evaluation get_first_evaluation(const rainier_proof *proof) {
  const rainier_params *params = &proof->params;
  uint8_t *S = proof->polynomials.values;
  uint8_t *s_differences = proof->polynomials.differences;
  return (evaluation){S, S + params->element_bytes, s_differences, s_differences + params->t_bytes};
}

/* Initializes the evaluations of `chunk` with the terms that involve no linear layer and no public
 * constant. */
[[gnu::noinline]] static void init_evaluations(const rainier_proof *proof, const mpc_chunk *chunk) {
  const rainier_params params = proof->params;
  const evaluation first = get_first_evaluation(proof);
  const size_t stride = chunk->stride;
  const size_t element_bytes = params.element_bytes;
  const size_t last_offset = params.t_bytes - element_bytes;
  for (size_t offset = 0; offset < element_bytes;
       offset = get_next_block_offset(offset, element_bytes)) {
    uint8_t *shares = chunk->tapes + offset;
    uint8_t *S = first.S + offset;
    uint8_t *s_differences = first.s_differences + offset;
    for (size_t remaining = chunk->count; remaining > 0; remaining--) {
      const rainier_tape tape = rainier_get_tape(shares, &params);
      uint8_t *t_differences = s_differences + params.t_bytes;
      const hs_block s_0 = *cast_to_block(S) = *cast_to_block(tape.k);
      const hs_block t_0 = *cast_to_block(S + element_bytes) = *cast_to_block(tape.t);
      for (size_t j = 0; j != last_offset; j += element_bytes) {
        *cast_to_block(s_differences + j) = (hs_block){0};
        *cast_to_block(t_differences + j) = *cast_to_block(tape.t + element_bytes + j) ^ t_0;
      }
      *cast_to_block(s_differences + last_offset) = *cast_to_block(tape.s_r) ^ s_0;
      *cast_to_block(t_differences + last_offset) = *cast_to_block(tape.t_r) ^ t_0;
      shares += stride;
      S += 2 * element_bytes;
      s_differences += 2 * params.t_bytes;
    }
  }
}

/* Adds to `party_0` the public terms of s_0 = k + p + C_0 and s_j = k + M_(j-1)(t_(j-1)) + C_j. */
static void add_public_values(const rainier_proof *proof, evaluation party_0) {
  const rainier_params *params = &proof->params;
  const uint8_t *C = rain_get_round_constants(proof->constants.bytes);
  mpc_element public_s_0;
  hs_copy_bytes(public_s_0, proof->statement.plaintext, params->element_bytes);
  hs_xor_bytes(public_s_0, C, params->element_bytes);
  hs_xor_bytes(party_0.S, public_s_0, params->element_bytes);
  hs_xor_bytes(party_0.s_differences, C + params->element_bytes,
               (params->r - 1) * params->element_bytes);
  for (size_t j = 0; j < params->r; j++) {
    hs_xor_bytes(party_0.s_differences + j * params->element_bytes, public_s_0,
                 params->element_bytes);
  }
}

/* Computes [S(R)] and [T(R)] for each party of `chunk`. */
static void evaluate_factors(const rainier_proof *proof, const mpc_chunk *chunk) {
  const rainier_params *params = &proof->params;
  const size_t element_bytes = params->element_bytes;
  const evaluation first = get_first_evaluation(proof);
  init_evaluations(proof, chunk);
  for (size_t j = 0; j + 1 < params->r; j++) { /* [s_(j+1) - s_0] += M_j([t_j]) */
    hs_rain_add_linear_layer(
        &proof->constants, params, j,
        (hs_strided_input){rainier_get_tape(chunk->tapes, params).t + j * element_bytes,
                           chunk->stride, element_bytes},
        (hs_strided_output){first.s_differences + j * element_bytes, 2 * params->t_bytes,
                            element_bytes},
        chunk->count);
  }
  if (chunk->first_party == 0) {
    add_public_values(proof, first);
  }
  hs_gf2n_add_dot_products(
      &params->field, proof->basis.factor_weights + element_bytes,
      (hs_strided_input){first.s_differences, params->t_bytes, params->t_bytes},
      (hs_strided_output){first.S, element_bytes, element_bytes}, 2 * chunk->count);
}

/* Sets alpha || beta || gamma = S || T || 0 for `count` parties. */
[[gnu::noinline]] static void init_check_shares(uint8_t *broadcasts, uint8_t *values,
                                                size_t element_bytes, size_t count) {
  for (size_t offset = 0; offset < element_bytes;
       offset = get_next_block_offset(offset, element_bytes)) {
    uint8_t *alpha = broadcasts + offset;
    uint8_t *S = values + offset;
    for (size_t remaining = count; remaining > 0;
         remaining--, alpha += 3 * element_bytes, S += 2 * element_bytes) {
      *cast_to_block(alpha) = *cast_to_block(S);
      *cast_to_block(alpha + element_bytes) = *cast_to_block(S + element_bytes);
      *cast_to_block(alpha + 2 * element_bytes) = (hs_block){0};
    }
  }
}

/* Step 6: [alpha] = [S(R)], [beta] = [T(R)] and [gamma] = [P(R)] */
void hs_rainier_compute_check_shares(const rainier_proof *proof, const mpc_chunk *chunk,
                                     uint8_t *broadcasts) {
  const rainier_params *params = &proof->params;
  const uint8_t *W = proof->basis.product_weights;
  const rainier_check first = rainier_get_check(broadcasts, 0, params);
  evaluate_factors(proof, chunk);
  init_check_shares(broadcasts, proof->polynomials.values, params->element_bytes, chunk->count);
  hs_gf2n_add_dot_products(
      &params->field, W + params->r * params->element_bytes,
      (hs_strided_input){rainier_get_tape(chunk->tapes, params).P, chunk->stride, params->P_bytes},
      (hs_strided_output){first.gamma, rainier_get_broadcast_bytes(params), params->element_bytes},
      chunk->count);
  if (chunk->first_party == 0) {
    hs_xor_bytes(first.gamma, W, params->element_bytes); /* P is 1 at z_0 .. z_(r-1). */
  }
}
