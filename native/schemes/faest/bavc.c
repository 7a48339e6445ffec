#include "schemes/faest/bavc.h"

#include "kernels/keccak_batch/keccak_batch.h"
#include "schemes/faest/hashing.h"
#include "vole/bit_matrix.h"

constexpr size_t MAX_KECCAK_LANES = 8;

/* (k_(2 alpha + 1), k_(2 alpha + 2)) = PRG(k_alpha, iv, alpha), for each parent in `level`. */
static void expand_level(const void *context, const hs_ggm_level *level) {
  const faest_bavc *bavc = context;
  faest_prg *prg = bavc->prg;
  const size_t pair_bytes = 2 * bavc->p->lambda_bytes;
  for (size_t i = 0; i < level->parents_per_tree; i += prg->aes.lane_count) {
    hs_faest_prg_set_seeds(prg, level->parents + i * level->parent_stride, level->parent_stride,
                           hs_min(prg->aes.lane_count, level->parents_per_tree - i));
    hs_faest_prg_set_tweaks(prg, (uint32_t)hs_ggm_get_parent_index(level, 0, i) - 1, 1);
    hs_faest_prg_generate(
        prg, (hs_strided_output){level->children + i * pair_bytes, pair_bytes, pair_bytes},
        (hs_strided_output){});
  }
}

void hs_faest_allocate_bavc(faest_bavc *bavc, hs_arena *arena) {
  const faest_params *p = bavc->p;
  bavc->tree = (hs_ggm_trees){.shape = hs_ggm_make_shape(p->leaf_count, HS_GGM_SINGLE_CHUNK),
                              .capacity = 1,
                              .tree_count = 1,
                              .node_bytes = p->lambda_bytes,
                              .expand = expand_level,
                              .context = bavc};
  hs_ggm_allocate_trees(&bavc->tree, arena, arena);
  hs_faest_allocate_prg(bavc->prg, p, arena);
  bavc->sd = hs_arena_alloc(arena, bavc->prg->aes.lane_count * p->lambda_bytes);
}

void hs_faest_allocate_small_voles(faest_small_voles *voles, const faest_bavc *bavc,
                                   hs_arena *arena) {
  const faest_params *p = bavc->p;
  const size_t group_size = p->low_memory ? 1 : MAX_KECCAK_LANES;
  voles->group_size = group_size;
  voles->h_sponges = hs_arena_alloc(arena, group_size * sizeof(hs_sponge));
  voles->leaf_coms =
      hs_arena_alloc(arena, group_size * bavc->prg->aes.lane_count * p->leaf_com_bytes);
  voles->sums = hs_arena_alloc(arena, group_size * (1 + p->d_0) * p->ell_hat_bytes);
  voles->u = hs_arena_alloc(arena, p->tau * p->ell_hat_bytes);
  voles->columns = hs_arena_alloc(arena, p->n_Delta * p->ell_hat_bytes);
}

/* Returns PosInTree(i, j + 1) - PosInTree(i, j) within the half of the indices that contains j. A
 * single-chunk tree stores its nodes in index order, so the PRG can read leaves at this stride. */
static size_t get_leaf_stride(const faest_params *p, size_t j) {
  return j >> (p->d_0 - 1) ? p->d_0_count : p->tau;
}

/* Returns BAVC.PosInTree(i, j) + 1. The first 2^(d_0 - 1) leaves of all tau instances are
 * interleaved, followed by the remaining leaves of the instances with d_i = d_0. */
static size_t get_pos_in_tree(const faest_params *p, size_t i, size_t j) {
  const size_t j_low = hs_min(j, (size_t)1 << (p->d_0 - 1));
  return p->leaf_count + p->tau * j_low + p->d_0_count * (j - j_low) + i;
}

bool hs_faest_decode_all_chall_3(faest_opening *opening, const faest_params *p,
                                 const uint8_t *chall_3) {
  if (hs_extract_bits(chall_3, p->n_Delta, p->w_grind) != 0) {
    return false;
  }
  uint32_t hidden_nodes[FAEST_MAX_TAU];
  for (size_t i = 0; i < p->tau; i++) {
    /* DecodeChall3(chall_3, i) extracts the hidden leaf's index. */
    opening->I[i] = hs_extract_bits(chall_3, faest_get_start(p, i), faest_get_depth(p, i));
    hidden_nodes[i] = (uint32_t)get_pos_in_tree(p, i, opening->I[i]);
  }
  opening->node_count =
      hs_ggm_compute_cover(opening->node_indices, p->T_open, hidden_nodes, p->tau);
  return opening->node_count <= p->T_open;
}

