#include "schemes/mesquite/keys.h"

#include "kernels/keccak/sponge.h"

/* An expanded key is mapSeed || the equations. */
size_t hs_mesquite_get_expanded_key_bytes(const mesquite_params *params) {
  return params->seed_bytes + params->n * hs_quadratic_get_equation_bytes(params->n);
}

/* Reads the coefficients of `count` <= 8 monomials from `stream`, and writes one byte of each bit
 * plane in every equation. The stream is ordered by monomial and the kernel's layout is ordered by
 * equation, so each 8 x 8 block is transposed. */
static void sample_coefficients(uint8_t *destination, size_t plane_stride,
                                const mesquite_params *params, hs_sponge *stream, size_t count) {
  const size_t equation_bytes = hs_quadratic_get_equation_bytes(params->n);
  const size_t coefficient_stride = 2 * params->plane_stream_bytes;
  uint8_t coefficients[8 * 2 * MESQUITE_MAX_PLANE_STREAM_BYTES];
  hs_sponge_squeeze(stream, coefficients, count * coefficient_stride);
  for (size_t offset = 0; offset < params->n / 8; offset++) {
    uint64_t low = 0;
    uint64_t high = 0;
    for (size_t i = count; i-- > 0;) {
      low = low << 8 | coefficients[i * coefficient_stride + offset];
      high = high << 8 | coefficients[i * coefficient_stride + params->plane_stream_bytes + offset];
    }
    uint8_t rows[HS_QUADRATIC_BLOCK_BYTES];
    *(hs_gf4_planes *)rows = hs_gf4_transpose_block((hs_gf4_planes){low, high});
#pragma GCC unroll 8
    for (size_t k = 0; k < 8; k++, destination += equation_bytes) {
      destination[0] = rows[k];
      destination[plane_stride] = rows[HS_QUADRATIC_PLANE_BYTES + k];
    }
  }
}

static void expand_map(uint8_t *expanded, const mesquite_params *params, const uint8_t *map_seed) {
  uint8_t *equations = expanded + params->seed_bytes;
  hs_sponge stream;
  hs_copy_bytes(expanded, map_seed, params->seed_bytes);
  hs_shake_init(&stream, params->shake_bits);
  hs_sponge_absorb(&stream, map_seed, params->seed_bytes);
  for (size_t i = 0; i < params->n; i++) {
    for (size_t j = 0; j <= i; j += 8) {
      sample_coefficients(equations + hs_quadratic_get_block_offset(i / 8, j / 8) + i % 8,
                          HS_QUADRATIC_PLANE_BYTES, params, &stream, hs_min(8, i + 1 - j));
    }
  }
  for (size_t i = 0; i < params->n; i += 8) {
    sample_coefficients(equations + hs_quadratic_get_linear_offset(params->n) + i / 8,
                        params->n / 8, params, &stream, 8);
  }
}

void hs_mesquite_allocate_map(mesquite_map *map, hs_call *call) {
  const mesquite_params *params = mesquite_get_params(call->algorithm);
  map->buffer = hs_arena_alloc(&call->arena,
                               call->expanded_key ? 0 : hs_mesquite_get_expanded_key_bytes(params));
}

bool hs_mesquite_matches_expanded_key(const hs_call *call, const uint8_t *map_seed) {
  return !call->expanded_key || hs_ct_equal(call->expanded_key, map_seed,
                                            mesquite_get_params(call->algorithm)->seed_bytes);
}

void hs_mesquite_load_map(mesquite_map *map, const hs_call *call, const uint8_t *map_seed) {
  const mesquite_params *params = mesquite_get_params(call->algorithm);
  const uint8_t *expanded = call->expanded_key;
  if (!expanded) {
    expand_map(map->buffer, params, map_seed);
    expanded = map->buffer;
  }
  map->F = (hs_quadratic_map){
      .bytes = expanded + params->seed_bytes, .n = params->n, .equation_count = params->n};
}

headsign_status hs_mesquite_load_secret_key(mesquite_secrets *key, mesquite_map *map,
                                            const hs_call *call, const uint8_t *secret_key) {
  const mesquite_params *params = mesquite_get_params(call->algorithm);
  /* Signatures with the same s under two parameter sets would together reveal s. */
  if (!hs_ct_equal(secret_key, &params->set_byte, 1)) {
    return HEADSIGN_INVALID_KEY;
  }
  hs_sponge stream;
  hs_shake_init(&stream, params->shake_bits);
  hs_sponge_absorb(&stream, secret_key, 1 + 2 * params->seed_bytes);
  hs_sponge_squeeze(&stream, key->map_seed, params->seed_bytes);
  hs_sponge_squeeze(&stream, key->signing_seed, params->seed_bytes);
  hs_sponge_squeeze(&stream, key->s, params->vector_bytes);
  HS_DECLASSIFY(key->map_seed, params->seed_bytes); /* mapSeed is part of the public key. */
  if (!hs_mesquite_matches_expanded_key(call, key->map_seed)) {
    return HEADSIGN_INVALID_ARGUMENT;
  }
  hs_mesquite_load_map(map, call, key->map_seed);
  hs_zero_bytes(key->t, params->vector_bytes);
  hs_quadratic_add_image(key->t, &map->F, key->s);
  HS_DECLASSIFY(key->t, params->vector_bytes); /* t is part of the public key. */
  return HEADSIGN_OK;
}

static mesquite_secrets *allocate_keys(mesquite_map *map, hs_call *call) {
  hs_mesquite_allocate_map(map, call);
  return hs_arena_alloc(&call->arena, sizeof(mesquite_secrets));
}

void hs_mesquite_compute_keys_workspace_size(hs_call *call) {
  mesquite_map map;
  allocate_keys(&map, call);
}

headsign_status hs_mesquite_derive_public_key(hs_call *call, uint8_t *public_key,
                                              const uint8_t *secret_key) {
  const mesquite_params *params = mesquite_get_params(call->algorithm);
  mesquite_map map;
  mesquite_secrets *key = allocate_keys(&map, call);
  const headsign_status status = hs_mesquite_load_secret_key(key, &map, call, secret_key);
  if (status == HEADSIGN_OK) {
    hs_copy_bytes(public_key, key->map_seed, params->seed_bytes);
    hs_copy_bytes(public_key + params->seed_bytes, key->t, params->vector_bytes);
  }
  return status;
}

headsign_status hs_mesquite_generate_key_pair(hs_call *call, uint8_t *public_key,
                                              uint8_t *secret_key, const uint8_t *seed) {
  const mesquite_params *params = mesquite_get_params(call->algorithm);
  secret_key[0] = params->set_byte;
  hs_copy_bytes(secret_key + 1, seed, 2 * params->seed_bytes);
  return hs_mesquite_derive_public_key(call, public_key, secret_key);
}

headsign_status hs_mesquite_check_public_key(const headsign_algorithm *algorithm,
                                             const uint8_t *public_key) {
  const mesquite_params *params = mesquite_get_params(algorithm);
  /* Returns HEADSIGN_WEAK_KEY for t = 0: F(0) = 0, so s = 0 would be a publicly known solution. */
  return hs_ct_is_zero(mesquite_parse_public_key(public_key, params).t, params->vector_bytes)
             ? HEADSIGN_WEAK_KEY
             : HEADSIGN_OK;
}

headsign_status hs_mesquite_expand_key(hs_call *call, uint8_t *expanded_key,
                                       const uint8_t *public_key) {
  expand_map(expanded_key, mesquite_get_params(call->algorithm), public_key);
  return HEADSIGN_OK;
}
