#include "schemes/rainier/rain.h"

#include "kernels/gf2/gf2.h"
#include "kernels/keccak/sponge.h"

/* The SHAKE256 stream that defines the constants: the C_j, then candidates for the linear layers. A
 * candidate is the n coefficients a_j of a linearized polynomial L(y) = sum of a_j y^(2^j). */
typedef struct rain_stream {
  const rainier_params *params;
  hs_sponge sponge;
  size_t candidate_count; /* candidates skipped or started */
} rain_stream;

/* Reads `count` big-endian elements from `stream`, and stores them little-endian in `out`. */
static void read_elements(rain_stream *stream, uint8_t *out, size_t count) {
  const size_t element_bytes = stream->params->element_bytes;
  for (; count > 0; count--, out += element_bytes) {
    for (size_t offset = element_bytes; offset > 0; offset -= 8) {
      uint8_t word[8];
      hs_sponge_squeeze(&stream->sponge, word, sizeof word);
      hs_store64(out + offset - 8, __builtin_bswap64(hs_load64(word)));
    }
  }
}

static void init_stream(rain_stream *stream, const rainier_params *params,
                        uint8_t *round_constants) {
  static const char labels[][sizeof "Rain-128-"] = {"Rain-128-", "Rain-192-", "Rain-256-"};
  stream->params = params;
  stream->candidate_count = 0;
  hs_shake_init(&stream->sponge, 256);
  hs_sponge_absorb(&stream->sponge, (const uint8_t *)labels[params->element_bytes / 8 - 2],
                   sizeof labels[0] - 1);
  hs_sponge_absorb(&stream->sponge, &(uint8_t){(uint8_t)('0' + params->r)}, 1);
  read_elements(stream, round_constants, params->r);
}

/* Skips the singular candidates before M_j, so that the next n elements of `stream` are the
 * coefficients of M_j. */
static void seek_linear_layer(rain_stream *stream, size_t j) {
  /* The indices of the first r - 1 invertible candidates, indexed by n and then by r. */
  static const uint8_t invertible_indices[3][2][RAINIER_MAX_ROUNDS - 1] = {
      {{2, 8}, {0, 1, 4}}, {{0, 1}, {0, 4, 5}}, {{1, 2}, {0, 8, 15}}};
  const rainier_params *params = stream->params;
  while (stream->candidate_count++ <
         invertible_indices[params->element_bytes / 8 - 2][params->r - 3][j]) {
    for (size_t i = 0; i < 8 * params->element_bytes; i++) {
      mpc_element discarded;
      hs_sponge_squeeze(&stream->sponge, discarded, params->element_bytes);
    }
  }
}

size_t hs_rain_get_matrix_bytes(const rainier_params *params) {
  return 8 * params->element_bytes * params->element_bytes;
}

size_t hs_rain_get_constants_bytes(const rainier_params *params) {
  return params->r * params->element_bytes + (params->r - 1) * hs_rain_get_matrix_bytes(params);
}

/* Adds b x^i to column i, for each i. */
static void add_multiples(uint8_t *columns, const rainier_params *params, const uint8_t *b) {
  const size_t limb_count = params->element_bytes / 8;
  const uint64_t reduction_polynomial = hs_gf2n_reduce_high_word(&params->field, 1);
  uint64_t multiple[HS_GF2N_MAX_BYTES / 8];
  hs_copy_bytes((uint8_t *)multiple, b, params->element_bytes);
  for (size_t i = 0; i < 64 * limb_count; i++) {
    uint64_t carry = (multiple[limb_count - 1] >> 63) * reduction_polynomial;
    for (size_t k = 0; k < limb_count; k++, columns += 8) {
      const uint64_t limb = multiple[k];
      hs_store64(columns, hs_load64(columns) ^ limb);
      multiple[k] = limb << 1 ^ carry;
      carry = limb >> 63;
    }
  }
}

/* Computes the matrix of L, whose column i is L(x^i). With b_j the 2^j-th root of a_j, L(y) is the
 * sum of (b_j y)^(2^j), so Horner's rule requires only squarings and multiplications by x.
 * Overwrites `coefficients` with the b_j. */
static void derive_matrix(uint8_t *columns, const rainier_params *params, uint8_t *coefficients) {
  const size_t n = 8 * params->element_bytes;
  for (size_t count = n - 1; count > 0; count--) {
    hs_gf2n_square(&params->field, coefficients + params->element_bytes,
                   count); /* a_j is squared n - j times */
  }
  hs_zero_bytes(columns, hs_rain_get_matrix_bytes(params));
  for (size_t j = n; j-- > 0;) {
    hs_gf2n_square(&params->field, columns, n);
    add_multiples(columns, params, coefficients + j * params->element_bytes);
  }
}

