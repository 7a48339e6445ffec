#include "schemes/rainier_banquet/parties.h"

constexpr size_t MAX_CACHED_TAPE_BYTES = 8 << 20;
constexpr size_t LEAVES_PER_BATCH = 256; /* enough leaves that few SIMD lanes are unused */

/* com = H(salt || e || i || seed), for up to `count` leaves starting at index `first`. Returns the
 * number of commitments computed, which is at least `min_count`. */
static size_t commit_to_seeds(mpc_parties *parties, hs_strided_output out, const uint8_t *seeds,
                              size_t first, size_t min_count, size_t count) {
  const mpc_hasher *hasher = &parties->trees.hasher;
  const size_t seed_bytes = hasher->mpc->seed_bytes;
  hs_sponge prefix;
  hs_mpc_hash_init(&prefix, hasher->mpc, hasher->salt, MPC_SALT_BYTES);
  const hs_keccak_batch batch = {.prefix = &prefix,
                                 .parts = {mpc_get_labels(hasher, first),
                                           {seeds + first * seed_bytes, seed_bytes, seed_bytes}},
                                 .out = out,
                                 .count = count,
                                 .skip = hasher->skip + first};
  return hs_mpc_hash_batch_interleaved(&parties->hashes, &batch, min_count);
}

/* Writes the commitments of `count` leaves, starting at `leaf_index`, to `out`. Unused SIMD lanes
 * compute the commitments of later repetitions in advance.
 * Requires: trees.all_resident, and `out.length` is a multiple of sizeof(hs_block). */
[[gnu::noinline]] static void commit_with_lookahead(mpc_parties *parties, hs_strided_output out,
                                                    size_t leaf_index, size_t count) {
  const size_t first_uncommitted = parties->committed_count;
  const size_t digest_bytes = out.length;
  parties->committed_count +=
      commit_to_seeds(parties,
                      (hs_strided_output){parties->commitments + first_uncommitted * digest_bytes,
                                          digest_bytes, digest_bytes},
                      parties->trees.leaves, first_uncommitted,
                      hs_max(leaf_index + count, first_uncommitted) - first_uncommitted,
                      mpc_get_resident_leaf_count(&parties->trees) - first_uncommitted);
  const uint8_t *source = parties->commitments + leaf_index * digest_bytes;
  for (; count > 0; count--, out.bytes += out.stride) {
    for (size_t offset = 0; offset < digest_bytes;
         offset += sizeof(hs_block), source += sizeof(hs_block)) {
      *(hs_block *)(out.bytes + offset) = *(const hs_block *)source;
    }
  }
}

static size_t get_tape_stride(const mpc_params *mpc) {
  return hs_round_up(mpc->tape_bytes, sizeof(hs_block));
}

/* tape = H(seed || salt || e || i), for `chunk` and the other repetitions of its batch. The output
 * length is rounded up to 64-bit words, which are faster to store and require no extra
 * permutation. */
static void expand_tapes(const mpc_parties *parties, const mpc_chunk *chunk, size_t leaf_index) {
  const mpc_seed_trees *trees = &parties->trees;
  const mpc_hasher *hasher = &trees->hasher;
  const size_t seed_bytes = hasher->mpc->seed_bytes;
  const size_t leaf_count = parties->repetitions_per_batch << trees->ggm.shape.chunk_depth;
  hs_sponge prefix;
  hs_mpc_hash_init(&prefix, hasher->mpc, nullptr, 0);
  hs_hash_batch(
      &(hs_keccak_batch){
          .prefix = &prefix,
          .parts = {{trees->leaves + leaf_index * seed_bytes, seed_bytes, seed_bytes},
                    {hasher->salt, 0, MPC_SALT_BYTES},
                    mpc_get_labels(hasher, leaf_index)},
          .out = {chunk->tapes, chunk->stride, hs_round_up(hasher->mpc->tape_bytes, 8)},
          .count = hs_min(leaf_count, mpc_get_resident_leaf_count(trees) - leaf_index),
          .skip = hasher->skip + leaf_index},
      hasher->flags);
}

