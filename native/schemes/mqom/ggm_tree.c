#include "schemes/mqom/ggm_tree.h"

/* Tree levels per chunk. The first levels of a chunk have fewer nodes than Enc has lanes, so a deep
 * chunk amortizes the cost of those partial batches. */
constexpr unsigned CHUNK_DEPTH = 10;

/* Returns the tweak of the key that derives the children of `node`. */
static uint32_t get_node_tweak(const mqom_params *p, mqom_node node) {
  return mqom_encode_tweak(MQOM_SEL_GGM, p->one_tree ? node.index
                                                     : mqom_encode_index_identifier(
                                                           node.tree, hs_floor_log2(node.index)));
}

/* In CT, node[3] = node[2] + delta, where delta = DeriveDelta(x) is the first `lambda_bytes` bytes
 * of x. `node_3` is node[2] + mseed on entry, as for any right child, so mseed is cancelled
 * first. */
static void apply_delta(const mqom_ggm *ggm, uint8_t *node_3) {
  hs_xor_bytes(node_3, ggm->mseed, ggm->p->lambda_bytes);
  hs_xor_bytes(node_3, ggm->x, ggm->p->lambda_bytes);
}

/* One level of SmallGGMTree.Expand, for all trees. The parents of one tree share a key. With fewer
 * than `shared_key_threshold` parents per tree, several trees are batched with per-lane keys, which
 * is faster. */
static void expand_small_trees_level(const mqom_ggm *ggm, const hs_ggm_level *level) {
  mqom_enc *enc = ggm->enc;
  const size_t parent_count = level->tree_count * level->parents_per_tree;
  const unsigned log_parents_per_tree = hs_floor_log2(level->parents_per_tree);
  const uint32_t base_tweak =
      get_node_tweak(ggm->p, (mqom_node){0, (uint32_t)level->first_parent_index});
  const bool use_lane_keys = level->parents_per_tree < enc->aes.impl->shared_key_threshold;
  const size_t batch_size =
      use_lane_keys ? enc->lane_count : hs_min(enc->lane_count, level->parents_per_tree);
  for (size_t first = 0; first < parent_count; first += batch_size) {
    const size_t count = hs_min(batch_size, parent_count - first);
    uint8_t *children = level->children + 2 * first * enc->lambda_bytes;
    hs_mqom_load_blocks(enc, level->parents + first * level->parent_stride, level->parent_stride,
                        count);
    if (use_lane_keys) {
      uint32_t *tweaks = enc->tweaks;
      for (size_t lane = 0; lane < count; lane++) {
        tweaks[lane] = base_tweak + mqom_encode_tweak(0, (first + lane) >> log_parents_per_tree);
      }
      hs_mqom_seed_derive(enc, children, nullptr);
      continue;
    }
    if (first % level->parents_per_tree == 0) {
      hs_mqom_schedule_tweaked_salt(
          enc, enc->key, base_tweak + mqom_encode_tweak(0, first >> log_parents_per_tree));
    }
    hs_mqom_seed_derive(enc, children, enc->key);
  }
  for (size_t e = 0; level->parent_level == 0 && ggm->mseed && e < level->tree_count; e++) {
    apply_delta(ggm, hs_ggm_get_node(&ggm->trees, e, 3));
  }
}

/* LargeGGMTree.Expand for `parent_count` nodes of `layer`, starting at `first_position`. Each node
 * has its own key. */
static void expand_large_tree_layer(mqom_enc *enc, uint8_t *children, const uint8_t *parents,
                                    mqom_layer layer, size_t first_position, size_t parent_count) {
  uint32_t *tweaks = enc->tweaks;
  for (size_t first = 0; first < parent_count; first += enc->lane_count) {
    const size_t count = hs_min(enc->lane_count, parent_count - first);
    for (size_t lane = 0; lane < count; lane++) {
      tweaks[lane] = mqom_encode_tweak(MQOM_SEL_GGM,
                                       mqom_get_node_index(layer, first_position + first + lane));
    }
    hs_mqom_load_blocks(enc, parents + first * enc->lambda_bytes, enc->lambda_bytes, count);
    hs_mqom_seed_derive(enc, children + 2 * first * enc->lambda_bytes, nullptr);
  }
}

/* Returns the address of the seed of `node`, which is valid while its chunk is in memory. Sets
 * `storage_index` to the node's index in `ggm->trees`, or to 0 if the node is stored in
 * `upper_nodes`. */
