/* Phase 3: the broadcast of each party in the MPC protocol (figure 1), for the challenge R.
 *
 *     [M] = [M_L | M_R] = sum [alpha_j] M_j, plus M_0 for exactly one party of a sharing
 *     [S] = R [M_R] + [A]
 *     [V] = S [K] - R [M_L] - [C]
 *
 * The [V] sum to zero when M_L = M_R K and C = A K.
 *
 * The simulated parties are the leaves in a non-hypercube parameter set, and main party 0 of each
 * dimension in a hypercube parameter set (section 3.4). The verifier cannot simulate a party that
 * contains the hidden leaf. The verifier instead simulates that party's complement, the sum of all
 * other leaves, which broadcasts the same [V] and S - [S]. */
#include "schemes/mirith/proof.h"

/* In a non-hypercube parameter set, leaf 0 adds M_0. In a hypercube parameter set, each main party
 * 0 adds M_0, but the hidden leaf's [S] in the signature never includes M_0. */
[[nodiscard]] static bool is_M_0_in_hidden_leaf(const mirith_proof *proof, size_t l) {
  return !proof->p.hypercube && proof->group.i_star[l] == 0;
}

void hs_mirith_add_shares_of_S(const mirith_proof *proof, mirith_party party, uint8_t *shares) {
  const mirith_params *p = &proof->p;
  const size_t count = proof->group.count;
  const mirith_matrix all_M_R = mirith_get_matrix(proof->simulation.M, &p->M_R, 0);
  hs_zero_bytes(all_M_R.bytes, count * p->M_R.bytes);
  hs_mirith_add_linear_combinations(all_M_R, &proof->instance, p,
                                    mirith_get_share(shares, 0, p).alpha, count);
  for (size_t l = 0; l < count; l++) {
    const mirith_matrix M_R = mirith_get_matrix(all_M_R.bytes, &p->M_R, l);
    if (is_M_0_in_hidden_leaf(proof, l) == (party == MIRITH_HIDDEN_LEAF)) {
      mirith_add_matrix(M_R, mirith_get_right_columns(proof->instance.M_0, &p->M_R));
    }
    /* S += R [M_R] + [A] */
    hs_mirith_multiply_add(mirith_get_S(proof, l), mirith_get_R(proof, l), M_R, 1);
    mirith_add_matrix(mirith_get_S(proof, l), mirith_get_share(shares, l, p).A);
  }
}

/* Parties `first` to `first` + `count` - 1 of repetition `l`. */
typedef struct party_batch {
  size_t l, first, count;
  uint8_t *shares, *M;
  uint8_t *broadcasts; /* `broadcast_stride` bytes apart */
  size_t broadcast_stride;
} party_batch;

/* Returns true when verifying, if party `batch->first` + `i` contains the hidden leaf. */
[[nodiscard]] static bool contains_hidden_leaf(const mirith_proof *proof, const party_batch *batch,
                                               size_t i) {
  if (!proof->group.openings) {
    return false;
  }
  const uint32_t i_star = proof->group.i_star[batch->l];
  return proof->p.hypercube ? (i_star >> (batch->first + i) & 1) == 0 : i_star == batch->first + i;
}

/* One party's elements of the arrays in mirith_simulation. */
typedef struct party_products {
  mirith_matrix RM, K, SK_C;
} party_products;

HS_INLINE party_products get_party_products(const mirith_proof *proof, size_t i) {
  const mirith_params *p = &proof->p;
  const mirith_simulation *simulation = &proof->simulation;
  return (party_products){mirith_get_matrix(simulation->RM, &p->RM, i),
                          mirith_get_matrix(simulation->K, &p->K, i),
                          mirith_get_matrix(simulation->SK_C, &p->C, i)};
}

/* Sets [M] to M_0 or zero for each party of `batch`. A party that contains the hidden leaf first
 * has its share replaced by its complement's share. */