/* Returns the distance in bytes between the first tapes of consecutive repetitions. In a batch of
 * several repetitions, tapes are indexed like the leaves, including absent leaves. */
static size_t get_repetition_stride(const mpc_parties *parties, const mpc_params *mpc) {
  return (parties->repetitions_per_batch > 1 ? (size_t)1 << mpc->depth : mpc->N) *
         get_tape_stride(mpc);
}

void hs_mpc_allocate_parties(mpc_parties *parties, const mpc_params *mpc, hs_call *call,
                             bool is_signer) {
  hs_mpc_allocate_trees(&parties->trees, mpc, call);
  parties->parties_per_chunk = hs_min(mpc->N, (size_t)1 << parties->trees.ggm.shape.chunk_depth);
  parties->repetitions_per_batch =
      parties->trees.all_resident ? hs_max(LEAVES_PER_BATCH >> mpc->depth, 1) : 1;
  const size_t all_tape_bytes = mpc->tau * get_repetition_stride(parties, mpc);
  parties->caches_tapes =
      is_signer && !(call->flags & HEADSIGN_LOW_MEMORY) && all_tape_bytes <= MAX_CACHED_TAPE_BYTES;
  const size_t batch_tape_bytes =
      (parties->repetitions_per_batch - 1) * get_repetition_stride(parties, mpc) +
      parties->parties_per_chunk * get_tape_stride(mpc);
  parties->tapes = hs_arena_alloc_padded(&call->arena,
                                         parties->caches_tapes ? all_tape_bytes : batch_tape_bytes);
  if (parties->trees.all_resident) {
    parties->commitments = hs_arena_alloc(
        &call->arena, mpc_get_resident_leaf_count(&parties->trees) * mpc->digest_bytes);
    parties->committed_count = 0;
  }
}

void hs_mpc_derive_salt_and_roots(mpc_parties *parties, uint16_t tag, hs_bytes secret_key,
                                  hs_bytes message) {
  mpc_seed_trees *trees = &parties->trees;
  const mpc_params *mpc = trees->hasher.mpc;
  hs_sponge stream;
  hs_mpc_hash_init(&stream, mpc, (const uint8_t *)&tag, sizeof tag);
  hs_sponge_absorb(&stream, secret_key.bytes, secret_key.length);
  hs_sponge_absorb(&stream, message.bytes, message.length);
  hs_sponge_squeeze(&stream, trees->hasher.salt, MPC_SALT_BYTES);
  hs_sponge_squeeze(&stream, trees->roots, mpc->tau * mpc->seed_bytes);
}

bool hs_mpc_parse_signature(mpc_parties *parties, hs_bytes signature) {
  mpc_seed_trees *trees = &parties->trees;
  const mpc_params *mpc = trees->hasher.mpc;
  if (signature.length != mpc_get_signature_bytes(mpc)) {
    return false;
  }
  const mpc_header header = mpc_get_header(signature.bytes, mpc);
  trees->signature = signature.bytes;
  hs_copy_bytes(trees->hasher.salt, header.salt, MPC_SALT_BYTES);
  hs_mpc_sample_hidden_parties(trees->hidden_parties, mpc, header.last_digest);
  return hs_mpc_has_canonical_paths(trees);
}

bool hs_mpc_advance_chunk(const mpc_parties *parties, mpc_chunk *chunk) {
  chunk->first_party += chunk->count;
  chunk->count =
      hs_min(parties->parties_per_chunk, parties->trees.hasher.mpc->N - chunk->first_party);
  return chunk->count != 0;
}

