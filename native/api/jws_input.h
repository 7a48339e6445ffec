/* Detects a JWS signing input (RFC 7515, section 5.1). Tokens are signed with no purpose, so
 * without this check, the signature of an attacker-chosen message, such as a challenge, could form
 * a valid token. */
#ifndef HEADSIGN_API_JWS_INPUT_H
#define HEADSIGN_API_JWS_INPUT_H

#include "core/scheme.h"

/* Returns whether `message` is `header.payload` in base64url, and the decoded header contains `id`
 * as a JSON string. This matches every header whose `alg` is `id`, without a JSON parser.
 * Public: `message` and `id`. */
bool hs_is_jws_signing_input(hs_bytes message, const char *id);

#endif
