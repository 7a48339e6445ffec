#include "schemes/mqom/equations.h"

#include "schemes/mqom/field.h"
#include "schemes/mqom/hashing.h"

/* The header of an expanded key contains mseed_eq and `element_bytes`. `element_bytes`
 * distinguishes the "fast" and "short" parameter sets, whose keys and expanded keys have equal
 * sizes. */
constexpr size_t HEADER_BYTES = 2 * MQOM_MAX_LAMBDA_BYTES + 16;

/* Maximum size, in bytes, of the buffer `t` with HEADSIGN_LOW_MEMORY. */
constexpr size_t LOW_MEMORY_T_BYTES = 40000;

static size_t get_coefficient_count(const mqom_params *p) { return p->n * (p->n + 3) / 2; }

/* Returns the number of coefficients that one Enc batch produces. */
static size_t get_window_capacity(const mqom_equations *equations) {
  return equations->enc->lane_count * equations->p->lambda_bytes / equations->p->element_bytes;
}

size_t hs_mqom_get_expanded_key_bytes(const mqom_params *p) {
  return HEADER_BYTES + get_coefficient_count(p) * p->x_bytes;
}

void hs_mqom_allocate_equations(mqom_equations *equations, const mqom_params *p, mqom_enc *enc,
                                hs_call *call, size_t input_count) {
  hs_arena *arena = &call->arena;
  /* Padding of HS_GF256_STEP_BYTES maps the vectors t of different inputs to different cache
   * sets. */
  const size_t stride = hs_round_up(p->n * p->x_bytes, HS_GF256_STEP_BYTES) + HS_GF256_STEP_BYTES;
  equations->p = p;
  equations->enc = enc;
  equations->input_count = input_count;
  equations->group_size = call->flags & HEADSIGN_LOW_MEMORY
                              ? hs_min(input_count, LOW_MEMORY_T_BYTES / stride)
                              : input_count;
  equations->inputs = hs_arena_alloc(arena, input_count * mqom_get_lifted_bytes(p));
  equations->scalars = hs_arena_alloc(arena, input_count * p->element_bytes);
  uint8_t *t = hs_arena_alloc(arena, equations->group_size * stride + HS_GF256_STEP_BYTES);
  /* `t` is aligned to HS_GF256_STEP_BYTES so that no SIMD access crosses a cache line. */
  equations->t =
      (hs_strided_output){t ? t + -(uintptr_t)t % HS_GF256_STEP_BYTES : nullptr, stride, 0};
  equations->expanded = call->expanded_key ? call->expanded_key + HEADER_BYTES : nullptr;
  if (!equations->expanded) {
    equations->seed_eq = hs_arena_alloc(arena, p->m_hat * p->lambda_bytes);
    equations->window = hs_arena_alloc(arena, get_window_capacity(equations) * p->x_bytes);
  }
}

static void write_header(uint8_t *header, const mqom_params *p, const uint8_t *mseed_eq) {
  hs_zero_bytes(header, HEADER_BYTES);
  hs_copy_bytes(header, mseed_eq, 2 * p->lambda_bytes);
  header[HEADER_BYTES - 1] = (uint8_t)p->element_bytes;
}

/* seed_eq[i] = XOF_0(mseed_eq, u16(i)), for each equation i. */
static void derive_seed_eq(const mqom_equations *equations, const uint8_t *mseed_eq) {
  const mqom_params *p = equations->p;
  for (size_t i = 0; i < p->m_hat; i++) {
    hs_sponge sponge;
    hs_mqom_hash_init(&sponge, p, MQOM_DOMAIN_SEED_EQ, mseed_eq, 2 * p->lambda_bytes);
    hs_sponge_absorb(&sponge, (const uint8_t[]){(uint8_t)i, 0}, 2);
    hs_sponge_squeeze(&sponge, equations->seed_eq + i * p->lambda_bytes, p->lambda_bytes);
  }
}

headsign_status hs_mqom_load_equations(mqom_equations *equations, const hs_call *call,
                                       const uint8_t *mseed_eq) {
  if (!equations->expanded) {
    derive_seed_eq(equations, mseed_eq);
    return HEADSIGN_OK;
  }
  uint8_t expected_header[HEADER_BYTES];
  write_header(expected_header, equations->p, mseed_eq);
  return hs_ct_equal(expected_header, call->expanded_key, HEADER_BYTES) ? HEADSIGN_OK
                                                                        : HEADSIGN_INVALID_ARGUMENT;
}

/* PRG(seed_eq[i]), which is Enc in counter mode, for each equation i. Fills `equations->window`
 * with the coefficients that start at index `first_coefficient`, and returns their count. */
