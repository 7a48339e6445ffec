#include "schemes/mesquite/executions.h"

#include "kernels/gf4/gf4.h"

/* Maximum executions per batch, by default and with HEADSIGN_LOW_MEMORY: multiples of the GF(4)
 * kernel's largest and smallest lane counts, respectively. */
constexpr size_t MAX_BATCH_SIZE = 256;
constexpr size_t LOW_MEMORY_BATCH_SIZE = 32;

size_t hs_mesquite_get_batch_capacity(const mesquite_params *params, unsigned flags) {
  return hs_min(params->M, flags & HEADSIGN_LOW_MEMORY ? LOW_MEMORY_BATCH_SIZE : MAX_BATCH_SIZE);
}

/* Step 2: left || right = H(7, k, j, 0; node k) */
static void expand_party_tree_level(const void *context, const hs_ggm_level *level) {
  const mesquite_batch *batch = context;
  hs_mesquite_expand_tree_level(batch->hasher, MESQUITE_PARTY_TREE, level, batch->executions);
}

static void allocate_step_buffers(mesquite_batch *batch, size_t capacity, hs_arena *arena) {
  const mesquite_params *params = batch->hasher->params;
  const size_t y_offset =
      hs_round_up(hs_gf4_get_scratch_bytes(params->n, params->N), HS_ARENA_ALIGNMENT);
  const size_t sums_offset = y_offset + capacity * params->N * params->vector_bytes;
  const size_t hashes_offset = sums_offset + capacity * params->vector_bytes;
  uint8_t *shared_buffer =
      hs_arena_alloc(arena, hs_max(hashes_offset + capacity * params->digest_bytes,
                                   capacity * params->N * params->digest_bytes));
  if (shared_buffer) {
    batch->commitments = batch->scratch = shared_buffer;
    batch->r = batch->y = shared_buffer + y_offset;
    batch->y_sums = shared_buffer + sums_offset;
    batch->y_hashes = shared_buffer + hashes_offset;
  }
}

void hs_mesquite_allocate_batch(mesquite_batch *batch, const mesquite_hasher *hasher,
                                hs_arena *arena) {
  const mesquite_params *params = hasher->params;
  const size_t capacity = hs_mesquite_get_batch_capacity(params, hasher->flags);
  batch->hasher = hasher;
  batch->party_trees = (hs_ggm_trees){.shape = hs_ggm_make_shape(params->N, HS_GGM_SINGLE_CHUNK),
                                      .capacity = capacity,
                                      .node_bytes = params->seed_bytes,
                                      .expand = expand_party_tree_level,
                                      .context = batch};
  hs_ggm_allocate_trees(&batch->party_trees, arena, arena);
  batch->paths =
      hs_arena_alloc(arena, hs_min(capacity, params->tau) * mesquite_get_path_bytes(params));
  batch->shares = hs_arena_alloc(arena, capacity * params->N * 2 * params->vector_bytes);
  batch->z = hs_arena_alloc(arena, capacity * params->vector_bytes);
  batch->skip = hs_arena_alloc(arena, capacity * params->N);
  allocate_step_buffers(batch, capacity, arena);
}

void hs_mesquite_load_batch(mesquite_batch *batch, const uint16_t *executions, size_t count,
                            const mesquite_trees *trees, const uint32_t *hidden_parties) {
  const mesquite_params *params = batch->hasher->params;
  batch->execution_count = batch->party_trees.tree_count =
      hs_min(count, batch->party_trees.capacity);
  batch->executions = executions;
  batch->hidden_parties = hidden_parties;
  for (size_t index = 0; trees && index < batch->execution_count; index++) {
    hs_copy_bytes(batch->party_trees.nodes + index * params->seed_bytes,
                  mesquite_get_seed_node(trees, params->M + executions[index]), params->seed_bytes);
  }
}

/* out_i = H(domain, 0, j, i; seed), for each party i < `party_count` that is not hidden. */
static void hash_seeds(const mesquite_batch *batch, mesquite_domain domain, size_t party_count,
                       hs_strided_output out) {
  const mesquite_params *params = batch->hasher->params;
  const size_t N = params->N;
  uint64_t *tags = batch->hasher->tags;
  uint8_t *skip = batch->skip;
  for (size_t index = 0; index < batch->execution_count; index++) {
    const size_t j = batch->executions[index];
    const size_t hidden_party = batch->hidden_parties ? batch->hidden_parties[index] : N;
    for (size_t i = 0; i < N; i++) {
      *tags++ = mesquite_encode_tag(domain, 0, j, i);
      *skip++ = i == hidden_party || i >= party_count;
    }
  }
  hs_mesquite_hash_batch(
      batch->hasher,
      &(hs_keccak_batch){.parts[1] = {batch->seeds, params->seed_bytes, params->seed_bytes},
                         .out = out,
                         .count = batch->execution_count * N,
                         .skip = batch->skip});
}

