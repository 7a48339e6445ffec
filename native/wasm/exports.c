#include "wasm/exports.h"

#include "api/coins.h"
#include "headsign_hazmat.h"
#include "kernels/keccak/hasher.h"

/* Memory layout symbols, defined by the linker. */
extern uint8_t linker_heap_base[] __asm__("__heap_base");
extern uint8_t linker_stack_high[] __asm__("__stack_high");

uint8_t *hs_wasm_get_heap_base(void) { return linker_heap_base; }
size_t hs_wasm_get_stack_bytes(void) { return (size_t)linker_stack_high; }

const headsign_algorithm *hs_wasm_find_algorithm(const char *id) { return headsign_find(id); }

size_t hs_wasm_get_size(const headsign_algorithm *algorithm, enum hs_wasm_size_kind kind) {
  const headsign_info info = headsign_describe(algorithm);
  const size_t sizes[] = {
      [HS_SIZE_SEED] = info.seed_bytes,
      [HS_SIZE_PUBLIC_KEY] = info.public_key_bytes,
      [HS_SIZE_SECRET_KEY] = info.secret_key_bytes,
      [HS_SIZE_SIGNATURE] = info.max_signature_bytes,
      [HS_SIZE_COINS] = info.coins_bytes,
      [HS_SIZE_EXPANDED_KEY] = info.expanded_key_bytes,
      [HS_SIZE_PREPARED] = info.prepared_bytes,
      [HS_SIZE_WORKSPACE] = headsign_workspace_bytes(algorithm, HEADSIGN_ANY, 0),
  };
  return kind <= HS_SIZE_WORKSPACE ? sizes[kind] : 0;
}

bool hs_wasm_shares_expansion(const headsign_algorithm *algorithm) {
  return headsign_describe(algorithm).shares_expansion;
}

/* The host guarantees the size of every buffer, including the workspace. */
#define MAKE_CONTEXT(expanded)                                                                     \
  (&(headsign_context){algorithm, workspace, SIZE_MAX, 0, expanded, info.expanded_key_bytes})

int hs_wasm_keygen(const headsign_algorithm *algorithm, uint8_t *public_key, uint8_t *secret_key,
                   const uint8_t *seed, void *workspace) {
  const headsign_info info = headsign_describe(algorithm);
  return headsign_keygen(MAKE_CONTEXT(nullptr), public_key, info.public_key_bytes, secret_key,
                         info.secret_key_bytes, seed, info.seed_bytes);
}

int hs_wasm_check_public_key(const headsign_algorithm *algorithm, const uint8_t *public_key) {
  return headsign_check_public_key(algorithm, public_key,
                                   headsign_describe(algorithm).public_key_bytes);
}

int hs_wasm_derive_public_key(const headsign_algorithm *algorithm, uint8_t *public_key,
                              const uint8_t *secret_key, void *workspace) {
  const headsign_info info = headsign_describe(algorithm);
  return headsign_public_key(MAKE_CONTEXT(nullptr), public_key, info.public_key_bytes, secret_key,
                             info.secret_key_bytes);
}

int hs_wasm_expand_key(const headsign_algorithm *algorithm, uint8_t *expanded,
                       const uint8_t *public_key, void *workspace) {
  const headsign_info info = headsign_describe(algorithm);
  return headsign_expand_key(MAKE_CONTEXT(nullptr), expanded, info.expanded_key_bytes, public_key,
                             info.public_key_bytes);
}

#if HS_USES_COINS
void hs_wasm_derive_coins(const headsign_algorithm *algorithm, uint8_t *coins, bool is_prepared,
                          const uint8_t *secret_key, const uint8_t *fresh, const uint8_t *suffix,
                          size_t suffix_bytes) {
  const headsign_info info = headsign_describe(algorithm);
  hs_derive_coins(coins, &info, is_prepared, secret_key, fresh, (hs_bytes){suffix, suffix_bytes});
}
#endif

int hs_wasm_sign(const headsign_algorithm *algorithm, uint8_t *signature, const uint8_t *secret_key,
                 const uint8_t *expanded, const uint8_t *message, size_t message_bytes,
                 const uint8_t *coins, void *workspace) {
  const headsign_info info = headsign_describe(algorithm);
  size_t length = info.max_signature_bytes;
  const headsign_status status =
      headsign_hazmat_sign(MAKE_CONTEXT(expanded), signature, &length, secret_key,
                           info.secret_key_bytes, message, message_bytes, coins, info.coins_bytes);
  return status == HEADSIGN_OK ? (int)length : status;
}

int hs_wasm_verify(const headsign_algorithm *algorithm, const uint8_t *signature,
                   size_t signature_bytes, const uint8_t *public_key, const uint8_t *expanded,
                   const uint8_t *message, size_t message_bytes, void *workspace) {
  const headsign_info info = headsign_describe(algorithm);
  return headsign_verify(MAKE_CONTEXT(expanded), signature, signature_bytes, public_key,
                         info.public_key_bytes, message, message_bytes);
}

#if HS_PREPARES
int hs_wasm_prepare(const headsign_algorithm *algorithm, uint8_t *prepared,
                    const uint8_t *secret_key, const uint8_t *expanded, const uint8_t *coins,
                    void *workspace) {
  const headsign_info info = headsign_describe(algorithm);
  return headsign_hazmat_prepare(MAKE_CONTEXT(expanded), prepared, info.prepared_bytes, secret_key,
                                 info.secret_key_bytes, coins, info.coins_bytes);
}

int hs_wasm_sign_prepared(const headsign_algorithm *algorithm, uint8_t *signature,
                          uint8_t *prepared, const uint8_t *secret_key, const uint8_t *expanded,
                          const uint8_t *message, size_t message_bytes, void *workspace) {
  const headsign_info info = headsign_describe(algorithm);
  size_t length = info.max_signature_bytes;
  const headsign_status status = headsign_hazmat_sign_prepared(
      MAKE_CONTEXT(expanded), signature, &length, prepared, info.prepared_bytes, secret_key,
      info.secret_key_bytes, message, message_bytes);
  return status == HEADSIGN_OK ? (int)length : status;
}
#endif

size_t hs_wasm_get_hash_state_bytes(void) { return sizeof(hs_hasher); }

void hs_wasm_hash_init(void *state, headsign_hash hash) { hs_hasher_init(state, hash); }

void hs_wasm_hash_update(void *state, const uint8_t *data, size_t bytes) {
  hs_hasher_update(state, data, bytes);
}

void hs_wasm_hash_final(void *state, uint8_t *digest, size_t bytes) {
  hs_hasher_final(state, digest, bytes);
}
