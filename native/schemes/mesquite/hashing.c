#include "schemes/mesquite/hashing.h"

void hs_mesquite_allocate_hasher(mesquite_hasher *hasher, hs_call *call, size_t max_items) {
  hasher->params = mesquite_get_params(call->algorithm);
  hasher->flags = call->flags;
  hasher->tags =
      hs_arena_alloc(&call->arena, hs_max(max_items, hasher->params->M) * sizeof *hasher->tags);
}

void hs_mesquite_absorb_prefix(mesquite_hasher *hasher, const uint8_t *t, hs_bytes message) {
  hs_shake_init(&hasher->prefix, hasher->params->shake_bits);
  hs_sponge_absorb(&hasher->prefix, t, hasher->params->vector_bytes);
  hs_sponge_absorb(&hasher->prefix, message.bytes, message.length);
}

void hs_mesquite_hash_init(hs_sponge *sponge, const mesquite_hasher *hasher, uint64_t tag) {
  hs_copy_bytes((uint8_t *)sponge, (const uint8_t *)&hasher->prefix, sizeof *sponge);
  hs_sponge_absorb(sponge, (const uint8_t *)&tag, sizeof tag);
}

void hs_mesquite_hash_batch(const mesquite_hasher *hasher, hs_keccak_batch *batch) {
  batch->prefix = &hasher->prefix;
  batch->parts[0] =
      (hs_strided_input){(const uint8_t *)hasher->tags, sizeof *hasher->tags, sizeof *hasher->tags};
  hs_hash_batch(batch, hasher->flags);
}

void hs_mesquite_expand_tree_level(const mesquite_hasher *hasher, mesquite_domain domain,
                                   const hs_ggm_level *level, const uint16_t *j) {
  const size_t seed_bytes = hasher->params->seed_bytes;
  size_t count = 0;
  for (size_t tree_index = 0; tree_index < level->tree_count; tree_index++) {
    for (size_t i = 0; i < level->parents_per_tree; i++) {
      hasher->tags[count++] = mesquite_encode_tag(
          domain, hs_ggm_get_parent_index(level, tree_index, i), j[tree_index], 0);
    }
  }
  hs_mesquite_hash_batch(
      hasher, &(hs_keccak_batch){.parts[1] = {level->parents, level->parent_stride, seed_bytes},
                                 .out = {level->children, 2 * seed_bytes, 2 * seed_bytes},
                                 .count = count,
                                 .skip = level->skip});
}
