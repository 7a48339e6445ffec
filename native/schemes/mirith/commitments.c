/* Phase 1, from the leaf seeds to h1:
 *
 *     com_i = H(salt || u32(l) || u32(i) || seed_i), with aux appended for the last leaf
 *     block = com_0 || ... || com_(N-1)                       (non-hypercube)
 *     block = H(salt || u32(l) || com_0 || ... || com_(N-1))  (hypercube) */
#include "schemes/mirith/proof.h"

constexpr size_t INDEX_PAIR_BYTES = sizeof(uint64_t);

HS_INLINE void write_index_pair(uint8_t *indices, size_t slot, size_t l, size_t i) {
  hs_store64(indices + slot * INDEX_PAIR_BYTES, l | (uint64_t)i << 32);
}

/* The leaves of one Keccak batch: slots `first` + i * `stride` of `seeds`, for i < `count`. */
typedef struct leaf_batch {
  const uint8_t *seeds;
  size_t first, stride, count;
  bool with_aux; /* if true, leaf i is from repetition i and its aux is appended */
} leaf_batch;

static void commit_to_batch(const mirith_proof *proof, hs_strided_output com, leaf_batch batch) {
  const size_t seed_bytes = proof->p.seed_bytes;
  const size_t aux_bytes = batch.with_aux ? proof->p.aux_bytes : 0;
  const uint8_t *indices = proof->commitments.indices + batch.first * INDEX_PAIR_BYTES;
  hs_hash_batch(
      &(hs_keccak_batch){
          .prefix = &proof->sponges.H,
          .parts = {{indices, batch.stride * INDEX_PAIR_BYTES, INDEX_PAIR_BYTES},
                    {batch.seeds + batch.first * seed_bytes, batch.stride * seed_bytes, seed_bytes},
                    {proof->group.aux, aux_bytes, aux_bytes}},
          .out = {com.bytes + batch.first * com.stride, batch.stride * com.stride, com.length},
          .count = batch.count,
          .skip = proof->chunk.skip},
      proof->flags);
}

void hs_mirith_commit_to_hidden_leaves(const mirith_proof *proof, uint8_t *openings,
                                       const uint8_t *seeds) {
  const mirith_params *p = &proof->p;
  const mirith_group *group = &proof->group;
  const hs_strided_output com = {mirith_get_opening(openings, 0, p).commitment, p->opening_bytes,
                                 p->digest_bytes};
  for (unsigned is_last = 0; is_last < 2; is_last++) {
    for (size_t l = 0; l < group->count; l++) {
      write_index_pair(proof->commitments.indices, l, group->first + l, group->i_star[l]);
      proof->chunk.skip[l] = mirith_is_last_leaf_hidden(proof, l) != is_last;
    }
    commit_to_batch(proof, com, (leaf_batch){seeds, 0, 1, group->count, is_last});
  }
}

/* Commits to every leaf of the chunk. The last leaf of each repetition is hashed in a second batch,
 * because its input also includes aux. The verifier copies each hidden leaf's commitment from the
 * signature. */
static void commit_to_leaves(const mirith_proof *proof) {
  const mirith_params *p = &proof->p;
  const mirith_group *group = &proof->group;
  const size_t first = proof->chunk.first;
  const size_t count = proof->chunk.count;
  const bool has_last_leaf = mirith_is_last_chunk(proof);
  const hs_strided_output com = {proof->commitments.com, p->digest_bytes, p->digest_bytes};
  uint8_t *indices = proof->commitments.indices;
  uint8_t *skip = proof->chunk.skip;
  hs_zero_bytes(skip, group->count * count);
  for (size_t l = 0; l < group->count; l++) {
    const size_t repetition = group->first + l;
    for (size_t i = 0; i < count; i++) {
      write_index_pair(indices, l * count + i, repetition, first + i);
    }
    skip[(l + 1) * count - 1] = has_last_leaf;
    const size_t slot = hs_mirith_find_hidden_leaf(proof, l);
    if (slot != SIZE_MAX) {
      skip[slot] = 1;
      hs_copy_bytes(com.bytes + slot * com.stride,
                    mirith_get_opening(group->openings, l, p).commitment, com.length);
    }
  }
  commit_to_batch(proof, com, (leaf_batch){proof->chunk.seeds, 0, 1, group->count * count, false});
  if (has_last_leaf) {
    for (size_t l = 0; l < group->count; l++) {
      skip[l] = mirith_is_last_leaf_unknown(proof, l);
    }
    commit_to_batch(proof, com,
                    (leaf_batch){proof->chunk.seeds, count - 1, count, group->count, true});
  }
}

/* Hashes each hypercube block in one call, when `rows` contains all N commitments of each
 * repetition. u32(l) is read from the index pair of the repetition's first leaf. */
static void hash_whole_blocks(const mirith_proof *proof, hs_strided_input rows,
                              hs_strided_output blocks) {
  const hs_strided_input repetitions = {proof->commitments.indices,
                                        proof->chunk.count * INDEX_PAIR_BYTES, 4};
  hs_hash_batch(&(hs_keccak_batch){.prefix = &proof->sponges.H,
                                   .parts = {repetitions, rows},
                                   .out = blocks,
                                   .count = proof->group.count},
                proof->flags);
}

static void init_block_hashes(const mirith_proof *proof) {
  for (size_t l = 0; l < proof->group.count; l++) {
    hs_sponge *hash = &proof->commitments.hashes[l];
    uint8_t repetition[4];
    hs_store32(repetition, (uint32_t)(proof->group.first + l));
    hs_copy_bytes((uint8_t *)hash, (const uint8_t *)&proof->sponges.H, sizeof *hash);
    hs_sponge_absorb(hash, repetition, sizeof repetition);
  }
}

void hs_mirith_commit_to_chunk(const mirith_proof *proof, hs_sponge *h1) {
  const mirith_commitments *commitments = &proof->commitments;
  const size_t digest_bytes = proof->p.digest_bytes;
  const size_t row_bytes = proof->chunk.count * digest_bytes;
  size_t output_bytes = row_bytes; /* bytes that this chunk adds to each block */
  commit_to_leaves(proof);
  if (proof->p.hypercube) {
    output_bytes = mirith_is_last_chunk(proof) ? digest_bytes : 0;
    const hs_strided_input rows = {commitments->com, row_bytes, row_bytes};
    const hs_strided_output blocks = {commitments->blocks, digest_bytes, output_bytes};
    if (proof->chunk.is_whole_proof) {
      hash_whole_blocks(proof, rows, blocks);
    } else {
      if (proof->chunk.first == 0) {
        init_block_hashes(proof);
      }
      hs_absorb_squeeze_batch(commitments->hashes, proof->group.count, rows, blocks, proof->flags);
    }
  }
  if (h1) {
    hs_sponge_absorb(h1, commitments->blocks, proof->group.count * output_bytes);
  }
}