static void init_M_shares(const mirith_proof *proof, const party_batch *batch) {
  const mirith_params *p = &proof->p;
  for (size_t i = 0; i < batch->count; i++) {
    const mirith_matrix M = mirith_get_matrix(batch->M, &p->M, i);
    const bool is_complement = contains_hidden_leaf(proof, batch, i);
    if (is_complement) {
      mirith_add_share(mirith_get_share(batch->shares, i, p), mirith_get_share_sum(proof, batch->l),
                       p);
    }
    if ((p->hypercube || batch->first + i == 0) != is_complement) {
      mirith_copy_matrix(M, proof->instance.M_0);
    } else {
      mirith_zero_matrix(M);
    }
  }
}

/* [M] += sum [alpha_j] M_j for `count` shares. The M_j are the same in every repetition, so one
 * product can cover several repetitions. */
static void compute_M_shares(const mirith_proof *proof, uint8_t *shares, size_t count) {
  const mirith_params *p = &proof->p;
  hs_mirith_add_linear_combinations(mirith_get_matrix(proof->simulation.M, &p->M, 0),
                                    &proof->instance, p, mirith_get_share(shares, 0, p).alpha,
                                    count);
}

/* Copies each party's [K] and [C] into contiguous arrays, so that one product covers `batch`. */
static void gather_inputs(const mirith_proof *proof, const party_batch *batch) {
  const mirith_params *p = &proof->p;
  for (size_t i = 0; i < batch->count; i++) {
    const mirith_share share = mirith_get_share(batch->shares, i, p);
    const party_products products = get_party_products(proof, i);
    mirith_copy_matrix(products.K, share.K);
    mirith_copy_matrix(products.SK_C, share.C);
  }
  hs_zero_bytes(proof->simulation.RM, batch->count * p->RM.bytes);
}

/* Computes [S] and [V] for each party of `batch`. Requires: `batch->M` contains each party's
 * [M]. */
static void compute_broadcasts(const mirith_proof *proof, const party_batch *batch) {
  const mirith_params *p = &proof->p;
  const mirith_matrix S = mirith_get_S(proof, batch->l);
  const mirith_matrix M = mirith_get_matrix(batch->M, &p->M, 0);
  const party_products all_products = get_party_products(proof, 0);
  gather_inputs(proof, batch);
  /* RM = R [M] and SK_C = S [K] - [C] */
  hs_mirith_multiply_add(all_products.RM, mirith_get_R(proof, batch->l), M, batch->count);
  hs_mirith_multiply_add(all_products.SK_C, S, all_products.K, batch->count);

  for (size_t i = 0; i < batch->count; i++) {
    const mirith_broadcast broadcast =
        mirith_get_broadcast(batch->broadcasts + i * batch->broadcast_stride, p);
    const party_products products = get_party_products(proof, i);
    /* [S] = R [M_R] + [A] */
    mirith_copy_matrix(broadcast.S, mirith_get_right_columns(products.RM, &p->A));
    mirith_add_matrix(broadcast.S, mirith_get_share(batch->shares, i, p).A);
    /* [V] = S [K] - [C] - R [M_L] */
    mirith_copy_matrix(broadcast.V, products.SK_C);
    mirith_add_matrix(broadcast.V, mirith_get_left_columns(products.RM, &p->C));
    if (contains_hidden_leaf(proof, batch, i)) {
      mirith_add_matrix(broadcast.S, S);
    }
    hs_mirith_clear_padding(broadcast.S_V);
  }
}

/* The input of one dimension's hash, after the salt. */
typedef struct dimension_record {
  uint8_t *repetition;
  mirith_broadcast party_0, party_1;
} dimension_record;

HS_INLINE dimension_record get_dimension_record(const mirith_proof *proof, size_t l, size_t d) {
  const mirith_params *p = &proof->p;
  uint8_t *bytes =
      proof->simulation.broadcasts + (l * p->D + d) * mirith_get_dimension_record_bytes(p);
  return (dimension_record){bytes, mirith_get_broadcast(bytes + 4, p),
                            mirith_get_broadcast(bytes + 4 + p->RM.bytes, p)};
}

