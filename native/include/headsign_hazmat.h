/* Hazardous calls, which use the caller's coins unchanged. They are intended for known-answer tests
 * and two-phase signing. Other programs should use headsign_sign().
 *
 * Two signatures of different messages with the same coins, or from the same prepared state, reveal
 * the secret key. fork() and a restored snapshot duplicate both a random generator's state and a
 * prepared state.
 *
 * `coins_bytes` and `prepared_bytes` must equal the same fields of headsign_info. The other
 * arguments are those of headsign_sign(). */
#ifndef HEADSIGN_HAZMAT_H
#define HEADSIGN_HAZMAT_H

#include "headsign.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* The specification's signing function. `coins` must be secret, uniformly random and used once. */
HEADSIGN_NODISCARD headsign_status
headsign_hazmat_sign(const headsign_context *context, uint8_t *signature, size_t *signature_bytes,
                     const uint8_t *secret_key, size_t secret_key_bytes, const uint8_t *message,
                     size_t message_bytes, const uint8_t *coins, size_t coins_bytes);

/* Runs the message-independent phase of signing, and writes its state to `prepared`. Never copy or
 * persist `prepared`, which is as sensitive as `secret_key`. Returns HEADSIGN_UNSUPPORTED if
 * headsign_info's `prepared_bytes` is 0, or with HEADSIGN_LOW_MEMORY. */
HEADSIGN_NODISCARD headsign_status headsign_hazmat_prepare(
    const headsign_context *context, uint8_t *prepared, size_t prepared_bytes,
    const uint8_t *secret_key, size_t secret_key_bytes, const uint8_t *coins, size_t coins_bytes);

/* Writes the same signature as headsign_hazmat_sign() with the `coins` passed to
 * headsign_hazmat_prepare(), and wipes `prepared`. Reusing `prepared` returns
 * HEADSIGN_ALREADY_USED. */
HEADSIGN_NODISCARD headsign_status headsign_hazmat_sign_prepared(
    const headsign_context *context, uint8_t *signature, size_t *signature_bytes, uint8_t *prepared,
    size_t prepared_bytes, const uint8_t *secret_key, size_t secret_key_bytes,
    const uint8_t *message, size_t message_bytes);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