static uint8_t *locate_node(const mqom_ggm *ggm, mqom_node node, size_t *storage_index) {
  const mqom_params *p = ggm->p;
  if (!p->one_tree) {
    *storage_index = node.index;
    return hs_ggm_get_node(&ggm->trees, node.tree, node.index);
  }
  if (node.index < 2 * p->tau) {
    *storage_index = 0;
    return ggm->upper_nodes + node.index * p->lambda_bytes;
  }
  const unsigned j = hs_floor_log2(node.index / p->tau);
  const size_t position = mqom_get_node_position(mqom_get_layer(p, j), node.index);
  *storage_index = ((size_t)1 << j) + position / p->tau;
  return hs_ggm_get_node(&ggm->trees, 0, *storage_index) + position % p->tau * p->lambda_bytes;
}

/* GGMTree.PartiallyExpand expands unknown nodes like known nodes, so that every batch is full, and
 * calls this function after each level. Copies the revealed nodes whose storage index (see
 * locate_node()) is in [first, first + count) from the signature. Does nothing when signing. */
static void insert_revealed_nodes(const mqom_ggm *ggm, size_t first, size_t count) {
  const mqom_params *p = ggm->p;
  /* A range check on the node index skips locate_node() for the nodes of other levels. */
  const size_t min_index = first == 0 ? 0 : (p->one_tree ? p->tau : 1) << hs_floor_log2(first);
  const size_t index_count = first == 0 ? 2 * p->tau : min_index;
  for (size_t i = 0; ggm->opening && i < p->revealed_count; i++) {
    const mqom_node node = ggm->opening->nodes[i];
    if (node.index - min_index < index_count) {
      size_t storage_index = 0;
      uint8_t *seed = locate_node(ggm, node, &storage_index);
      if (storage_index - first < count) {
        hs_copy_bytes(seed, ggm->signature + mqom_get_node_offset(p, i), p->lambda_bytes);
      }
    }
  }
}

/* The hs_ggm_expand_fn of `ggm->trees`; `context` is the mqom_ggm. */
static void expand_level(const void *context, const hs_ggm_level *level) {
  const mqom_ggm *ggm = context;
  const mqom_params *p = ggm->p;
  if (p->one_tree) {
    const size_t row = level->first_parent_index - ((size_t)1 << level->parent_level);
    expand_large_tree_layer(ggm->enc, level->children, level->parents,
                            mqom_get_layer(p, level->parent_level), row * p->tau,
                            level->parents_per_tree * p->tau);
  } else if (level->parent_level > 0 || ggm->mseed) {
    expand_small_trees_level(ggm, level);
  } else {
    /* The root seed is unavailable when verifying: the signature reveals either node[2] or node[3],
     * and omits the sibling of the revealed node. */
    hs_zero_bytes(level->children, 2 * p->tau * p->lambda_bytes);
  }
  insert_revealed_nodes(ggm, 2 * level->first_parent_index, 2 * level->parents_per_tree);
}

void hs_mqom_allocate_ggm(mqom_ggm *ggm, const mqom_params *p, mqom_enc *enc, hs_call *call) {
  const size_t tree_count = p->one_tree ? 1 : p->tau;
  const unsigned chunk_depth =
      call->flags & HEADSIGN_LOW_MEMORY ? hs_floor_log2(enc->lane_count) : CHUNK_DEPTH;
  *ggm = (mqom_ggm){.p = p,
                    .enc = enc,
                    .trees = {.shape = hs_ggm_make_shape(p->N, chunk_depth),
                              .capacity = tree_count,
                              .tree_count = tree_count,
                              .node_bytes = p->tau / tree_count * p->lambda_bytes,
                              .expand = expand_level,
                              .context = ggm},
                    .upper_nodes = hs_arena_alloc(&call->arena, 2 * p->tau * p->lambda_bytes)};
  hs_ggm_allocate_trees(&ggm->trees, &call->arena, &call->arena);
}

/* Sets the roots of `ggm->trees`: tau copies of mseed in CT, and layer 0 of the large tree in OT.
 */
static void init_roots(const mqom_ggm *ggm) {
  const mqom_params *p = ggm->p;
  const size_t lambda_bytes = p->lambda_bytes;
  hs_zero_bytes(ggm->upper_nodes + lambda_bytes, lambda_bytes);
  if (ggm->mseed) {
    hs_copy_bytes(ggm->upper_nodes + lambda_bytes, ggm->mseed, lambda_bytes);
  }
  for (size_t first = 1; p->one_tree && first < p->tau; first *= 2) {
    expand_large_tree_layer(ggm->enc, ggm->upper_nodes + 2 * first * lambda_bytes,
                            ggm->upper_nodes + first * lambda_bytes, (mqom_layer){first, first}, 0,
                            hs_min(first, p->tau - first));
    insert_revealed_nodes(ggm, 0, 1);
  }
  for (size_t i = 0; i < p->tau; i++) {
    const size_t index = p->one_tree ? mqom_get_node_index(mqom_get_layer(p, 0), i) : 1;
    hs_copy_bytes(ggm->trees.nodes + i * lambda_bytes, ggm->upper_nodes + index * lambda_bytes,
                  lambda_bytes);
  }
}