void hs_mesquite_derive_shares(mesquite_batch *batch) {
  const mesquite_params *params = batch->hasher->params;
  const hs_ggm_opening paths = {.nodes = batch->paths,
                                .tree_stride = mesquite_get_path_bytes(params),
                                .hidden_leaves = batch->hidden_parties};
  batch->seeds =
      hs_ggm_expand_chunk(&batch->party_trees, 0, batch->hidden_parties ? &paths : nullptr);
  hash_seeds(
      batch, MESQUITE_SHARES, params->N,
      (hs_strided_output){batch->shares, 2 * params->vector_bytes, 2 * params->vector_bytes});
}

/* Writes to `sum` the XOR of `count` vectors that are `stride` bytes apart. If `vector_bytes` is
 * not a multiple of the block size, the last block overlaps the previous block. */
static void sum_vectors(uint8_t *sum, size_t vector_bytes, const uint8_t *vectors, size_t stride,
                        size_t count) {
  for (size_t start = 0; start < vector_bytes; start += sizeof(hs_block)) {
    const size_t offset = hs_min(start, vector_bytes - sizeof(hs_block));
    hs_block total = {0};
    for (size_t i = 0; i < count; i++) {
      total ^= *(const hs_block *)(vectors + i * stride + offset);
    }
    // NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): vector_bytes <= MESQUITE_MAX_VECTOR_BYTES
    *(hs_block *)(sum + offset) = total;
  }
}

void hs_mesquite_derive_corrections(const mesquite_batch *batch, const hs_quadratic_map *F) {
  const size_t N = batch->hasher->params->N;
  const size_t vector_bytes = batch->hasher->params->vector_bytes;
  for (size_t index = 0; index < batch->execution_count; index++) {
    const mesquite_share first = mesquite_get_share(batch, index, 0);
    sum_vectors(batch->r + index * vector_bytes, vector_bytes, first.u, 2 * vector_bytes, N);
    sum_vectors(mesquite_get_correction(batch, index), vector_bytes, first.v, 2 * vector_bytes,
                N - 1);
  }
  hs_gf4_evaluate_batch(
      &(hs_gf4_batch){.F = F,
                      .count = batch->execution_count,
                      .z = {batch->r, vector_bytes},
                      .image = {mesquite_get_correction(batch, 0), N * 2 * vector_bytes},
                      .scratch = batch->scratch});
}

void hs_mesquite_mask_secret(const mesquite_batch *batch, const uint8_t *s) {
  const mesquite_params *params = batch->hasher->params;
  for (size_t index = 0; index < batch->execution_count; index++) {
    uint8_t *z = mesquite_get_z(batch, index);
    sum_vectors(z, params->vector_bytes, mesquite_get_share(batch, index, 0).u,
                2 * params->vector_bytes, params->N); /* z  = r */
    hs_xor_bytes(z, s, params->vector_bytes);         /* z += s */
  }
}

static uint8_t *get_y(const mesquite_batch *batch, size_t index, size_t i) {
  return batch->y + (index * batch->hasher->params->N + i) * batch->hasher->params->vector_bytes;
}

/* Computes y_i = v_i + G(u_i, z) for every party, and the expected sum t + F(z) for every
 * execution. */
[[gnu::noinline]] static void evaluate_broadcasts(const mesquite_batch *batch,
                                                  const hs_quadratic_map *F, const uint8_t *t) {
  const size_t N = batch->hasher->params->N;
  const size_t vector_bytes = batch->hasher->params->vector_bytes;
  hs_gf4_polar polars[MESQUITE_MAX_PARTIES];
  for (size_t i = 0; i < N; i++) {
    polars[i] = (hs_gf4_polar){.u = {mesquite_get_share(batch, 0, i).u, N * 2 * vector_bytes},
                               .sum = {get_y(batch, 0, i), N * vector_bytes}};
  }
  for (size_t index = 0; index < batch->execution_count; index++) {
    uint8_t *y = get_y(batch, index, 0);
    const uint8_t *v = mesquite_get_share(batch, index, 0).v;
    for (size_t i = 0; i < N; i++, y += vector_bytes, v += 2 * vector_bytes) {
      hs_copy_bytes(y, v, vector_bytes);
    }
    hs_copy_bytes(batch->y_sums + index * vector_bytes, t, vector_bytes);
  }
  hs_gf4_evaluate_batch(&(hs_gf4_batch){.F = F,
                                        .count = batch->execution_count,
                                        .z = {batch->z, vector_bytes},
                                        .image = {batch->y_sums, vector_bytes},
                                        .polars = polars,
                                        .polar_count = N,
                                        .scratch = batch->scratch});
}

