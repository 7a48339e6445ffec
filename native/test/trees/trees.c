/* Checks core/ggm.c against the definition of a GGM tree, for every small shape. The expansion
 * function is not a hash and the node size is odd, so that the test is independent of every
 * scheme. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/ggm.h"
#include "test/check.h"
#include "tools/fixture.h"

enum {
  MAX_LEAVES = 70,
  MAX_NODES = 2 * MAX_LEAVES,
  TREE_COUNT = 3,
  NODE_BYTES = 5,
  POISON_BYTE = 0xEE
};

/* Derives `child` from `parent`, `node_index` and `tree_index`, so that an indexing error changes
 * `child`. */
static void derive_child(uint8_t *child, const uint8_t *parent, size_t tree_index,
                         size_t node_index) {
  uint64_t state = 0;
  memcpy(&state, parent, NODE_BYTES);
  state = (state ^ node_index << 40 ^ tree_index << 56) * UINT64_C(0x9E3779B97F4A7C15) >> 24;
  memcpy(child, &state, NODE_BYTES);
}

/* Every node of every tree, computed directly from the definition. */
static uint8_t expected[TREE_COUNT][MAX_NODES][NODE_BYTES];

static void derive_expected_nodes(void) {
  for (size_t tree_index = 0; tree_index < TREE_COUNT; tree_index++) {
    memset(expected[tree_index][1], (int)tree_index + 1, NODE_BYTES);
    for (size_t k = 2; k < MAX_NODES; k++) {
      derive_child(expected[tree_index][k], expected[tree_index][k / 2], tree_index, k);
    }
  }
}

static size_t derived_count;

/* Writes POISON_BYTE as the children of a skipped parent, since core/ggm.h does not specify their
 * values. */
static void expand_level([[maybe_unused]] const void *context, const hs_ggm_level *level) {
  for (size_t item = 0; item < level->tree_count * level->parents_per_tree; item++) {
    const size_t tree_index = item / level->parents_per_tree;
    const size_t node = hs_ggm_get_parent_index(level, tree_index, item % level->parents_per_tree);
    uint8_t *children = level->children + item * 2 * NODE_BYTES;
    CHECK(node >> level->parent_level == 1);
    memset(children, POISON_BYTE, 2 * NODE_BYTES);
    for (size_t side = 0; side < 2 && !(level->skip && level->skip[item]); side++) {
      derive_child(children + side * NODE_BYTES, level->parents + item * level->parent_stride,
                   tree_index, 2 * node + side);
      derived_count++;
    }
  }
}

static void set_roots(const hs_ggm_trees *trees) {
  for (size_t tree_index = 0; tree_index < trees->tree_count; tree_index++) {
    memcpy(hs_ggm_get_node(trees, tree_index, 1), expected[tree_index][1], NODE_BYTES);
  }
}

/* Allocates exactly the sizes that hs_ggm_allocate_trees() requests, so that a sanitizer detects an
 * overflow. */
static hs_ggm_trees create_trees(hs_ggm_shape shape, size_t tree_count) {
  hs_ggm_trees trees = {.shape = shape,
                        .capacity = tree_count,
                        .tree_count = tree_count,
                        .node_bytes = NODE_BYTES,
                        .expand = expand_level};
  hs_arena nodes = {0};
  hs_arena scratch = {0};
  hs_ggm_allocate_trees(&trees, &nodes, &scratch);
  hs_ggm_allocate_trees(&trees, &(hs_arena){.memory = allocate_zeroed_buffer(nodes.used_bytes)},
                        &(hs_arena){.memory = allocate_zeroed_buffer(scratch.used_bytes)});
  memset(trees.nodes, POISON_BYTE, tree_count * NODE_BYTES);
  return trees;
}

static void free_trees(const hs_ggm_trees *trees) {
  free(trees->nodes);
  free(trees->skip);
}

/* Expands all chunks of `trees`. Checks that each leaf occurs once, from left to right, and has its
 * expected value if and only if it is not `hidden`. */
static void check_leaves(const hs_ggm_trees *trees, const hs_ggm_opening *opening,
                         bool hidden[TREE_COUNT][MAX_NODES]) {
  const hs_ggm_shape *shape = &trees->shape;
  size_t next_index = (size_t)1 << shape->depth;
  size_t leaf_count = 0;
  derived_count = 0;
  for (size_t chunk = 0; chunk < hs_ggm_get_chunk_count(shape); chunk++) {
    hs_ggm_expand_chunk(trees, chunk, opening);
    for (unsigned height = 0; height < 2; height++) {
      const hs_ggm_node_range leaves = hs_ggm_get_leaf_range(shape, chunk, shape->depth - height);
      for (size_t k = leaves.first; k < leaves.first + leaves.count; k++, leaf_count++) {
        CHECK(k == next_index);
        next_index = k + 1 == 2 * shape->leaf_count ? shape->leaf_count : k + 1;
        for (size_t tree_index = 0; tree_index < trees->tree_count; tree_index++) {
          const bool is_expected = memcmp(hs_ggm_get_node(trees, tree_index, k),
                                          expected[tree_index][k], NODE_BYTES) == 0;
          CHECK(is_expected != hidden[tree_index][k]);
        }
      }
    }
  }
  CHECK(leaf_count == shape->leaf_count);
}