mqom_chunk hs_mqom_ggm_expand(const mqom_ggm *ggm, size_t chunk_index) {
  const mqom_params *p = ggm->p;
  if (chunk_index == 0) {
    init_roots(ggm);
  }
  const uint8_t *lseed = hs_ggm_expand_chunk(&ggm->trees, chunk_index, nullptr);
  return p->one_tree ? (mqom_chunk){lseed, p->lambda_bytes, p->tau * p->lambda_bytes}
                     : (mqom_chunk){lseed, p->lambda_bytes << ggm->trees.shape.chunk_depth,
                                    p->lambda_bytes};
}

/* Returns the ancestor of `node` at `level`, which may be `node` itself. The result has index 0 if
 * `level` is deeper than `node`. */
static mqom_node get_ancestor(mqom_node node, unsigned level) {
  const unsigned node_level = hs_floor_log2(node.index);
  return (mqom_node){node.tree, node_level < level ? 0 : node.index >> (node_level - level)};
}

/* Sets `parent` to the parent of `child`, and returns whether `parent` changed. Consecutive nodes
 * with the same parent share one lane. */
[[nodiscard]] static bool update_parent(mqom_node child, mqom_node *parent) {
  const mqom_node previous = *parent;
  *parent = (mqom_node){child.tree, child.index / 2};
  return parent->index != previous.index || parent->tree != previous.tree;
}

/* One Enc batch of GGMTree.ExpandPath. For i >= `first`, replaces seeds[i], the ancestor of
 * nodes[i] at `level`, by its ancestor at `level` + 1. Returns the first i that is not
 * processed. */
static size_t expand_path_batch(const mqom_ggm *ggm, uint8_t *seeds, const mqom_node *nodes,
                                size_t first, unsigned level) {
  const mqom_params *p = ggm->p;
  const size_t lambda_bytes = p->lambda_bytes;
  mqom_enc *enc = ggm->enc;
  mqom_node parent = {0, 0};
  size_t used_lanes = 0;
  size_t end = first;
  for (; end < p->revealed_count + p->tau && used_lanes < enc->lane_count; end++) {
    const mqom_node child = get_ancestor(nodes[end], level + 1);
    if (child.index != 0 && update_parent(child, &parent)) {
      enc->tweaks[used_lanes] = get_node_tweak(p, parent);
      hs_copy_bytes(enc->scratch + used_lanes++ * lambda_bytes, seeds + end * lambda_bytes,
                    lambda_bytes);
    }
  }
  if (used_lanes == 0) {
    return end;
  }
  hs_mqom_load_blocks(enc, enc->scratch, lambda_bytes, used_lanes);
  hs_mqom_seed_derive(enc, enc->scratch, nullptr);
  parent.index = 0;
  for (size_t i = first, parent_count = 0; i < end; i++) {
    const mqom_node child = get_ancestor(nodes[i], level + 1);
    if (child.index != 0) {
      parent_count += update_parent(child, &parent);
      hs_copy_bytes(seeds + i * lambda_bytes,
                    enc->scratch + (2 * (parent_count - 1) + child.index % 2) * lambda_bytes,
                    lambda_bytes);
      if (child.index == 3 && !p->one_tree) {
        apply_delta(ggm, seeds + i * lambda_bytes);
      }
    }
  }
  return end;
}

void hs_mqom_ggm_open(const mqom_ggm *ggm, uint8_t *seeds, const mqom_opening *opening,
                      bool is_expanded) {
  const mqom_params *p = ggm->p;
  const size_t node_count = p->revealed_count + p->tau;
  const bool is_resident = is_expanded && hs_ggm_get_chunk_count(&ggm->trees.shape) == 1;
  for (size_t i = 0; i < node_count; i++) {
    size_t storage_index = 0;
    hs_copy_bytes(seeds + i * p->lambda_bytes,
                  is_resident ? locate_node(ggm, opening->nodes[i], &storage_index) : ggm->mseed,
                  p->lambda_bytes);
  }
  const unsigned depth =
      p->one_tree ? hs_floor_log2(mqom_get_layer(p, p->log_N).leftmost) : p->log_N;
  for (unsigned level = 0; !is_resident && level < depth; level++) {
    for (size_t first = 0; first < node_count;) {
      first = expand_path_batch(ggm, seeds, opening->nodes, first, level);
    }
  }
}