/* Adjusts one broadcast of execution `index` so that its N broadcasts sum to t + F(z). The verifier
 * adjusts the hidden party's broadcast. The signer adjusts the broadcast of party N - 1 and adds
 * the same difference to v_(N-1), which yields the correction without evaluating F(r). */
static void correct_broadcast(const mesquite_batch *batch, size_t index) {
  const mesquite_params *params = batch->hasher->params;
  const size_t corrected_party =
      batch->hidden_parties ? batch->hidden_parties[index] : params->N - 1;
  uint8_t difference[MESQUITE_MAX_VECTOR_BYTES];
  sum_vectors(difference, params->vector_bytes, get_y(batch, index, 0), params->vector_bytes,
              params->N);
  hs_xor_bytes(difference, batch->y_sums + index * params->vector_bytes, params->vector_bytes);
  hs_xor_bytes(get_y(batch, index, corrected_party), difference, params->vector_bytes);
  if (!batch->hidden_parties) {
    hs_xor_bytes(mesquite_get_correction(batch, index), difference, params->vector_bytes);
  }
}

void hs_mesquite_run_online_phase(const mesquite_batch *batch, const hs_quadratic_map *F,
                                  const uint8_t *t, const mesquite_trees *trees) {
  const mesquite_params *params = batch->hasher->params;
  /* The hidden party's u_i || v_i cancels in correct_broadcast(), but must be initialized. */
  for (size_t index = 0; batch->hidden_parties && index < batch->execution_count; index++) {
    hs_zero_bytes(mesquite_get_share(batch, index, batch->hidden_parties[index]).u,
                  2 * params->vector_bytes);
  }
  evaluate_broadcasts(batch, F, t);

  /* leaf j = H(5, 0, j, 0; y_0 || ... || y_(N-1)) */
  for (size_t index = 0; index < batch->execution_count; index++) {
    correct_broadcast(batch, index);
    batch->hasher->tags[index] =
        mesquite_encode_tag(MESQUITE_BROADCASTS, 0, batch->executions[index], 0);
  }
  hs_mesquite_hash_batch(
      batch->hasher,
      &(hs_keccak_batch){.parts[1] = {batch->y, params->N * params->vector_bytes,
                                      params->N * params->vector_bytes},
                         .out = {batch->y_hashes, params->digest_bytes, params->digest_bytes},
                         .count = batch->execution_count});
  for (size_t index = 0; index < batch->execution_count; index++) {
    hs_copy_bytes(mesquite_get_merkle_node(trees, params->M + batch->executions[index]),
                  batch->y_hashes + index * params->digest_bytes, params->digest_bytes);
  }
}

void hs_mesquite_commit_to_parties(const mesquite_batch *batch) {
  const mesquite_params *params = batch->hasher->params;
  const size_t last_party = params->N - 1;
  hash_seeds(batch, MESQUITE_COMMITMENT, last_party,
             (hs_strided_output){batch->commitments, params->digest_bytes, params->digest_bytes});

  /* The commitment of party N - 1 also covers the correction: H(4, 0, j, N - 1; seed ||
   * v_(N-1)). */
  for (size_t index = 0; index < batch->execution_count; index++) {
    batch->hasher->tags[index] =
        mesquite_encode_tag(MESQUITE_COMMITMENT, 0, batch->executions[index], last_party);
    batch->skip[index] = batch->hidden_parties && batch->hidden_parties[index] == last_party;
  }
  hs_mesquite_hash_batch(
      batch->hasher,
      &(hs_keccak_batch){.parts[1] = {batch->seeds + last_party * params->seed_bytes,
                                      params->N * params->seed_bytes, params->seed_bytes},
                         .parts[2] = {mesquite_get_correction(batch, 0),
                                      params->N * 2 * params->vector_bytes, params->vector_bytes},
                         .out = {mesquite_get_commitment(batch, 0, last_party),
                                 params->N * params->digest_bytes, params->digest_bytes},
                         .count = batch->execution_count,
                         .skip = batch->skip});
}
