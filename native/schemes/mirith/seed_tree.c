/* Phase 1: expands each repetition's GGM seed tree, and samples the shares of its leaves. */
#include "schemes/mirith/proof.h"

/* left || right = PRG(salt, node) */
void hs_mirith_expand_tree_level(const void *context, const hs_ggm_level *level) {
  const mirith_proof *proof = context;
  const size_t seed_bytes = proof->p.seed_bytes;
  hs_hash_batch(&(hs_keccak_batch){.prefix = &proof->sponges.PRG,
                                   .parts = {{level->parents, level->parent_stride, seed_bytes}},
                                   .out = {level->children, 2 * seed_bytes, 2 * seed_bytes},
                                   .count = level->tree_count * level->parents_per_tree,
                                   .skip = level->skip},
                proof->flags);
}

/* [A] || [alpha] || [C] || [K] = PRG(salt, seed) */
void hs_mirith_sample_shares(const mirith_proof *proof, uint8_t *shares, const uint8_t *seeds,
                             size_t count, const uint8_t *skip) {
  const mirith_params *p = &proof->p;
  /* Rounding up to 8 bytes never adds a Keccak permutation; rounding up to `share_bytes` could add
   * a permutation. */
  const size_t squeezed_bytes = hs_round_up(p->A.bytes + p->aux_bytes, 8);
  hs_hash_batch(&(hs_keccak_batch){.prefix = &proof->sponges.PRG,
                                   .parts = {{seeds, p->seed_bytes, p->seed_bytes}},
                                   .out = {shares, p->share_bytes, squeezed_bytes},
                                   .count = count,
                                   .skip = skip},
                proof->flags);
}

size_t hs_mirith_find_hidden_leaf(const mirith_proof *proof, size_t l) {
  const mirith_chunk *chunk = &proof->chunk;
  const size_t i = proof->group.openings ? proof->group.i_star[l] - chunk->first : SIZE_MAX;
  return i < chunk->count ? l * chunk->count + i : SIZE_MAX;
}

static const uint8_t *expand_seeds(const mirith_proof *proof) {
  const mirith_group *group = &proof->group;
  const hs_ggm_trees *trees = &proof->chunk.trees;
  hs_ggm_opening opening = {.tree_stride = proof->p.opening_bytes, .hidden_leaves = group->i_star};
  if (group->openings) {
    opening.nodes = mirith_get_opening(group->openings, 0, &proof->p).siblings;
  }
  return hs_ggm_expand_chunk(trees, proof->chunk.first >> trees->shape.chunk_depth,
                             group->openings ? &opening : nullptr);
}

void hs_mirith_expand_chunk(mirith_proof *proof, size_t first) {
  const mirith_params *p = &proof->p;
  mirith_chunk *chunk = &proof->chunk;
  const size_t slot_count = proof->group.count * chunk->count;
  chunk->first = first;
  chunk->seeds = expand_seeds(proof);
  hs_zero_bytes(chunk->skip, slot_count);
  for (size_t l = 0; l < proof->group.count; l++) {
    const size_t slot = hs_mirith_find_hidden_leaf(proof, l);
    if (slot != SIZE_MAX) {
      chunk->skip[slot] = 1;
      mirith_zero_share(mirith_get_share(chunk->shares, slot, p), p);
    }
  }
  hs_mirith_sample_shares(proof, chunk->shares, chunk->seeds, slot_count, chunk->skip);
}

void hs_mirith_apply_aux(const mirith_proof *proof, uint8_t *shares, size_t slot, size_t l) {
  const mirith_share share = mirith_get_share(shares, slot, &proof->p);
  const mirith_aux aux = mirith_get_aux(proof->group.aux, l, &proof->p);
  mirith_copy_matrix(share.alpha, aux.alpha);
  mirith_copy_matrix(share.K, aux.K);
  mirith_copy_matrix(share.C, aux.C);
}

void hs_mirith_correct_last_shares(const mirith_proof *proof) {
  for (size_t l = 0; l < proof->group.count; l++) {
    if (!mirith_is_last_leaf_unknown(proof, l)) {
      hs_mirith_apply_aux(proof, proof->chunk.shares, (l + 1) * proof->chunk.count - 1, l);
    }
  }
}