static void test_full_expansion(hs_ggm_shape shape, size_t tree_count) {
  const hs_ggm_trees trees = create_trees(shape, tree_count);
  set_roots(&trees);
  check_leaves(&trees, nullptr, (bool[TREE_COUNT][MAX_NODES]){0});
  CHECK(derived_count == tree_count * (2 * shape.leaf_count - 2));
  free_trees(&trees);
}

/* Opens one tree in which about one leaf in `hidden_interval` is hidden. */
static void test_cover(hs_ggm_shape shape, uint32_t hidden_interval) {
  bool hidden[TREE_COUNT][MAX_NODES] = {0};
  uint32_t leaves[MAX_LEAVES];
  size_t count = 0;
  for (uint32_t k = (uint32_t)shape.leaf_count; k < 2 * shape.leaf_count; k++) {
    if (expected[hidden_interval % TREE_COUNT][k][0] % hidden_interval == 0 ||
        k == shape.leaf_count + hidden_interval % shape.leaf_count) {
      hidden[0][k] = true;
      leaves[count++] = k;
    }
  }
  for (size_t k = shape.leaf_count - 1; k > 0; k--) {
    hidden[0][k] = hidden[0][2 * k] || hidden[0][2 * k + 1];
  }
  uint32_t cover[MAX_LEAVES];
  uint32_t leaves_copy[MAX_LEAVES];
  memcpy(leaves_copy, leaves, count * sizeof *leaves);
  const size_t cover_size = hs_ggm_compute_cover(cover, MAX_LEAVES, leaves, count);
  CHECK(hs_ggm_compute_cover(nullptr, 0, leaves_copy, count) == cover_size);

  uint8_t nodes[MAX_LEAVES][NODE_BYTES];
  size_t cover_index = 0;
  for (size_t k = 2 * shape.leaf_count - 1; k > 1; k--) {
    if (!hidden[0][k] && hidden[0][k / 2]) {
      CHECK(cover_index < cover_size && cover[cover_index] == k);
      memcpy(nodes[cover_index++], expected[0][k], NODE_BYTES);
    }
  }
  CHECK(cover_index == cover_size);
  const hs_ggm_trees trees = create_trees(shape, 1);
  check_leaves(
      &trees,
      &(hs_ggm_opening){.nodes = (uint8_t *)nodes, .node_indices = cover, .node_count = cover_size},
      hidden);
  free_trees(&trees);
}

/* Opens TREE_COUNT trees that each hide one leaf. */
static void test_sibling_paths(hs_ggm_shape shape, uint32_t leaf, bool is_expanded) {
  bool hidden[TREE_COUNT][MAX_NODES] = {0};
  uint32_t leaves[TREE_COUNT];
  uint8_t siblings[TREE_COUNT][8][NODE_BYTES];
  for (size_t tree_index = 0; tree_index < TREE_COUNT; tree_index++) {
    leaves[tree_index] = (uint32_t)((leaf + 5 * tree_index) % shape.leaf_count);
    hidden[tree_index][shape.leaf_count + leaves[tree_index]] = true;
  }
  const hs_ggm_trees signer = create_trees(shape, TREE_COUNT);
  set_roots(&signer);
  if (is_expanded) {
    hs_ggm_expand_chunk(&signer, 0, nullptr);
  }
  const uint8_t *seeds =
      hs_ggm_open_trees(&signer, leaves, (uint8_t *)siblings, sizeof siblings[0], is_expanded);
  for (size_t tree_index = 0; tree_index < TREE_COUNT; tree_index++) {
    size_t k = shape.leaf_count + leaves[tree_index];
    CHECK(memcmp(seeds + tree_index * NODE_BYTES, expected[tree_index][k], NODE_BYTES) == 0);
    for (unsigned level = shape.depth; level > 0; level--, k /= 2) {
      CHECK(memcmp(siblings[tree_index][level - 1], expected[tree_index][k ^ 1], NODE_BYTES) == 0);
    }
  }
  const hs_ggm_trees verifier = create_trees(shape, TREE_COUNT);
  check_leaves(&verifier,
               &(hs_ggm_opening){.nodes = (uint8_t *)siblings,
                                 .tree_stride = sizeof siblings[0],
                                 .hidden_leaves = leaves},
               hidden);
  CHECK(derived_count == TREE_COUNT * 2 * (shape.leaf_count - 1 - shape.depth));
  free_trees(&signer);
  free_trees(&verifier);
}

static void test_tree_shape(hs_ggm_shape shape) {
  test_full_expansion(shape, 1);
  for (uint32_t hidden_interval = 1; hidden_interval <= 40;
       hidden_interval += 1 + hidden_interval / 4) {
    test_cover(shape, hidden_interval);
  }
  if (shape.leaf_count == (size_t)1 << shape.depth) {
    test_full_expansion(shape, TREE_COUNT);
    for (uint32_t leaf = 0; leaf < shape.leaf_count; leaf++) {
      test_sibling_paths(shape, leaf, false);
      test_sibling_paths(shape, leaf, hs_ggm_get_chunk_count(&shape) == 1);
    }
  }
}

int main(void) {
  derive_expected_nodes();
  for (size_t leaf_count = 2; leaf_count <= MAX_LEAVES; leaf_count++) {
    for (unsigned chunk_depth = 1;
         chunk_depth <= hs_ggm_make_shape(leaf_count, HS_GGM_SINGLE_CHUNK).depth; chunk_depth++) {
      test_tree_shape(hs_ggm_make_shape(leaf_count, chunk_depth));
    }
  }
  printf("%u checks passed\n", passed_count);
  return 0;
}
