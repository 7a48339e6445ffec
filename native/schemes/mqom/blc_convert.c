#include "schemes/mqom/blc_convert.h"

#include "schemes/mqom/field.h"
#include "schemes/mqom/hashing.h"

constexpr size_t COMMIT_BLOCK_COUNT = 2; /* Enc calls in SeedCommit */
constexpr size_t EXPAND_BLOCK_COUNT = 3; /* Enc calls in SeedExpand */
constexpr size_t KEY_COUNT = COMMIT_BLOCK_COUNT + EXPAND_BLOCK_COUNT;
constexpr size_t COMPONENT_COUNT = 1 + EXPAND_BLOCK_COUNT; /* the seed, then SeedExpand's blocks */
constexpr size_t MAX_GROUP_SIZE = 8; /* the lane count of the widest Keccak back end */

/* Returns the log_N + 1 sums of one 16-byte `part` of one `component` in execution `e`. Sum 0 is
 * over all leaves, and sum 1 + d is over the leaves whose index has bit d set. */
static hs_block *get_sums(const mqom_converter *converter, size_t e, size_t component,
                          size_t part) {
  return converter->sums + ((e * COMPONENT_COUNT + component) * converter->enc->part_count + part) *
                               (converter->p->log_N + 1);
}

static size_t get_sums_bytes(const mqom_converter *converter) {
  return converter->p->tau * COMPONENT_COUNT * converter->enc->part_count *
         (converter->p->log_N + 1) * sizeof(hs_block);
}

void hs_mqom_allocate_converter(mqom_converter *converter, const mqom_params *p, mqom_enc *enc,
                                hs_call *call) {
  hs_arena *arena = &call->arena;
  const size_t batch_bytes = enc->lane_count * 2 * p->lambda_bytes;
  /* One cache line of padding maps the buffers of a group to different cache sets. */
  const size_t stride = batch_bytes + 64;
  converter->p = p;
  converter->enc = enc;
  converter->flags = call->flags;
  converter->group_size = call->flags & HEADSIGN_LOW_MEMORY ? 1 : MAX_GROUP_SIZE;
  converter->keys =
      hs_arena_alloc(arena, converter->group_size * KEY_COUNT * sizeof *converter->keys);
  converter->ls_com = (hs_strided_output){hs_arena_alloc(arena, converter->group_size * stride),
                                          stride, batch_bytes};
  converter->sponges = hs_arena_alloc(arena, p->tau * sizeof *converter->sponges);
  converter->sums = hs_arena_alloc(arena, get_sums_bytes(converter));
  converter->lifted = hs_arena_alloc_padded(arena, p->log_N * mqom_get_lifted_bytes(p));
}

/* Writes the SeedCommit key schedules of execution `e`, followed by its SeedExpand key
 * schedules. */
static void schedule_leaf_keys(const mqom_enc *enc, hs_aes_round_keys *keys, size_t e) {
  for (size_t i = 0; i < KEY_COUNT; i++) {
    hs_mqom_schedule_tweaked_salt(
        enc, &keys[i],
        i < COMMIT_BLOCK_COUNT
            ? mqom_encode_tweak(MQOM_SEL_SEED_COMMIT + i, e)
            : mqom_encode_tweak(MQOM_SEL_SEED_EXPAND,
                                mqom_encode_index_identifier(e, i - COMMIT_BLOCK_COUNT)));
  }
}

/* SeedCommit and the Enc calls of SeedExpand, for the loaded leaves of execution `e`. The leaf in
 * lane 0 has the index `first_leaf`. */
static void accumulate_batch(const mqom_converter *converter, uint8_t *ls_com,
                             const hs_aes_round_keys *keys, size_t e, size_t first_leaf) {
  const mqom_enc *enc = converter->enc;
  hs_mqom_seed_commit(enc, ls_com, keys);
  for (size_t component = 0; component < COMPONENT_COUNT; component++) {
    const hs_block *bitsliced =
        component == 0 ? enc->bitsliced_input
                       : hs_mqom_encrypt_bitsliced(enc, &keys[COMMIT_BLOCK_COUNT + component - 1]);
    for (size_t part = 0; part < enc->part_count; part++) {
      enc->aes.impl->fold_lanes(get_sums(converter, e, component, part),
                                bitsliced + part * enc->lane_count, first_leaf);
    }
  }
}

