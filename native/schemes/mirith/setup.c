/* Phase 1: secret-shares the witness among the leaves, and sums the leaves into the main
 * parties. */
#include "schemes/mirith/proof.h"

constexpr size_t MAX_FOLDED_LEAVES = 64;

HS_INLINE hs_block *get_block(uint8_t *shares, size_t index, size_t stride) {
  return (hs_block *)(shares + index * stride);
}

/* Adds one 16-byte column of `shares` to `main_shares` in the dimensions below log2(leaf_count),
 * and returns the sum of the column. Each pass folds four rows into one row and completes two
 * dimensions, so the cost is two additions per leaf.
 * Requires: `leaf_count` is a power of 4, and at most MAX_FOLDED_LEAVES. */
static hs_block fold_column(uint8_t *main_shares, uint8_t *shares, size_t leaf_count,
                            size_t stride) {
  hs_block folded[MAX_FOLDED_LEAVES / 4];
  uint8_t *rows = shares;
  size_t row_stride = stride;
  hs_block sum = {0};
  for (size_t dimension = 0; leaf_count > 1; dimension += 2, leaf_count /= 4) {
    hs_block bit0_sum = {0};
    hs_block bit1_sum = {0};
    for (size_t i = 0; i < leaf_count; i += 4) {
      const hs_block first = *get_block(rows, i, row_stride);
      const hs_block pair = first ^ *get_block(rows, i + 1, row_stride);
      const hs_block third = *get_block(rows, i + 2, row_stride);
      bit0_sum ^= first ^ third;
      bit1_sum ^= pair;
      sum = pair ^ third ^ *get_block(rows, i + 3, row_stride);
      folded[i / 4] = sum;
    }
    *get_block(main_shares, dimension, stride) ^= bit0_sum;
    *get_block(main_shares, dimension + 1, stride) ^= bit1_sum;
    rows = (uint8_t *)folded;
    row_stride = sizeof(hs_block);
  }
  return sum;
}

/* Adds the chunk to the share sum and to the main parties (section 3.4) of repetition `l`. In the
 * dimensions from `chunk_depth` on, all leaves of a chunk belong to the same main party. */
static void add_chunk_to_hypercube(const mirith_proof *proof, size_t l) {
  const size_t stride = proof->p.share_bytes;
  const size_t first = proof->chunk.first;
  const size_t leaf_count = proof->chunk.count;
  const hs_ggm_shape shape = proof->chunk.trees.shape;
  uint8_t *shares = proof->chunk.shares + l * leaf_count * stride;
  uint8_t *main_shares = proof->group.main_shares + l * shape.depth * stride;
  for (size_t offset = 0; offset < stride; offset += sizeof(hs_block)) {
    const hs_block sum = fold_column(main_shares + offset, shares + offset, leaf_count, stride);
    *get_block(proof->group.share_sums + offset, l, stride) ^= sum;
    for (unsigned dimension = shape.chunk_depth; dimension < shape.depth; dimension++) {
      if ((first >> dimension & 1) == 0) {
        *get_block(main_shares + offset, dimension, stride) ^= sum;
      }
    }
  }
}

static void accumulate_chunk(const mirith_proof *proof, size_t l) {
  if (proof->p.hypercube) {
    add_chunk_to_hypercube(proof, l);
    return;
  }
  for (size_t i = 0; i < proof->chunk.count; i++) {
    mirith_add_share(mirith_get_share_sum(proof, l), mirith_get_leaf_share(proof, l, i), &proof->p);
  }
}

/* Subtracts `share_sum` from `last`, one matrix of the last leaf's share, and copies the result to
 * `aux`. */
static void correct_last_share(mirith_matrix aux, mirith_matrix last, mirith_matrix share_sum) {
  mirith_add_matrix(last, share_sum);
  mirith_copy_matrix(aux, last);
  hs_mirith_clear_padding(aux);
}

/* Corrects the last leaf's share so that the shares sum to alpha, K and C = A K. Every bit of that
 * leaf's index is set, so the leaf belongs to no main party 0 and `main_shares` requires no
 * update. */
static void derive_aux(const mirith_proof *proof, size_t l, const mirith_witness *witness) {
  const mirith_share share_sum = mirith_get_share_sum(proof, l);
  const mirith_share last = mirith_get_leaf_share(proof, l, proof->chunk.count - 1);
  const mirith_aux aux = mirith_get_aux(proof->group.aux, l, &proof->p);
  mirith_add_matrix(last.alpha, witness->alpha);
  mirith_add_matrix(last.K, witness->K);
  hs_mirith_multiply_add(last.C, share_sum.A, witness->K, 1);
  correct_last_share(aux.alpha, last.alpha, share_sum.alpha);
  correct_last_share(aux.K, last.K, share_sum.K);
  correct_last_share(aux.C, last.C, share_sum.C);
}

void hs_mirith_set_up_views(mirith_proof *proof, const mirith_witness *witness, hs_sponge *h1) {
  const mirith_params *p = &proof->p;
  const mirith_group *group = &proof->group;
  hs_zero_bytes(group->share_sums, group->count * p->share_bytes);
  hs_zero_bytes(group->main_shares, group->count * mirith_get_main_shares_bytes(p));
  for (size_t first = 0; first < p->N; first += proof->chunk.count) {
    hs_mirith_expand_chunk(proof, first);
    const bool is_last_chunk = mirith_is_last_chunk(proof);
    if (is_last_chunk && !witness) {
      hs_mirith_correct_last_shares(proof);
    }
    for (size_t l = 0; l < group->count; l++) {
      accumulate_chunk(proof, l);
      if (is_last_chunk && witness) {
        derive_aux(proof, l, witness);
      }
    }
    hs_mirith_commit_to_chunk(proof, h1);
  }
}
