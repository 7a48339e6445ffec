/* The headsign_nist_* functions, implemented on top of the detached-signature API. */
#include <string.h>

#include "api/metadata.h"
#include "headsign_hazmat.h"

static constexpr size_t MAX_SEED_BYTES = 128;
static constexpr size_t MAX_COINS_BYTES = 2432;

/* Fills `output` from index `start` to `end`, both of which are boundaries between `requests`. */
static headsign_status request_random_bytes(headsign_random random, hs_drbg_requests requests,
                                            uint8_t *output, size_t start, size_t end) {
  for (size_t offset = start; offset < end;) {
    const size_t length = offset == 0 ? requests.first_bytes : requests.subsequent_bytes;
    if (!random.fill || random.fill(random.state, output + offset, length) != 0) {
      return HEADSIGN_NO_RANDOMNESS;
    }
    offset += length;
  }
  return HEADSIGN_OK;
}

/* Loads `info` and `metadata` for `context->algorithm`. Returns false if this processor cannot run
 * the back end. */
static bool load_algorithm_info(const headsign_context *context, headsign_info *info,
                                hs_metadata *metadata) {
  if (!headsign_kernels(context->flags)) {
    return false;
  }
  *info = headsign_describe(context->algorithm);
  hs_get_metadata(metadata, context->algorithm);
  return true;
}

headsign_status headsign_nist_keypair(const headsign_context *context, uint8_t *public_key,
                                      uint8_t *secret_key, headsign_random random) {
  if (!context || !context->algorithm) {
    return HEADSIGN_INVALID_ARGUMENT;
  }
  headsign_info info;
  hs_metadata metadata;
  if (!load_algorithm_info(context, &info, &metadata)) {
    return HEADSIGN_UNSUPPORTED;
  }
  uint8_t seed[MAX_SEED_BYTES] = {};
  if (info.seed_bytes > sizeof seed) {
    return HEADSIGN_UNSUPPORTED;
  }
  /* Resamples seed[start, end) until headsign_keygen() accepts the seed. The bytes from index `end`
   * are still zero. */
  size_t start = 0;
  size_t end = metadata.retry_first_request_only ? metadata.seed.first_bytes : info.seed_bytes;
  headsign_status status = HEADSIGN_OK;
  while (start < end && (status == HEADSIGN_OK || status == HEADSIGN_SEED_REJECTED)) {
    status = request_random_bytes(random, metadata.seed, seed, start, end);
    if (status == HEADSIGN_OK) {
      status = headsign_keygen(context, public_key, info.public_key_bytes, secret_key,
                               info.secret_key_bytes, seed, info.seed_bytes);
    }
    if (status == HEADSIGN_OK) {
      start = end;
      end = info.seed_bytes;
    }
  }
  if (status != HEADSIGN_OK && start != 0) {
    headsign_wipe(secret_key, info.secret_key_bytes);
  }
  headsign_wipe(seed, sizeof seed);
  return status;
}

headsign_status headsign_nist_sign(const headsign_context *context, uint8_t *signed_message,
                                   size_t *signed_bytes, const uint8_t *message,
                                   size_t message_bytes, const uint8_t *secret_key,
                                   headsign_random random) {
  if (!context || !context->algorithm || !signed_message || !signed_bytes ||
      (!message && message_bytes != 0)) {
    return HEADSIGN_INVALID_ARGUMENT;
  }
  *signed_bytes = 0;
  headsign_info info;
  hs_metadata metadata;
  if (!load_algorithm_info(context, &info, &metadata)) {
    return HEADSIGN_UNSUPPORTED;
  }
  uint8_t coins[MAX_COINS_BYTES];
  if (info.coins_bytes > sizeof coins) {
    return HEADSIGN_UNSUPPORTED;
  }
  /* `message` may overlap `signed_message`, so `message` is first moved outside the signature's
   * byte range. */
  size_t length = info.max_signature_bytes;
  uint8_t *message_copy = signed_message + (metadata.message_first ? 0 : length);
  uint8_t *signature = signed_message + (metadata.message_first ? message_bytes : 0);
  headsign_status status = request_random_bytes(random, metadata.coins, coins, 0, info.coins_bytes);
  if (status == HEADSIGN_OK) {
    if (message_bytes != 0) {
      memmove(message_copy, message, message_bytes);
    }
    status = headsign_hazmat_sign(context, signature, &length, secret_key, info.secret_key_bytes,
                                  message_copy, message_bytes, coins, info.coins_bytes);
  }
  if (status == HEADSIGN_OK) {
    if (!metadata.message_first) {
      memmove(signature + length, message_copy, message_bytes);
    }
    *signed_bytes = length + message_bytes;
  }
  headsign_wipe(coins, sizeof coins);
  return status;
}

headsign_status headsign_nist_open(const headsign_context *context, uint8_t *message,
                                   size_t *message_bytes, const uint8_t *signed_message,
                                   size_t signed_bytes, const uint8_t *public_key) {
  if (!context || !context->algorithm || !message || !message_bytes || !signed_message) {
    return HEADSIGN_INVALID_ARGUMENT;
  }
  *message_bytes = 0;
  headsign_info info;
  hs_metadata metadata;
  if (!load_algorithm_info(context, &info, &metadata)) {
    return HEADSIGN_UNSUPPORTED;
  }
  const hs_scheme *scheme = context->algorithm->scheme;
  size_t length = scheme->get_signature_length
                      ? scheme->get_signature_length(context->algorithm,
                                                     (hs_bytes){signed_message, signed_bytes})
                      : info.max_signature_bytes;
  /* If the signature length depends on the message, tries each length in descending order. */
  const bool is_length_unknown = length == SIZE_MAX;
  if (is_length_unknown) {
    if (signed_bytes > info.max_signature_bytes + HEADSIGN_NIST_MAX_SEARCHED_BYTES) {
      return HEADSIGN_UNSUPPORTED;
    }
    length = hs_min(info.max_signature_bytes, signed_bytes);
  }
  if (length > signed_bytes) {
    return HEADSIGN_INVALID_SIGNATURE;
  }
  for (;; length--) {
    const size_t content_bytes = signed_bytes - length;
    const uint8_t *signature = signed_message + (metadata.message_first ? content_bytes : 0);
    const uint8_t *content = signed_message + (metadata.message_first ? 0 : length);
    const headsign_status status = headsign_verify(context, signature, length, public_key,
                                                   info.public_key_bytes, content, content_bytes);
    if (status == HEADSIGN_OK) {
      *message_bytes = content_bytes;
      memmove(message, content, content_bytes);
    }
    if (status != HEADSIGN_INVALID_SIGNATURE || !is_length_unknown || length == 0) {
      return status;
    }
  }
}