/* Processes the leaves of `chunk`, whose indices start at `first_leaf`, for the group of executions
 * that starts at `first_e`. */
static void accumulate_chunk(const mqom_converter *converter, const mqom_ggm *ggm,
                             const mqom_chunk *chunk, size_t first_e, size_t first_leaf) {
  const mqom_params *p = converter->p;
  mqom_enc *enc = converter->enc;
  const size_t execution_count = hs_min(converter->group_size, p->tau - first_e);
  for (size_t i = 0; i >> ggm->trees.shape.chunk_depth == 0; i += enc->lane_count) {
    for (size_t slot = 0; slot < execution_count; slot++) {
      const size_t e = first_e + slot;
      hs_aes_round_keys *keys = converter->keys + slot * KEY_COUNT;
      uint8_t *ls_com = converter->ls_com.bytes + slot * converter->ls_com.stride;
      if (i == 0) {
        schedule_leaf_keys(enc, keys, e);
      }
      hs_mqom_load_leaf_seeds(enc,
                              chunk->lseed + e * chunk->execution_stride + i * chunk->leaf_stride,
                              chunk->leaf_stride);
      accumulate_batch(converter, ls_com, keys, e, first_leaf + i);
      const size_t hidden_lane =
          ggm->opening ? ggm->opening->i_star[e] - (first_leaf + i) : SIZE_MAX;
      if (hidden_lane < enc->lane_count) {
        hs_copy_bytes(ls_com + hidden_lane * 2 * p->lambda_bytes,
                      ggm->signature + mqom_get_field_offset(p->ls_com, e), 2 * p->lambda_bytes);
      }
    }
    hs_absorb_squeeze_batch(converter->sponges + first_e, execution_count,
                            (hs_strided_input){converter->ls_com.bytes, converter->ls_com.stride,
                                               converter->ls_com.length},
                            (hs_strided_output){0}, converter->flags);
  }
}

/* com1[e] = Hash_7(u8(e), salt, ls_com[0], ..., ls_com[N - 1], Delta_x). This function absorbs
 * every input except Delta_x, which depends on the sums. */
void hs_mqom_accumulate_leaves(const mqom_converter *converter, const mqom_ggm *ggm) {
  const mqom_params *p = converter->p;
  const hs_ggm_shape *shape = &ggm->trees.shape;
  hs_zero_bytes((uint8_t *)converter->sums, get_sums_bytes(converter));
  for (size_t e = 0; e < p->tau; e++) {
    hs_mqom_hash_init(&converter->sponges[e], p, MQOM_DOMAIN_COM1, &(uint8_t){(uint8_t)e}, 1);
    hs_sponge_absorb(&converter->sponges[e], converter->enc->salt, p->lambda_bytes);
  }
  for (size_t chunk_index = 0; chunk_index < hs_ggm_get_chunk_count(shape); chunk_index++) {
    const mqom_chunk chunk = hs_mqom_ggm_expand(ggm, chunk_index);
    for (size_t e = 0; e < p->tau; e += converter->group_size) {
      accumulate_chunk(converter, ggm, &chunk, e, chunk_index << shape->chunk_depth);
    }
  }
}

void hs_mqom_hash_final_com1(const mqom_converter *converter, uint8_t *com1,
                             hs_strided_input delta_x) {
  const size_t digest_bytes = 2 * converter->p->lambda_bytes;
  hs_absorb_squeeze_batch(converter->sponges, converter->p->tau, delta_x,
                          (hs_strided_output){com1, digest_bytes, digest_bytes}, converter->flags);
}

/* The linear part of SeedExpand, applied to sum `sum_index` of execution `e`. Writes three blocks,
 * of which the first x_bytes + lambda_bytes bytes are the share. With block[j] = Enc(key j, seed):
 *
 *   CT (correlated):    seed || block[1] + block[0] || block[2] + block[0]
 *   OT (uncorrelated):  block[j] + LinOrtho(seed), for j = 0, 1, 2 */
