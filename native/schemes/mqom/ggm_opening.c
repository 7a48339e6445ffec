#include "schemes/mqom/ggm_opening.h"

/* The node indices of SmallGGMTree.Open: each execution's sibling path, from the leaf to the root.
 */
static void select_sibling_paths(const mqom_opening *opening, const mqom_params *p) {
  mqom_node *next = opening->nodes;
  for (uint32_t e = 0; e < p->tau; e++) {
    const uint32_t leaf = (uint32_t)p->N + opening->i_star[e];
    opening->nodes[p->revealed_count + e] = (mqom_node){e, leaf};
    for (uint32_t index = leaf; index > 1; index /= 2) {
      *next++ = (mqom_node){e, index ^ 1};
    }
  }
}

/* GetSensitiveNodeIndexes as a predicate: returns whether node `index` is one of the tau
 * `hidden_leaves` or an ancestor of a hidden leaf. */
[[nodiscard]] static bool is_sensitive_node(uint32_t index, const mqom_node *hidden_leaves,
                                            size_t tau) {
  const unsigned level = hs_floor_log2(index);
  for (size_t e = 0; e < tau; e++) {
    const unsigned leaf_level = hs_floor_log2(hidden_leaves[e].index);
    if (leaf_level >= level && hidden_leaves[e].index >> (leaf_level - level) == index) {
      return true;
    }
  }
  return false;
}

/* LargeGGMIsValidOpeningSet, then GetNodeIndexesInPath. The traversal is depth-first from the left,
 * and splits non-sensitive subtrees until the opening has exactly T_open nodes. Returns false if
 * the opening requires more than T_open nodes. */
[[nodiscard]] static bool select_large_tree_path(const mqom_opening *opening,
                                                 const mqom_params *p) {
  const mqom_layer leaf_layer = mqom_get_layer(p, p->log_N);
  mqom_node *hidden_leaves = opening->nodes + p->revealed_count;
  uint32_t leaf_indices[MQOM_MAX_TAU];
  for (size_t e = 0; e < p->tau; e++) {
    leaf_indices[e] = (uint32_t)mqom_get_node_index(leaf_layer, p->tau * opening->i_star[e] + e);
    hidden_leaves[e] = (mqom_node){0, leaf_indices[e]};
  }
  const size_t cover_size = hs_ggm_compute_cover(nullptr, 0, leaf_indices, p->tau);
  if (cover_size > p->revealed_count) {
    return false;
  }
  size_t remaining_splits = p->revealed_count - cover_size;
  mqom_node *next = opening->nodes;
  uint32_t index = 1;
  do {
    const bool is_sensitive = is_sensitive_node(index, hidden_leaves, p->tau);
    if (index < leaf_layer.width && (is_sensitive || remaining_splits > 0)) {
      remaining_splits -= !is_sensitive;
      index *= 2;
      continue;
    }
    if (!is_sensitive) {
      *next++ = (mqom_node){0, index};
    }
    /* Ascend while the node is a right child, then move to its right sibling. */
    index++;
    index >>= __builtin_ctz(index);
  } while (index != 1);
  return true;
}

bool hs_mqom_select_opening_nodes(const mqom_opening *opening, const mqom_params *p) {
  if (p->one_tree) {
    return select_large_tree_path(opening, p);
  }
  select_sibling_paths(opening, p);
  return true;
}
