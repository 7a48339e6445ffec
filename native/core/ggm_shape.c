#include "core/ggm_shape.h"

/* Returns the nodes at `level`, in or above chunk `chunk_index`, with indices in [min_index,
 * end_index). */
static hs_ggm_node_range get_clipped_range(const hs_ggm_shape *shape, size_t chunk_index,
                                           unsigned level, size_t min_index, size_t end_index) {
  const size_t leftmost = (hs_ggm_get_chunk_count(shape) + chunk_index) << shape->chunk_depth;
  const size_t rightmost = leftmost + ((size_t)1 << shape->chunk_depth) - 1;
  const size_t first = hs_max(min_index, leftmost >> (shape->depth - level));
  end_index = hs_min(end_index, (rightmost >> (shape->depth - level)) + 1);
  return (hs_ggm_node_range){first, hs_max(first, end_index) - first};
}

hs_ggm_node_range hs_ggm_get_parent_range(const hs_ggm_shape *shape, size_t chunk_index,
                                          unsigned level) {
  return get_clipped_range(shape, chunk_index, level, 0, shape->leaf_count);
}

hs_ggm_node_range hs_ggm_get_leaf_range(const hs_ggm_shape *shape, size_t chunk_index,
                                        unsigned level) {
  return get_clipped_range(shape, chunk_index, level, shape->leaf_count, 2 * shape->leaf_count);
}

static void sort_nodes_descending(uint32_t *nodes, size_t count) {
  for (size_t i = 1; i < count; i++) {
    const uint32_t node = nodes[i];
    size_t position = i;
    for (; position > 0 && nodes[position - 1] < node; position--) {
      nodes[position] = nodes[position - 1];
    }
    nodes[position] = node;
  }
}

/* Ascends all paths together. Each iteration replaces the deepest level's nodes with their parents,
 * and sorts again because leaves on the parents' level have larger indices. */
size_t hs_ggm_compute_cover(uint32_t *cover, size_t capacity, uint32_t *hidden_nodes,
                            size_t count) {
  size_t cover_size = 0;
  for (sort_nodes_descending(hidden_nodes, count); hidden_nodes[0] > 1;
       sort_nodes_descending(hidden_nodes, count)) {
    const unsigned level = hs_floor_log2(hidden_nodes[0]);
    size_t remaining_count = 0;
    for (size_t i = 0; i < count; i++) {
      uint32_t node = hidden_nodes[i];
      if (hs_floor_log2(node) == level) {
        if (i + 1 < count && hidden_nodes[i + 1] == (node ^ 1)) {
          i++;
        } else if (cover_size++ < capacity) {
          cover[cover_size - 1] = node ^ 1;
        }
        node /= 2;
      }
      hidden_nodes[remaining_count++] = node;
    }
    count = remaining_count;
  }
  return cover_size;
}