void hs_mpc_expand_tapes_and_commit(mpc_parties *parties, mpc_chunk *chunk, uint8_t *commitments,
                                    size_t stride) {
  mpc_seed_trees *trees = &parties->trees;
  const mpc_params *mpc = trees->hasher.mpc;
  const size_t e = chunk->e;
  const size_t index_in_batch = e & (parties->repetitions_per_batch - 1);
  chunk->stride = get_tape_stride(mpc);
  chunk->tapes = parties->tapes +
                 (parties->caches_tapes ? e : index_in_batch) * get_repetition_stride(parties, mpc);
  if (parties->caches_tapes) {
    chunk->tapes += chunk->first_party * chunk->stride;
    if (!commitments) {
      return;
    }
  }
  const size_t leaf_index = hs_mpc_expand_seeds(trees, e, chunk->first_party);
  if (index_in_batch == 0) {
    expand_tapes(parties, chunk, leaf_index);
  }
  const size_t hidden_index =
      trees->signature ? trees->hidden_parties[e] - chunk->first_party : SIZE_MAX;
  if (hidden_index < chunk->count) {
    hs_zero_bytes(mpc_get_tape(chunk, hidden_index), chunk->stride);
  }
  if (!commitments) {
    return;
  }
  const hs_strided_output out = {commitments, stride, mpc->digest_bytes};
  if (trees->all_resident) {
    commit_with_lookahead(parties, out, leaf_index, chunk->count);
  } else {
    commit_to_seeds(parties, out, trees->leaves, 0, chunk->count, chunk->count);
  }
  if (hidden_index < chunk->count) {
    hs_copy_bytes(commitments + hidden_index * stride,
                  mpc_get_opening(trees->signature, e, mpc).commitment, out.length);
  }
}

bool hs_mpc_verify_digests(mpc_parties *parties) {
  const mpc_params *mpc = parties->trees.hasher.mpc;
  const size_t bytes = mpc->digest_bytes;
  uint8_t digests[2 * MPC_MAX_DIGEST_BYTES]; /* contiguous, as in the signature */
  hs_sponge_squeeze(hs_mpc_flush_hash(&parties->hashes, MPC_FIRST_HASH), digests, bytes);
  hs_sponge_squeeze(hs_mpc_flush_hash(&parties->hashes, MPC_LAST_HASH), digests + bytes, bytes);
  return hs_ct_equal(digests, mpc_get_header(parties->trees.signature, mpc).first_digest,
                     2 * bytes);
}

size_t hs_mpc_write_openings(mpc_parties *parties, uint8_t *signature) {
  mpc_seed_trees *trees = &parties->trees;
  const mpc_hasher *hasher = &trees->hasher;
  const mpc_params *mpc = hasher->mpc;
  const mpc_header header = mpc_get_header(signature, mpc);
  const size_t count = trees->ggm.tree_count;
  hs_copy_bytes(header.salt, hasher->salt, MPC_SALT_BYTES);
  hs_mpc_sample_hidden_parties(trees->hidden_parties, mpc, header.last_digest);
  for (size_t first = 0; first < mpc->tau; first += count) {
    const uint8_t *seeds = hs_mpc_open_trees(trees, signature, first);
    for (size_t e = first; e < first + count; e++) {
      const size_t digest_bytes = mpc->digest_bytes;
      const hs_strided_output out = {mpc_get_opening(signature, e, mpc).commitment, 0,
                                     digest_bytes};
      if (trees->all_resident) {
        const size_t leaf_index = (e << mpc->depth) + trees->hidden_parties[e];
        hs_copy_bytes(out.bytes, parties->commitments + leaf_index * digest_bytes, digest_bytes);
      } else {
        mpc_write_label(hasher, 0, e, trees->hidden_parties[e]);
        hasher->skip[0] = 0;
        commit_to_seeds(parties, out, seeds, 0, 1, 1);
      }
    }
  }
  const size_t length = mpc_get_signature_bytes(mpc);
  HS_DECLASSIFY(signature, length); /* The finished proof is zero-knowledge. */
  return length;
}