static void finish_seed_expand(const mqom_converter *converter, uint8_t *share, size_t e,
                               size_t sum_index) {
  const size_t lambda_bytes = converter->p->lambda_bytes;
  const bool one_tree = converter->p->one_tree;
  mqom_block components[COMPONENT_COUNT];
  for (size_t component = 0; component < COMPONENT_COUNT; component++) {
    components[component] = mqom_get_lane(
        (mqom_batch){get_sums(converter, e, component, 0), lambda_bytes, converter->p->log_N + 1},
        sum_index);
  }
  const mqom_block seed = components[0];
  const mqom_block *block = components + 1;
  const mqom_block mask = one_tree ? mqom_apply_lin_ortho(seed, lambda_bytes) : block[0];
  for (size_t j = 0; j < EXPAND_BLOCK_COUNT; j++) {
    mqom_store_block(share + j * lambda_bytes,
                     j == 0 && !one_tree ? seed : mqom_xor_blocks(block[j], mask), lambda_bytes);
  }
}

/* Gray-code folding. Let bit_sum[d] be the sum of the shares whose leaf index has bit d set, with
 * bit_sum[log_N] = 0. Bit d of omega_i is the XOR of bits d and d + 1 of i, so `weighted_sum` is
 * the sum of basis[d] * (bit_sum[d] + bit_sum[d + 1]), where basis[d] is the element with only bit
 * d set. */
void hs_mqom_convert_to_line(const mqom_converter *converter, size_t e, uint8_t *share_sum,
                             uint8_t *weighted_sum) {
  const mqom_params *p = converter->p;
  const size_t lifted_bytes = mqom_get_lifted_bytes(p);
  uint8_t bit_sums[2][EXPAND_BLOCK_COUNT * MQOM_MAX_LAMBDA_BYTES]; /* indexed by d modulo 2 */
  uint8_t basis[2 * MQOM_MAX_LOG_N];
  hs_zero_bytes(bit_sums[p->log_N % 2], sizeof *bit_sums);
  for (size_t d = p->log_N; d-- > 0;) {
    uint8_t *bit_sum = bit_sums[d % 2];
    uint8_t *next_bit_sum = bit_sums[(d + 1) % 2];
    finish_seed_expand(converter, bit_sum, e, 1 + d);
    hs_xor_bytes(next_bit_sum, bit_sum, EXPAND_BLOCK_COUNT * p->lambda_bytes);
    hs_mqom_lift_share(p, converter->lifted + d * lifted_bytes, next_bit_sum);
    mqom_store_element(p, basis + d * p->element_bytes, (size_t)1 << d);
  }
  hs_zero_bytes(weighted_sum, lifted_bytes);
  hs_mqom_add_linear_combination(p, weighted_sum, converter->lifted, lifted_bytes, basis, p->log_N);
  finish_seed_expand(converter, bit_sums[0], e, 0);
  hs_copy_bytes(share_sum, bit_sums[0], p->x_bytes + p->lambda_bytes);
}

void hs_mqom_commit_hidden_leaves(mqom_enc *enc, const mqom_params *p, uint8_t *signature,
                                  const uint8_t *hidden_seeds) {
  const size_t block_count = COMMIT_BLOCK_COUNT * p->tau;
  for (size_t first = 0; first < block_count; first += enc->lane_count) {
    const size_t count = hs_min(enc->lane_count, block_count - first);
    for (size_t i = first; i < first + count; i++) {
      enc->tweaks[i - first] =
          mqom_encode_tweak(MQOM_SEL_SEED_COMMIT + i % COMMIT_BLOCK_COUNT, i / COMMIT_BLOCK_COUNT);
      hs_copy_bytes(enc->scratch + (i - first) * p->lambda_bytes,
                    hidden_seeds + i / COMMIT_BLOCK_COUNT * p->lambda_bytes, p->lambda_bytes);
    }
    hs_mqom_load_blocks(enc, enc->scratch, p->lambda_bytes, count);
    /* Each half of ls_com is a SeedDerive output, so only the left children are used. */
    hs_mqom_seed_derive(enc, enc->scratch, nullptr);
    for (size_t i = first; i < first + count; i++) {
      hs_copy_bytes(signature + mqom_get_field_offset(p->ls_com, i / COMMIT_BLOCK_COUNT) +
                        i % COMMIT_BLOCK_COUNT * p->lambda_bytes,
                    enc->scratch + (i - first) * 2 * p->lambda_bytes, p->lambda_bytes);
    }
  }
}