void hs_faest_bavc_expand_tree(faest_bavc *bavc, const uint8_t *iv, const uint8_t *nodes,
                               const faest_opening *opening) {
  const faest_params *p = bavc->p;
  hs_sponge sponge;
  hs_faest_hash_init(&sponge, p, iv, FAEST_IV_BYTES);
  hs_faest_hash_final(&sponge, FAEST_H0, bavc->uhash, 3 * p->lambda_bytes);
  hs_faest_prg_set_iv(bavc->prg, iv);
  /* The verifier's root seed is arbitrary: only hidden leaves depend on its value. */
  hs_copy_bytes(bavc->tree.nodes, nodes, p->lambda_bytes);
  if (opening) {
    const hs_ggm_opening revealed = {
        .nodes = nodes, .node_indices = opening->node_indices, .node_count = opening->node_count};
    hs_ggm_expand_chunk(&bavc->tree, 0, &revealed);
  } else {
    hs_ggm_expand_chunk(&bavc->tree, 0, nullptr);
  }
}

/* FAEST.LeafCommit or FAEST-EM.LeafCommit (Fig. 5.3) on the leaves that are the PRG's seeds, where
 * lane n belongs to instance i + n * i_increment. FAEST.LeafCommit also writes bavc->sd. */
static void commit_leaf_batch(const faest_bavc *bavc, uint8_t *leaf_coms, size_t i,
                              uint32_t i_increment) {
  const faest_params *p = bavc->p;
  const hs_strided_output out = {leaf_coms, p->leaf_com_bytes, p->leaf_com_bytes};
  hs_faest_prg_set_tweaks(bavc->prg, (uint32_t)(p->leaf_count - 1 + i), i_increment);
  if (p->is_em) {
    hs_faest_prg_generate(bavc->prg, out, (hs_strided_output){});
    return;
  }
  hs_faest_prg_generate(bavc->prg, (hs_strided_output){bavc->sd, p->lambda_bytes, p->lambda_bytes},
                        out);
  /* FAEST.LeafHash: com = sd uhash + x_1 in GF(2^(3 lambda)), where `leaf_coms` stores x_1. */
  bavc->batch->impl->multiply_by_public_wide(bavc->batch, &p->leaf_field, leaf_coms, bavc->sd,
                                             bavc->uhash, bavc->prg->seed_count);
}

/* Runs LeafCommit on leaves [j, j + leaf_count) of instance i, and then ConvertToVOLE: adds each
 * PRG(sd, iv, i + 2^31) to u_i, and to column t if bit t of the leaf's index is set. */
static void commit_and_convert_to_vole(const faest_bavc *bavc, uint8_t *leaf_coms, hs_block *sums,
                                       size_t i, size_t j, size_t leaf_count) {
  const faest_params *p = bavc->p;
  faest_prg *prg = bavc->prg;
  const uint8_t *leaves = hs_ggm_get_node(&bavc->tree, 0, get_pos_in_tree(p, i, j));
  hs_faest_prg_set_seeds(prg, leaves, get_leaf_stride(p, j) * p->lambda_bytes, leaf_count);
  commit_leaf_batch(bavc, leaf_coms, i, 0);
  if (!p->is_em) { /* In FAEST-EM, sd is the leaf itself, so its round keys are reused. */
    hs_faest_prg_set_seeds(prg, bavc->sd, p->lambda_bytes, leaf_count);
  }
  hs_faest_prg_set_tweaks(prg, (uint32_t)(0x80000000 + i), 0);
  for (size_t block_index = 0; block_index < p->ell_hat_bytes / sizeof(hs_block); block_index++) {
    prg->aes.impl->fold_lanes(sums + block_index * (1 + p->d_0),
                              hs_faest_prg_generate_block(prg, block_index), j);
  }
}

/* Copies `sums`, which is ordered by PRG block, to u_i and the d_i columns of instance i. */
static void store_small_vole(const faest_small_voles *voles, const faest_params *p,
                             const hs_block *sums, size_t i) {
  for (size_t offset = 0; offset < p->ell_hat_bytes;
       offset += sizeof(hs_block), sums += 1 + p->d_0) {
    *(hs_block *)(voles->u + i * p->ell_hat_bytes + offset) = sums[0];
    for (size_t t = 0; t < faest_get_depth(p, i); t++) {
      *(hs_block *)(voles->columns + (faest_get_start(p, i) + t) * p->ell_hat_bytes + offset) =
          sums[1 + t];
    }
  }
}

