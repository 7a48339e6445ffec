/* The state that Mesquite's signer and verifier have in common. */
#ifndef HEADSIGN_MESQUITE_PROOF_H
#define HEADSIGN_MESQUITE_PROOF_H

#include "schemes/mesquite/challenge.h"
#include "schemes/mesquite/executions.h"
#include "schemes/mesquite/keys.h"

typedef struct mesquite_proof {
  mesquite_hasher hasher;
  mesquite_map map;
  mesquite_trees trees;
  mesquite_batch batch;
  mesquite_challenge challenge;
} mesquite_proof;

static inline void mesquite_allocate_proof(mesquite_proof *proof, hs_call *call) {
  const mesquite_params *params = mesquite_get_params(call->algorithm);
  hs_mesquite_allocate_hasher(&proof->hasher, call,
                              hs_mesquite_get_batch_capacity(params, call->flags) * params->N);
  hs_mesquite_allocate_trees(&proof->trees, &proof->hasher, &call->arena);
  hs_mesquite_allocate_batch(&proof->batch, &proof->hasher, &call->arena);
  hs_mesquite_allocate_challenge(&proof->challenge, call);
  hs_mesquite_allocate_map(&proof->map, call);
}

#endif