static size_t run_prg(const mqom_equations *equations, size_t first_coefficient) {
  static const uint8_t zero_block[MQOM_MAX_LAMBDA_BYTES];
  mqom_enc *enc = equations->enc;
  const size_t lambda_bytes = equations->p->lambda_bytes;
  const size_t x_bytes = equations->p->x_bytes;
  const size_t element_bytes = equations->p->element_bytes;
  const size_t count = hs_min(get_window_capacity(equations),
                              get_coefficient_count(equations->p) - first_coefficient);
  const size_t block_count = (count * element_bytes + lambda_bytes - 1) / lambda_bytes;
  hs_mqom_load_counter_blocks(enc, zero_block, 0,
                              (uint32_t)(first_coefficient * element_bytes / lambda_bytes),
                              block_count);
  for (size_t i = 0; i < equations->p->m_hat; i++) {
    hs_mqom_schedule_key(enc, enc->key, equations->seed_eq + i * lambda_bytes);
    const mqom_batch keystream = hs_mqom_encrypt_blocks(enc, enc->key);
    uint8_t *out = equations->window + i * element_bytes;
    for (size_t lane = 0; lane < block_count; lane++) {
      /* A word has 4 one-byte or 2 two-byte elements, which are stored `x_bytes` apart. */
      for (size_t offset = 0; offset < lambda_bytes;
           offset += 4, out += (6 - 2 * element_bytes) * x_bytes) {
        const uint8_t *word = mqom_get_word_address(keystream, lane, offset);
        out[0] = word[0];
        out[element_bytes == 1 ? x_bytes : 1] = word[1];
        out[element_bytes == 1 ? 2 * x_bytes : x_bytes] = word[2];
        out[element_bytes == 1 ? 3 * x_bytes : x_bytes + 1] = word[3];
      }
    }
  }
  return count;
}

void hs_mqom_expand_equations(const mqom_equations *equations, uint8_t *expanded_key,
                              const uint8_t *mseed_eq) {
  const mqom_params *p = equations->p;
  write_header(expanded_key, p, mseed_eq);
  derive_seed_eq(equations, mseed_eq);
  for (size_t first = 0; first < get_coefficient_count(p);
       first += get_window_capacity(equations)) {
    hs_copy_bytes(expanded_key + HEADER_BYTES + first * p->x_bytes, equations->window,
                  run_prg(equations, first) * p->x_bytes);
  }
}

uint8_t *hs_mqom_get_input(const mqom_equations *equations, size_t input_index) {
  return equations->inputs + input_index * mqom_get_lifted_bytes(equations->p);
}

void hs_mqom_set_scalar(const mqom_equations *equations, size_t input_index, size_t r) {
  mqom_store_element(equations->p, equations->scalars + input_index * equations->p->element_bytes,
                     r);
}

/* Computes t for the group of inputs that starts at `first_input`, in one pass over the system:
 * t += v[j] * row j for j < n, and t += r * b. A row that extends past `equations->window` is
 * processed in several segments. */
static void compute_group_t(const mqom_equations *equations, size_t first_input) {
  const mqom_params *p = equations->p;
  const size_t count = hs_min(equations->group_size, equations->input_count - first_input);
  const uint8_t *coefficients = equations->expanded;
  size_t available_count = coefficients ? get_coefficient_count(p) : 0;
  size_t consumed_count = 0;
  hs_zero_bytes(equations->t.bytes, count * equations->t.stride);
  for (size_t j = 0; j <= p->n; j++) {
    const hs_strided_input multipliers =
        j < p->n
            ? (hs_strided_input){hs_mqom_get_input(equations, first_input) + j * p->element_bytes,
                                 mqom_get_lifted_bytes(p), p->element_bytes}
            : (hs_strided_input){equations->scalars + first_input * p->element_bytes,
                                 p->element_bytes, p->element_bytes};
    const size_t row_length = hs_min(j + 1, p->n);
    for (size_t k = 0; k < row_length;) {
      if (available_count == 0) {
        available_count = run_prg(equations, consumed_count);
        coefficients = equations->window;
      }
      const size_t segment_length = hs_min(row_length - k, available_count);
      const hs_strided_output t = {equations->t.bytes + k * p->x_bytes, equations->t.stride,
                                   segment_length * p->x_bytes};
      hs_gf256_add_outer_product(p->element_bytes, &t, &multipliers, count, coefficients);
      k += segment_length;
      consumed_count += segment_length;
      available_count -= segment_length;
      coefficients += t.length;
    }
  }
}

const uint8_t *hs_mqom_compute_t(const mqom_equations *equations, size_t input_index) {
  if (input_index % equations->group_size == 0) {
    compute_group_t(equations, input_index);
  }
  return equations->t.bytes + input_index % equations->group_size * equations->t.stride;
}

void hs_mqom_add_inner_product(const mqom_params *p, uint8_t *z, const uint8_t *t,
                               const uint8_t *v) {
  hs_mqom_add_linear_combination(p, z, t, p->x_bytes, v, p->n);
}