static void select_main_parties(party_batch *batch, const mirith_proof *proof, size_t l) {
  const mirith_params *p = &proof->p;
  *batch = (party_batch){.l = l,
                         .count = p->D,
                         .shares = proof->group.main_shares + l * mirith_get_main_shares_bytes(p),
                         .M = proof->simulation.M + l * p->D * p->M.bytes,
                         .broadcasts = get_dimension_record(proof, l, 0).party_0.S_V.bytes,
                         .broadcast_stride = mirith_get_dimension_record_bytes(p)};
}

/* Absorbs into `h2` the broadcast block, which contains for each dimension
 * H(salt || u32(l) || [S] || [V] || S - [S] || -[V]). */
static void simulate_hypercube(const mirith_proof *proof, hs_sponge *h2) {
  const mirith_params *p = &proof->p;
  const mirith_group *group = &proof->group;
  const size_t record_bytes = mirith_get_dimension_record_bytes(p);
  const size_t dimension_count = group->count * p->D;
  party_batch batch;
  for (size_t l = 0; l < group->count; l++) {
    select_main_parties(&batch, proof, l);
    init_M_shares(proof, &batch);
  }
  compute_M_shares(proof, group->main_shares, dimension_count);
  for (size_t l = 0; l < group->count; l++) {
    select_main_parties(&batch, proof, l);
    hs_mirith_clear_padding(mirith_get_S(proof, l));
    compute_broadcasts(proof, &batch);
    for (size_t d = 0; d < p->D; d++) {
      const dimension_record record = get_dimension_record(proof, l, d);
      hs_store32(record.repetition, (uint32_t)(group->first + l));
      mirith_copy_matrix(record.party_1.S_V, record.party_0.S_V);
      mirith_add_matrix(record.party_1.S, mirith_get_S(proof, l));
    }
  }
  hs_hash_batch(
      &(hs_keccak_batch){.prefix = &proof->sponges.H,
                         .parts = {{proof->simulation.broadcasts, record_bytes, record_bytes}},
                         .out = {proof->simulation.digests, p->digest_bytes, p->digest_bytes},
                         .count = dimension_count},
      proof->flags);
  hs_sponge_absorb(h2, proof->simulation.digests, dimension_count * p->digest_bytes);
}

/* Absorbs into `h2` the broadcast block, which is [S] || [V] for each leaf. */
static void simulate_non_hypercube(mirith_proof *proof, hs_sponge *h2) {
  const mirith_params *p = &proof->p;
  party_batch batch = {.count = proof->chunk.count,
                       .M = proof->simulation.M,
                       .broadcasts = proof->simulation.broadcasts,
                       .broadcast_stride = p->RM.bytes};
  for (; batch.first < p->N; batch.first += batch.count) {
    if (!proof->chunk.is_whole_proof) {
      hs_mirith_expand_chunk(proof, batch.first);
      if (mirith_is_last_chunk(proof)) {
        hs_mirith_correct_last_shares(proof);
      }
    }
    for (batch.l = 0; batch.l < proof->group.count; batch.l++) {
      batch.shares = proof->chunk.shares + batch.l * batch.count * p->share_bytes;
      init_M_shares(proof, &batch);
      compute_M_shares(proof, batch.shares, batch.count);
      compute_broadcasts(proof, &batch);
      hs_sponge_absorb(h2, batch.broadcasts, batch.count * batch.broadcast_stride);
    }
  }
}

void hs_mirith_simulate_mpc(mirith_proof *proof, hs_sponge *h2) {
  if (proof->p.hypercube) {
    simulate_hypercube(proof, h2);
  } else {
    simulate_non_hypercube(proof, h2);
  }
}
