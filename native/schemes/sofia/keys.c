#include "schemes/sofia/keys.h"

#include "schemes/sofia/protocol.h"
#include "schemes/sofia/system.h"

/* S_F || s || S_m = H(`secret_key`) */
void hs_sofia_derive_secrets(sofia_secrets *key, const uint8_t *secret_key) {
  hs_sponge stream;
  hs_sofia_hash_init(&stream, secret_key, SOFIA_SEED_BYTES);
  hs_sponge_squeeze(&stream, key->public_key.S_F, SOFIA_SEED_BYTES);
  hs_sponge_squeeze(&stream, key->s, SOFIA_VECTOR_BYTES);
  hs_sponge_squeeze(&stream, key->S_m, SOFIA_SEED_BYTES);
  HS_DECLASSIFY(key->public_key.S_F, SOFIA_SEED_BYTES); /* S_F is part of the public key. */
  hs_zero_bytes(key->public_key.v, SOFIA_VECTOR_BYTES);
}

static sofia_secrets *allocate_keys(sofia_system *F, hs_call *call) {
  hs_sofia_allocate_system(F, call);
  return hs_arena_alloc(&call->arena, sizeof(sofia_secrets));
}

void hs_sofia_compute_keys_workspace_size(hs_call *call) {
  sofia_system F;
  allocate_keys(&F, call);
}

headsign_status hs_sofia_derive_public_key(hs_call *call, uint8_t *public_key,
                                           const uint8_t *secret_key) {
  sofia_system F;
  sofia_secrets *key = allocate_keys(&F, call);
  hs_sofia_derive_secrets(key, secret_key);
  /* Initializing the system cannot fail, because `call` has no expanded key. */
  (void)hs_sofia_init_system(&F, key->public_key.S_F);
  while (hs_sofia_load_next_chunk(&F)) {
    hs_quadratic_add_image(key->public_key.v, &F.chunk, key->s);
  }
  hs_copy_bytes(public_key, (const uint8_t *)&key->public_key, sizeof(sofia_public_key));
  HS_DECLASSIFY(public_key, sizeof(sofia_public_key)); /* S_F || v is the public key. */
  return HEADSIGN_OK;
}

headsign_status hs_sofia_generate_key_pair(hs_call *call, uint8_t *public_key, uint8_t *secret_key,
                                           const uint8_t *seed) {
  hs_copy_bytes(secret_key, seed, SOFIA_SEED_BYTES);
  return hs_sofia_derive_public_key(call, public_key, secret_key);
}

headsign_status hs_sofia_check_public_key(const headsign_algorithm *algorithm,
                                          const uint8_t *public_key) {
  (void)algorithm;
  /* Returns HEADSIGN_WEAK_KEY for v = 0: F(0) = 0, so s = 0 would be a publicly known solution. */
  return hs_ct_is_zero(((const sofia_public_key *)public_key)->v, SOFIA_VECTOR_BYTES)
             ? HEADSIGN_WEAK_KEY
             : HEADSIGN_OK;
}
