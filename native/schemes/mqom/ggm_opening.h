/* Selects the GGM nodes that a signature reveals. This file handles only node indices, which are
 * public. Node 1 is the root, and node k has the children 2k and 2k + 1. */
#ifndef HEADSIGN_MQOM_GGM_OPENING_H
#define HEADSIGN_MQOM_GGM_OPENING_H

#include "core/ggm_shape.h"
#include "schemes/mqom/params.h"

typedef struct mqom_node {
  uint32_t tree; /* the execution e in CT, and 0 in OT */
  uint32_t index;
} mqom_node;

typedef struct mqom_opening {
  uint32_t i_star[MQOM_MAX_TAU]; /* the hidden leaf of each execution */
  mqom_node *nodes; /* `revealed_count` nodes in signature order, then the tau hidden leaves */
} mqom_opening;

/* Layer j of the large tree (OT) is the nodes with indices from `width` to 2 * `width` - 1, where
 * `width` = tau * 2^j. Layer j + 1 consists of their children, and layer log_N is the leaves.
 * A layer spans two tree levels. From left to right its indices ascend from `leftmost`, a power of
 * two, and wrap around to `width`. */
typedef struct mqom_layer {
  size_t width, leftmost;
} mqom_layer;

HS_INLINE mqom_layer mqom_get_layer(const mqom_params *p, unsigned j) {
  return (mqom_layer){p->tau << j, (size_t)2 << (hs_floor_log2(p->tau) + j)};
}

/* Returns the index of the node at `position` from the left. In the last layer this is
 * LeafPosition. */
HS_INLINE size_t mqom_get_node_index(mqom_layer layer, size_t position) {
  const size_t index = layer.leftmost + position;
  return index < 2 * layer.width ? index : index - layer.width;
}

/* The inverse of mqom_get_node_index(). In the last layer this is FromLeafPosition. */
HS_INLINE size_t mqom_get_node_position(mqom_layer layer, size_t index) {
  return (index < layer.leftmost ? index + layer.width : index) - layer.leftmost;
}

/* Fills `opening->nodes` from `opening->i_star`. Returns BLC.IsValidChallenge: false if an OT
 * opening requires more than T_open nodes. */
[[nodiscard]] bool hs_mqom_select_opening_nodes(const mqom_opening *opening, const mqom_params *p);

#endif
