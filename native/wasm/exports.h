/* The exports of a WebAssembly module, in addition to `memory` and the test hook `declassify`
 * (core/bytes.h). A module contains one family and has no imports.
 *
 * The host owns all memory at and above heap_base(): the host allocates the buffers, aligned to 64
 * bytes, and grows the memory. No call retains a pointer. A buffer without a length argument has
 * the size that size() returns for it. The stack is the bytes 0 to stack_bytes() - 1.
 *
 * A call wipes the workspace that it used. The host wipes the stack and its own buffers.
 * An `int` result is a headsign_status: 0, or one of the negative codes in headsign.h. */
#ifndef HEADSIGN_WASM_EXPORTS_H
#define HEADSIGN_WASM_EXPORTS_H

#include "headsign.h"

#define HS_EXPORT(name) __attribute__((export_name(#name)))

enum hs_wasm_size_kind {
  HS_SIZE_SEED = 0, /* the specification's key seed */
  HS_SIZE_PUBLIC_KEY = 1,
  HS_SIZE_SECRET_KEY = 2,
  HS_SIZE_SIGNATURE = 3,    /* the maximum signature length */
  HS_SIZE_COINS = 4,        /* 0 for a deterministic scheme */
  HS_SIZE_EXPANDED_KEY = 5, /* 0 if the scheme has no precomputation to cache */
  HS_SIZE_PREPARED = 6,     /* 0 if the scheme does not support prepare() */
  HS_SIZE_WORKSPACE = 7     /* the maximum over all calls */
};

HS_EXPORT(heap_base)
uint8_t *hs_wasm_get_heap_base(void);
HS_EXPORT(stack_bytes)
size_t hs_wasm_get_stack_bytes(void);

/* Returns the algorithm named by the NUL-terminated `id`, or 0. */
HS_EXPORT(find)
const headsign_algorithm *hs_wasm_find_algorithm(const char *id);
HS_EXPORT(size)
size_t hs_wasm_get_size(const headsign_algorithm *algorithm, enum hs_wasm_size_kind kind);
HS_EXPORT(shares_expansion)
bool hs_wasm_shares_expansion(const headsign_algorithm *algorithm);

/* Derives `public_key` and `secret_key` from `seed`. After HEADSIGN_SEED_REJECTED, the host retries
 * with a new `seed`. */
HS_EXPORT(keygen)
int hs_wasm_keygen(const headsign_algorithm *algorithm, uint8_t *public_key, uint8_t *secret_key,
                   const uint8_t *seed, void *workspace);

/* Returns HEADSIGN_INVALID_KEY for a malformed `public_key`, or HEADSIGN_WEAK_KEY for a weak
 * `public_key`. */
HS_EXPORT(check_public_key)
int hs_wasm_check_public_key(const headsign_algorithm *algorithm, const uint8_t *public_key);

/* Checks `secret_key` and writes `public_key`. Returns HEADSIGN_INVALID_KEY for a malformed or
 * inconsistent `secret_key`. */
HS_EXPORT(public_key)
int hs_wasm_derive_public_key(const headsign_algorithm *algorithm, uint8_t *public_key,
                              const uint8_t *secret_key, void *workspace);

/* Expands `public_key` into `expanded`, which is public and relocatable. A call that
 * reads `expanded` accepts 0, and then computes the expansion. */
HS_EXPORT(expand)
int hs_wasm_expand_key(const headsign_algorithm *algorithm, uint8_t *expanded,
                       const uint8_t *public_key, void *workspace);

/* hs_derive_coins() of api/coins.h. `fresh` has HEADSIGN_COINS_BYTES bytes. The modules of
 * deterministic families omit this export. */
HS_EXPORT(derive_coins)
void hs_wasm_derive_coins(const headsign_algorithm *algorithm, uint8_t *coins, bool is_prepared,
                          const uint8_t *secret_key, const uint8_t *fresh, const uint8_t *suffix,
                          size_t suffix_bytes);

/* Signs `message` with `coins` unchanged. Returns the length of `signature`, or a negative
 * headsign_status. */
HS_EXPORT(sign)
int hs_wasm_sign(const headsign_algorithm *algorithm, uint8_t *signature, const uint8_t *secret_key,
                 const uint8_t *expanded, const uint8_t *message, size_t message_bytes,
                 const uint8_t *coins, void *workspace);

/* Returns 0 or HEADSIGN_INVALID_SIGNATURE, or a status of check_public_key(). If `expanded` is
 * not 0, expand() has already validated `public_key`. */
HS_EXPORT(verify)
int hs_wasm_verify(const headsign_algorithm *algorithm, const uint8_t *signature,
                   size_t signature_bytes, const uint8_t *public_key, const uint8_t *expanded,
                   const uint8_t *message, size_t message_bytes, void *workspace);

/* `prepared` is secret and relocatable. sign_prepared() wipes `prepared`, and writes the same
 * signature as sign() with the same coins. Only the modules of families with `scheme_prepares` have
 * these exports. */
HS_EXPORT(prepare)
int hs_wasm_prepare(const headsign_algorithm *algorithm, uint8_t *prepared,
                    const uint8_t *secret_key, const uint8_t *expanded, const uint8_t *coins,
                    void *workspace);
HS_EXPORT(sign_prepared)
int hs_wasm_sign_prepared(const headsign_algorithm *algorithm, uint8_t *signature,
                          uint8_t *prepared, const uint8_t *secret_key, const uint8_t *expanded,
                          const uint8_t *message, size_t message_bytes, void *workspace);

/* The hash_* exports hash incrementally. `state` has hash_bytes() bytes, and is relocatable between
 * calls. hash_final() writes any number of SHAKE256 bytes, or the 64-byte SHA-512 digest. */
HS_EXPORT(hash_bytes)
size_t hs_wasm_get_hash_state_bytes(void);
HS_EXPORT(hash_init)
void hs_wasm_hash_init(void *state, headsign_hash hash);
HS_EXPORT(hash_update)
void hs_wasm_hash_update(void *state, const uint8_t *data, size_t bytes);
HS_EXPORT(hash_final)
void hs_wasm_hash_final(void *state, uint8_t *digest, size_t bytes);

#endif
