#include "schemes/mesquite/challenge.h"

void hs_mesquite_allocate_challenge(mesquite_challenge *challenge, hs_call *call) {
  const mesquite_params *params = mesquite_get_params(call->algorithm);
  challenge->executions = hs_arena_alloc(&call->arena, params->M * sizeof *challenge->executions);
  challenge->hidden_parties =
      hs_arena_alloc(&call->arena, params->tau * sizeof *challenge->hidden_parties);
  challenge->cover =
      hs_arena_alloc(&call->arena, (params->M - params->tau) * sizeof *challenge->cover);
  challenge->choices = hs_arena_alloc(&call->arena, params->M);
  challenge->leaves = hs_arena_alloc(&call->arena, params->tau * sizeof *challenge->leaves);
}

/* Samples an integer uniformly from 0 to `bound` - 1, by multiplication and rejection. */
static size_t sample_bounded_integer(hs_sponge *stream, uint32_t bound) {
  const uint32_t limit = bound << __builtin_clz(bound);
  for (;;) {
    uint8_t x[4];
    hs_sponge_squeeze(stream, x, sizeof x);
    const uint64_t product = (uint64_t)hs_load32(x) * bound;
    if ((uint32_t)product < limit) {
      return (size_t)(product >> 32);
    }
  }
}

/* Step 7: a partial Fisher-Yates shuffle of 0, ..., M - 1. The first tau entries of `permutation`
 * are the online executions. */
static void sample_online_executions(uint16_t *permutation, hs_sponge *stream,
                                     const mesquite_params *params) {
  for (size_t j = 0; j < params->M; j++) {
    permutation[j] = (uint16_t)j;
  }
  for (size_t k = 0; k < params->tau; k++) {
    const size_t swap_index = k + sample_bounded_integer(stream, (uint32_t)(params->M - k));
    const uint16_t selected = permutation[swap_index];
    permutation[swap_index] = permutation[k];
    permutation[k] = selected;
  }
}

/* Step 8: samples a hidden party for each of the first tau entries of `permutation`. */
static void sample_hidden_parties(uint8_t *choices, const uint16_t *permutation, hs_sponge *stream,
                                  const mesquite_params *params) {
  hs_zero_bytes(choices, params->M);
  for (size_t k = 0; k < params->tau; k++) {
    uint8_t value[8];
    hs_sponge_squeeze(stream, value, sizeof value);
    choices[permutation[k]] = (uint8_t)(1 + (value[7] >> (8 - params->depth)));
  }
}

static void partition_executions(const mesquite_challenge *challenge,
                                 const mesquite_params *params) {
  for (size_t j = 0, online_index = 0, offline_index = params->tau; j < params->M; j++) {
    if (challenge->choices[j] == 0) {
      challenge->executions[offline_index++] = (uint16_t)j;
    } else {
      challenge->hidden_parties[online_index] = challenge->choices[j] - 1U;
      challenge->executions[online_index++] = (uint16_t)j;
    }
  }
}

static void compute_cover(mesquite_challenge *challenge, const mesquite_params *params) {
  uint32_t *cover = challenge->cover;
  for (size_t k = 0; k < params->tau; k++) {
    challenge->leaves[params->tau - 1 - k] = (uint32_t)(params->M + challenge->executions[k]);
  }
  challenge->cover_size =
      hs_ggm_compute_cover(cover, params->M - params->tau, challenge->leaves, params->tau);
  for (size_t low = 0, high = challenge->cover_size - 1; low < high; low++, high--) {
    const uint32_t node = cover[low];
    cover[low] = cover[high];
    cover[high] = node;
  }
}

void hs_mesquite_derive_challenge(mesquite_challenge *challenge, const mesquite_hasher *hasher,
                                  const uint8_t *h) {
  const mesquite_params *params = hasher->params;
  hs_sponge stream;
  hs_mesquite_hash_init(&stream, hasher, mesquite_encode_tag(MESQUITE_CHALLENGE, 0, 0, 0));
  hs_sponge_absorb(&stream, h, params->digest_bytes);
  sample_online_executions(challenge->executions, &stream, params);
  sample_hidden_parties(challenge->choices, challenge->executions, &stream, params);
  partition_executions(challenge, params);
  compute_cover(challenge, params);

  challenge->signature_bytes =
      params->digest_bytes + challenge->cover_size * (params->seed_bytes + params->digest_bytes);
  for (size_t k = 0; k < params->tau; k++) {
    challenge->signature_bytes += mesquite_get_opening_bytes(challenge->hidden_parties[k], params);
  }
}