/* Processes instances [first_i, first_i + instance_count), and absorbs each
 * h_i = H_1(com_(i,0) || ... || com_(i,N_i-1)) into `com_sponge`. */
static void commit_group(const faest_small_voles *voles, const faest_bavc *bavc,
                         hs_sponge *com_sponge, size_t first_i, size_t instance_count,
                         const faest_opening *opening, const uint8_t *hidden_coms) {
  const faest_params *p = bavc->p;
  const size_t lane_count = bavc->prg->aes.lane_count;
  const size_t batch_bytes = lane_count * p->leaf_com_bytes;
  const size_t sum_blocks = (1 + p->d_0) * p->ell_hat_bytes / sizeof(hs_block);
  hs_zero_bytes((uint8_t *)voles->sums, instance_count * sum_blocks * sizeof(hs_block));
  for (size_t member = 0; member < instance_count; member++) {
    hs_faest_hash_init(&voles->h_sponges[member], p, nullptr, 0);
  }
  /* d_i does not increase with i, so the instances that have a leaf j are a prefix of the group. */
  for (size_t j = 0; j >> faest_get_depth(p, first_i) == 0; j += lane_count) {
    size_t member = 0;
    for (; member < instance_count && j >> faest_get_depth(p, first_i + member) == 0; member++) {
      const size_t i = first_i + member;
      uint8_t *leaf_coms = voles->leaf_coms + member * batch_bytes;
      commit_and_convert_to_vole(bavc, leaf_coms, voles->sums + member * sum_blocks, i, j,
                                 lane_count);
      if (opening && opening->I[i] - j < lane_count) {
        hs_copy_bytes(leaf_coms + (opening->I[i] - j) * p->leaf_com_bytes,
                      hidden_coms + i * p->leaf_com_bytes, p->leaf_com_bytes);
      }
    }
    hs_absorb_squeeze_batch(voles->h_sponges, member,
                            (hs_strided_input){voles->leaf_coms, batch_bytes, batch_bytes},
                            (hs_strided_output){}, p->field.flags);
  }
  for (size_t member = 0; member < instance_count; member++) {
    uint8_t h_i[2 * FAEST_MAX_LAMBDA_BYTES];
    hs_faest_hash_final(&voles->h_sponges[member], FAEST_H1, h_i, 2 * p->lambda_bytes);
    hs_sponge_absorb(com_sponge, h_i, 2 * p->lambda_bytes);
    store_small_vole(voles, p, voles->sums + member * sum_blocks, first_i + member);
  }
}

void hs_faest_bavc_commit_leaves(const faest_small_voles *voles, const faest_bavc *bavc,
                                 uint8_t *com, const faest_opening *opening,
                                 const uint8_t *hidden_coms) {
  const faest_params *p = bavc->p;
  hs_sponge com_sponge;
  hs_faest_hash_init(&com_sponge, p, nullptr, 0);
  for (size_t i = 0; i < p->tau; i += voles->group_size) {
    commit_group(voles, bavc, &com_sponge, i, hs_min(voles->group_size, p->tau - i), opening,
                 hidden_coms);
  }
  hs_faest_hash_final(&com_sponge, FAEST_H1, com, 2 * p->lambda_bytes);
}

void hs_faest_bavc_open(const faest_bavc *bavc, const faest_opening *opening, uint8_t *hidden_coms,
                        uint8_t *revealed_nodes) {
  const faest_params *p = bavc->p;
  const size_t lane_count = bavc->prg->aes.lane_count;
  for (size_t first_i = 0; first_i < p->tau; first_i += lane_count) {
    const size_t instance_count = hs_min(lane_count, p->tau - first_i);
    for (size_t i = first_i; i < first_i + instance_count; i++) {
      hs_copy_bytes(bavc->sd + (i - first_i) * p->lambda_bytes,
                    hs_ggm_get_node(&bavc->tree, 0, get_pos_in_tree(p, i, opening->I[i])),
                    p->lambda_bytes);
    }
    hs_faest_prg_set_seeds(bavc->prg, bavc->sd, p->lambda_bytes, instance_count);
    commit_leaf_batch(bavc, hidden_coms + first_i * p->leaf_com_bytes, first_i, 1);
  }
  hs_zero_bytes(revealed_nodes, p->T_open * p->lambda_bytes);
  for (size_t i = 0; i < opening->node_count; i++) {
    hs_copy_bytes(revealed_nodes + i * p->lambda_bytes,
                  hs_ggm_get_node(&bavc->tree, 0, opening->node_indices[i]), p->lambda_bytes);
  }
}
