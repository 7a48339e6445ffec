#include "core/ggm.h"

/* Returns the number of nodes that each tree stores at `level`: all nodes of the current chunk, or
 * one pair of siblings at and above the chunk's root. */
static size_t get_level_width(const hs_ggm_trees *trees, unsigned level) {
  const unsigned chunk_root_level = hs_ggm_get_chunk_root_level(&trees->shape);
  return (size_t)1 << (level > chunk_root_level ? level - chunk_root_level : level != 0);
}

/* Returns the number of nodes that each tree stores on the levels above `level`. */
static size_t get_level_offset(const hs_ggm_trees *trees, unsigned level) {
  const unsigned chunk_root_level = hs_ggm_get_chunk_root_level(&trees->shape);
  return level > chunk_root_level ? 2 * (size_t)chunk_root_level + get_level_width(trees, level) - 1
                                  : 2 * level - (level != 0);
}

void hs_ggm_allocate_trees(hs_ggm_trees *trees, hs_arena *nodes, hs_arena *scratch) {
  const hs_ggm_shape *shape = &trees->shape;
  const size_t nodes_per_tree =
      hs_min(get_level_offset(trees, shape->depth + 1), 2 * shape->leaf_count - 1);
  trees->nodes = hs_arena_alloc(nodes, trees->capacity * nodes_per_tree * trees->node_bytes);
  trees->skip = hs_arena_alloc(scratch, trees->capacity << (shape->chunk_depth - 1));
}

uint8_t *hs_ggm_get_node(const hs_ggm_trees *trees, size_t tree_index, size_t node_index) {
  const unsigned level = hs_floor_log2(node_index);
  const size_t level_width = get_level_width(trees, level);
  const size_t slot = trees->capacity * get_level_offset(trees, level) + tree_index * level_width +
                      (node_index & (level_width - 1));
  return trees->nodes + slot * trees->node_bytes;
}

/* Sets `skip` for each parent in `level` that is an ancestor of a revealed node, since the verifier
 * cannot derive that parent's value. If `insert_nodes` is set (after the expansion), also copies
 * the revealed nodes that are children of these parents into `level->children`. */
static void apply_opening(const hs_ggm_trees *trees, const hs_ggm_level *level,
                          const hs_ggm_opening *opening, bool insert_nodes) {
  const size_t node_bytes = trees->node_bytes;
  for (size_t i = 0; i < (opening->hidden_leaves ? level->tree_count : opening->node_count); i++) {
    size_t parent_slot = 0;
    size_t node_index = 0;
    size_t offset = 0;
    if (opening->hidden_leaves) {
      parent_slot = i * level->parents_per_tree;
      node_index =
          ((trees->shape.leaf_count + opening->hidden_leaves[i]) >> (level->parent_height - 1)) ^ 1;
      offset = i * opening->tree_stride + level->parent_level * node_bytes;
    } else {
      node_index = opening->node_indices[i];
      offset = i * node_bytes;
    }
    const unsigned node_level = hs_floor_log2(node_index);
    const size_t parent_offset =
        node_level > level->parent_level
            ? (node_index >> (node_level - level->parent_level)) - level->first_parent_index
            : SIZE_MAX;
    if (parent_offset < level->parents_per_tree) {
      parent_slot += parent_offset;
      trees->skip[parent_slot] = 1;
      if (insert_nodes && node_level == level->parent_level + 1) {
        hs_copy_bytes(level->children + (2 * parent_slot + (node_index & 1)) * node_bytes,
                      opening->nodes + offset, node_bytes);
      }
    }
  }
}

const uint8_t *hs_ggm_expand_chunk(const hs_ggm_trees *trees, size_t chunk_index,
                                   const hs_ggm_opening *opening) {
  const hs_ggm_shape *shape = &trees->shape;
  hs_ggm_level level = {.tree_count = trees->tree_count, .skip = opening ? trees->skip : nullptr};
  for (level.parent_level = hs_ggm_get_first_changed_level(shape, chunk_index);
       level.parent_level < shape->depth; level.parent_level++) {
    const hs_ggm_node_range parents =
        hs_ggm_get_parent_range(shape, chunk_index, level.parent_level);
    level.first_parent_index = parents.first;
    level.parents_per_tree = parents.count;
    level.parent_height = shape->depth - level.parent_level;
    level.parents = hs_ggm_get_node(trees, 0, parents.first);
    level.parent_stride =
        trees->node_bytes * (parents.count == 1 ? get_level_width(trees, level.parent_level) : 1);
    level.children = hs_ggm_get_node(trees, 0, 2 * parents.first);
    if (opening) {
      hs_zero_bytes(trees->skip, level.tree_count * level.parents_per_tree);
      apply_opening(trees, &level, opening, false);
    }
    if (parents.count != 0) {
      trees->expand(trees->context, &level);
    }
    if (opening) {
      apply_opening(trees, &level, opening, true);
    }
  }
  return level.children;
}

const uint8_t *hs_ggm_open_trees(const hs_ggm_trees *trees, const uint32_t *hidden_leaves,
                                 uint8_t *siblings, size_t stride, bool is_expanded) {
  const size_t node_bytes = trees->node_bytes;
  uint8_t *path_nodes = trees->nodes;
  hs_ggm_level level = {.tree_count = trees->tree_count,
                        .parents_per_tree = 1,
                        .parents = path_nodes,
                        .parent_stride = node_bytes,
                        .children = hs_ggm_get_node(trees, 0, 2),
                        .hidden_leaves = hidden_leaves};
  for (; level.parent_level < trees->shape.depth; level.parent_level++) {
    level.first_parent_index = (size_t)1 << level.parent_level;
    level.parent_height = trees->shape.depth - level.parent_level;
    size_t level_width = 2;
    if (is_expanded) {
      level_width = 2 * level.first_parent_index;
      level.children = hs_ggm_get_node(trees, 0, level_width);
    } else {
      trees->expand(trees->context, &level);
    }
    for (size_t tree_index = 0; tree_index < level.tree_count; tree_index++) {
      const size_t child_slot =
          tree_index * level_width +
          (hidden_leaves[tree_index] >> (level.parent_height - 1) & (level_width - 1));
      hs_copy_bytes(siblings + tree_index * stride + level.parent_level * node_bytes,
                    level.children + (child_slot ^ 1) * node_bytes, node_bytes);
      hs_copy_bytes(path_nodes + tree_index * node_bytes, level.children + child_slot * node_bytes,
                    node_bytes);
    }
  }
  return path_nodes;
}
