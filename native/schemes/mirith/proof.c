/* Workspace allocation for a proof, and the serialization of its responses. */
#include "schemes/mirith/proof.h"

/* log2 of the leaves per repetition in one chunk. 2^6 leaves fill the Keccak batches and fit in an
 * L2 cache. */
constexpr unsigned CHUNK_DEPTH = 6;
constexpr unsigned LOW_MEMORY_CHUNK_DEPTH = 2;

static unsigned get_chunk_depth(const mirith_params *p, bool low_memory) {
  if (low_memory) {
    return LOW_MEMORY_CHUNK_DEPTH;
  }
  /* A non-hypercube parameter set absorbs its commitments into h1 repetition by repetition, so a
   * group of several repetitions must expand each tree in one chunk. */
  return p->hypercube ? CHUNK_DEPTH : HS_GGM_SINGLE_CHUNK;
}

static void allocate_group(mirith_group *group, const mirith_params *p, hs_arena *scratch) {
  group->openings = nullptr;
  group->i_star = hs_arena_alloc(scratch, group->capacity * sizeof *group->i_star);
  group->share_sums = hs_arena_alloc_padded(scratch, group->capacity * p->share_bytes);
  group->S = mirith_allocate_matrices(scratch, &p->A, group->capacity);
}

static void allocate_leaves(mirith_proof *proof, hs_arena *scratch, hs_arena *persistent) {
  const mirith_params *p = &proof->p;
  mirith_chunk *chunk = &proof->chunk;
  mirith_commitments *commitments = &proof->commitments;
  const size_t repetition_count = proof->group.capacity;
  const size_t leaf_count = repetition_count * chunk->count;
  hs_arena *arena = chunk->is_whole_proof ? persistent : scratch;
  hs_ggm_allocate_trees(&chunk->trees, arena, scratch);
  chunk->shares = hs_arena_alloc_padded(arena, leaf_count * p->share_bytes);
  chunk->skip = hs_arena_alloc(scratch, leaf_count);
  commitments->indices = hs_arena_alloc(scratch, leaf_count * sizeof(uint64_t));
  commitments->blocks = commitments->com = hs_arena_alloc(arena, leaf_count * p->digest_bytes);
  if (p->hypercube) {
    commitments->blocks = hs_arena_alloc(persistent, repetition_count * p->digest_bytes);
    commitments->hashes =
        hs_arena_alloc(scratch, chunk->is_whole_proof ? 0 : repetition_count * sizeof(hs_sponge));
  }
}

static void allocate_simulation(mirith_proof *proof, hs_arena *scratch) {
  const mirith_params *p = &proof->p;
  mirith_simulation *simulation = &proof->simulation;
  const size_t repetition_count = proof->group.capacity;
  const size_t party_count = p->hypercube ? p->D : proof->chunk.count;
  /* `simulation->M` stores [M] of `matrix_count` parties, or one [M_R] per repetition. */
  const size_t matrix_count = p->hypercube ? repetition_count * party_count : party_count;
  simulation->M = hs_arena_alloc_padded(
      scratch, hs_max(matrix_count * p->M.bytes, repetition_count * p->M_R.bytes));
  simulation->RM = mirith_allocate_matrices(scratch, &p->RM, party_count);
  simulation->K = mirith_allocate_matrices(scratch, &p->K, party_count);
  simulation->SK_C = mirith_allocate_matrices(scratch, &p->C, party_count);
  if (p->hypercube) {
    simulation->broadcasts = hs_arena_alloc(scratch, repetition_count * party_count *
                                                         mirith_get_dimension_record_bytes(p));
    simulation->digests = hs_arena_alloc(scratch, repetition_count * party_count * p->digest_bytes);
  } else {
    simulation->broadcasts = hs_arena_alloc(scratch, party_count * p->RM.bytes);
  }
}

void hs_mirith_allocate_proof(mirith_proof *proof, hs_call *call, hs_arena *persistent) {
  const mirith_params *p = &proof->p;
  const bool low_memory = call->flags & HEADSIGN_LOW_MEMORY;
  hs_mirith_init_params(&proof->p, call->algorithm);
  const hs_ggm_shape shape = hs_ggm_make_shape(p->N, get_chunk_depth(p, low_memory));
  proof->flags = call->flags;
  proof->group.capacity = low_memory ? 1 : p->tau;
  proof->chunk.count = (size_t)1 << shape.chunk_depth;
  proof->chunk.is_whole_proof = proof->chunk.count == p->N;
  proof->chunk.trees = (hs_ggm_trees){.shape = shape,
                                      .capacity = proof->group.capacity,
                                      .node_bytes = p->seed_bytes,
                                      .expand = hs_mirith_expand_tree_level,
                                      .context = proof};
  allocate_group(&proof->group, p, &call->arena);
  allocate_leaves(proof, &call->arena, persistent);
  allocate_simulation(proof, &call->arena);
  hs_mirith_allocate_instance(&proof->instance, p, call);
}

void hs_mirith_select_group(mirith_proof *proof, size_t first) {
  mirith_group *group = &proof->group;
  group->first = first;
  group->count = proof->chunk.trees.tree_count = hs_min(group->capacity, proof->p.tau - first);
}

void hs_mirith_transfer_response(const mirith_proof *proof, size_t l, mirith_nibble_stream *stream,
                                 void (*transfer)(mirith_nibble_stream *, mirith_matrix)) {
  if (!mirith_is_last_leaf_hidden(proof, l)) {
    const mirith_aux aux = mirith_get_aux(proof->group.aux, l, &proof->p);
    transfer(stream, aux.alpha);
    transfer(stream, aux.K);
    transfer(stream, aux.C);
  }
  transfer(stream, mirith_get_S(proof, l));
}
