/* The interface between a family and the public API. The API validates pointers, lengths and the
 * workspace before it calls a scheme. After a call that processes secrets, the API wipes the
 * arena's allocations and the stack. */
#ifndef HEADSIGN_CORE_SCHEME_H
#define HEADSIGN_CORE_SCHEME_H

#include "core/arena.h"
#include "headsign.h"

typedef struct hs_scheme hs_scheme;

/* The first member of each family's parameter set struct. */
struct headsign_algorithm {
  const char *id;
  const hs_scheme *scheme;
};

typedef struct hs_bytes {
  const uint8_t *bytes;
  size_t length;
} hs_bytes;

typedef struct hs_call {
  const headsign_algorithm *algorithm;
  unsigned flags;
  /* Optional expanded key. The scheme checks `expanded_key` against the public key. */
  const uint8_t *expanded_key;
  hs_arena arena;
  /* Optional output of compute_workspace_size: the size in bytes of the arena's tail that sign()
   * does not write until it has read all the coins, so the API can store derived coins there. */
  size_t idle_tail_bytes;
} hs_call;

struct hs_scheme {
  /* Returns parameter set `index`, or nullptr if `index` is out of range. */
  const headsign_algorithm *(*get_algorithm)(size_t index);
  headsign_info (*get_info)(const headsign_algorithm *algorithm);
  /* Allocates the peak workspace of `operation` from `call->arena`, which only counts bytes. */
  void (*compute_workspace_size)(hs_call *call, headsign_operation operation);

  headsign_status (*keygen)(hs_call *call, uint8_t *public_key, uint8_t *secret_key,
                            const uint8_t *seed);
  /* Returns HEADSIGN_INVALID_KEY or HEADSIGN_WEAK_KEY for an unusable `public_key`. nullptr if
   * every byte string of the correct length is a valid key with no known weakness. */
  headsign_status (*check_public_key)(const headsign_algorithm *algorithm,
                                      const uint8_t *public_key);
  headsign_status (*derive_public_key)(hs_call *call, uint8_t *public_key,
                                       const uint8_t *secret_key);
  headsign_status (*expand_key)(hs_call *call, uint8_t *expanded_key, const uint8_t *public_key);

  headsign_status (*sign)(hs_call *call, uint8_t *signature, size_t *signature_bytes,
                          const uint8_t *secret_key, hs_bytes message, const uint8_t *coins);
  headsign_status (*verify)(hs_call *call, hs_bytes signature, const uint8_t *public_key,
                            hs_bytes message);

  /* Optional: set both `prepare_signer` and `sign_prepared`, or neither. */
  headsign_status (*prepare_signer)(hs_call *call, uint8_t *prepared, const uint8_t *secret_key,
                                    const uint8_t *coins);
  headsign_status (*sign_prepared)(hs_call *call, uint8_t *signature, size_t *signature_bytes,
                                   uint8_t *prepared, const uint8_t *secret_key, hs_bytes message);

  /* Optional: returns the length of the signature at the beginning of `start`, 0 if `start` is too
   * short to determine the length, or SIZE_MAX if the length is determined only by verification. If
   * nullptr, every signature has the maximum length. */
  size_t (*get_signature_length)(const headsign_algorithm *algorithm, hs_bytes start);
};

#endif