void hs_rain_derive_constants(uint8_t *constants, const rainier_params *params, uint8_t *scratch) {
  rain_stream stream;
  init_stream(&stream, params, constants);
  for (size_t j = 0; j + 1 < params->r; j++) {
    seek_linear_layer(&stream, j);
    read_elements(&stream, scratch, 8 * params->element_bytes);
    derive_matrix(constants + params->r * params->element_bytes +
                      j * hs_rain_get_matrix_bytes(params),
                  params, scratch);
  }
}

static size_t get_layer_tables_bytes(const rainier_params *params) {
  return hs_gf2_get_tables_bytes(params->element_bytes, params->element_bytes);
}

void hs_rain_allocate_constants(rain_constants *constants, const rainier_params *params,
                                hs_call *call) {
  hs_arena *arena = &call->arena;
  constants->tables = call->flags & HEADSIGN_LOW_MEMORY
                          ? nullptr
                          : hs_arena_alloc(arena, (params->r - 1) * get_layer_tables_bytes(params));
  constants->buffer = hs_arena_alloc(arena, hs_rain_get_constants_bytes(params));
  constants->scratch = hs_arena_alloc(arena, hs_rain_get_matrix_bytes(params));
}

void hs_rain_load_constants(rain_constants *constants, const rainier_params *params,
                            const uint8_t *expanded_key) {
  constants->bytes = expanded_key;
  if (!expanded_key) {
    hs_rain_derive_constants(constants->buffer, params, constants->scratch);
    constants->bytes = constants->buffer;
  }
  for (size_t j = 0; constants->tables && j + 1 < params->r; j++) {
    hs_gf2_precompute_tables(constants->tables + j * get_layer_tables_bytes(params),
                             rain_get_matrix(params, constants->bytes, j), params->element_bytes,
                             params->element_bytes);
  }
}

void hs_rain_add_linear_layer(const rain_constants *constants, const rainier_params *params,
                              size_t j, hs_strided_input in, hs_strided_output out, size_t count) {
  if (constants->tables) {
    hs_gf2_apply_tables(constants->tables + j * get_layer_tables_bytes(params), in, out, count);
  } else {
    hs_gf2_apply_matrix(rain_get_matrix(params, constants->bytes, j), in, out, count);
  }
}

/* sum += M_j(y), evaluating the linearized polynomial while its coefficients are read from
 * `stream`. */
static void add_linear_layer_from_stream(uint8_t *sum, rain_stream *stream, size_t j,
                                         const uint8_t *y) {
  const rainier_params *params = stream->params;
  mpc_element power;
  hs_copy_bytes(power, y, params->element_bytes);
  seek_linear_layer(stream, j);
  for (size_t i = 0; i < 8 * params->element_bytes; i++) {
    mpc_element term;
    read_elements(stream, term, 1);
    mpc_multiply_elements(&params->field, term, term, power);
    hs_xor_bytes(sum, term, params->element_bytes);
    hs_gf2n_square(&params->field, power, 1);
  }
}

void hs_rain_allocate_trace(rain_trace *trace, const rainier_params *params, hs_arena *arena) {
  trace->s = hs_arena_alloc(arena, params->r * params->element_bytes);
  trace->t = hs_arena_alloc_padded(arena, params->r * params->element_bytes);
  trace->c = hs_arena_alloc(arena, params->element_bytes);
}

bool hs_rain_encrypt_block(const rain_trace *trace, const rainier_params *params,
                           const rain_constants *constants, const uint8_t *key_and_plaintext) {
  const size_t element_bytes = params->element_bytes;
  const uint8_t *k = key_and_plaintext;
  rain_stream stream;
  if (constants) {
    hs_copy_bytes(trace->s, rain_get_round_constants(constants->bytes), params->r * element_bytes);
  } else {
    init_stream(&stream, params, trace->s);
  }
  for (size_t j = 0; j < params->r; j++) {
    uint8_t *s = trace->s + j * element_bytes;
    uint8_t *t = trace->t + j * element_bytes;
    hs_xor_bytes(s, k, element_bytes);
    if (j == 0) {
      hs_xor_bytes(s, key_and_plaintext + element_bytes, element_bytes);
    } else if (constants) {
      hs_rain_add_linear_layer(constants, params, j - 1,
                               (hs_strided_input){t - element_bytes, 0, element_bytes},
                               (hs_strided_output){s, 0, element_bytes}, 1);
    } else {
      add_linear_layer_from_stream(s, &stream, j - 1, t - element_bytes);
    }
    hs_mpc_invert_element(&params->field, t, s);
  }
  hs_copy_bytes(trace->c, trace->t + (params->r - 1) * element_bytes, element_bytes);
  hs_xor_bytes(trace->c, k, element_bytes);
  return !hs_mpc_contains_zero(trace->s, element_bytes, params->r);
}

bool hs_rain_verify_secret_key(const rain_trace *trace, const rainier_params *params,
                               const rain_constants *constants, const uint8_t *secret_key) {
  return hs_rain_encrypt_block(trace, params, constants, secret_key) &&
         hs_ct_equal(trace->c, secret_key + 2 * params->element_bytes, params->element_bytes);
}
