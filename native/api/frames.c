/* The frames of docs/api.md, "What is signed". test/native/frames.test.ts checks this
 * implementation against src/engine/frame.ts.
 *
 *     message with a purpose   tag || 00 || u8(purpose length) || purpose || message
 *     digest                   tag || 01 || u8(purpose length) || purpose || OID || digest */
#include "api/jws_input.h"
#include "core/scheme.h"
#include "kernels/keccak/hasher.h"

/* The tag's last byte is the version. The first RESERVED_PREFIX_BYTES bytes are reserved for all
 * versions. */
static const uint8_t tag[] = "\xFFheadsign frame\x01";
static constexpr size_t TAG_BYTES = sizeof tag - 1;
static constexpr size_t RESERVED_PREFIX_BYTES = TAG_BYTES - 1;
enum { MODE_MESSAGE = 0, MODE_DIGEST = 1 };
static_assert(HEADSIGN_FRAME_BYTES == TAG_BYTES + 2 + HEADSIGN_MAX_PURPOSE_BYTES);

static constexpr size_t OID_BYTES = 11;
static const uint8_t oids[][OID_BYTES] = {
    [HEADSIGN_SHAKE256] = {0x06, 0x09, 0x60, 0x86, 0x48, 0x01, 0x65, 0x03, 0x04, 0x02, 0x0C},
    [HEADSIGN_SHA512] = {0x06, 0x09, 0x60, 0x86, 0x48, 0x01, 0x65, 0x03, 0x04, 0x02, 0x03},
};
static constexpr size_t DIGEST_FRAME_BYTES =
    HEADSIGN_FRAME_BYTES + OID_BYTES + HS_SHA512_DIGEST_BYTES;

/* `signed_bytes` and `context` are valid only if `status` is HEADSIGN_OK. */
typedef struct signing_input {
  headsign_status status;
  hs_bytes signed_bytes;
  headsign_context context;
} signing_input;

static signing_input make_failed_input(headsign_status status) {
  return (signing_input){.status = status};
}

static bool is_valid_buffer(hs_bytes buffer) { return buffer.bytes || buffer.length == 0; }

static bool is_valid_purpose(hs_bytes purpose) {
  return is_valid_buffer(purpose) && purpose.length <= HEADSIGN_MAX_PURPOSE_BYTES;
}

/* Copies bytewise, because hs_copy_bytes() may use instructions that this processor lacks. */
static uint8_t *append_bytes(uint8_t *end, const uint8_t *bytes, size_t length) {
  for (size_t i = 0; i < length; i++) {
    end[i] = bytes[i];
  }
  return end + length;
}

static uint8_t *append_header(uint8_t *frame, uint8_t mode, hs_bytes purpose) {
  uint8_t *end = append_bytes(frame, tag, TAG_BYTES);
  *end++ = mode;
  *end++ = (uint8_t)purpose.length;
  return append_bytes(end, purpose.bytes, purpose.length);
}

static bool has_reserved_prefix(hs_bytes message) {
  size_t matched_bytes = 0;
  while (matched_bytes < RESERVED_PREFIX_BYTES && matched_bytes < message.length &&
         message.bytes[matched_bytes] == tag[matched_bytes]) {
    matched_bytes++;
  }
  return matched_bytes == RESERVED_PREFIX_BYTES;
}

/* Builds the frame at the start of `context->workspace`. If `purpose` is empty, no frame is built,
 * and a `message` with the reserved prefix fails with `reserved_error`. */
static signing_input build_message_frame(const headsign_context *context, hs_bytes message,
                                         hs_bytes purpose, headsign_status reserved_error) {
  if (!context || !context->workspace || !is_valid_buffer(message) || !is_valid_purpose(purpose)) {
    return make_failed_input(HEADSIGN_INVALID_ARGUMENT);
  }
  if (purpose.length == 0) {
    return (signing_input){has_reserved_prefix(message) ? reserved_error : HEADSIGN_OK, message,
                           *context};
  }
  const size_t capacity = context->workspace_bytes;
  if (capacity < HEADSIGN_FRAME_BYTES || capacity - HEADSIGN_FRAME_BYTES < message.length) {
    return make_failed_input(HEADSIGN_WORKSPACE_TOO_SMALL);
  }
  uint8_t *frame = context->workspace;
  uint8_t *end =
      append_bytes(append_header(frame, MODE_MESSAGE, purpose), message.bytes, message.length);
  signing_input input = {HEADSIGN_OK, {frame, (size_t)(end - frame)}, *context};
  input.context.workspace = end;
  input.context.workspace_bytes -= input.signed_bytes.length;
  return input;
}

static signing_input build_digest_frame(const headsign_context *context,
                                        uint8_t frame[DIGEST_FRAME_BYTES],
                                        const headsign_digest *digest, hs_bytes purpose) {
  if (!context || !digest || !hs_is_valid_hash(digest->hash) || !is_valid_purpose(purpose)) {
    return make_failed_input(HEADSIGN_INVALID_ARGUMENT);
  }
  uint8_t *end =
      append_bytes(append_header(frame, MODE_DIGEST, purpose), oids[digest->hash], OID_BYTES);
  end = append_bytes(end, digest->bytes, sizeof digest->bytes);
  return (signing_input){HEADSIGN_OK, {frame, (size_t)(end - frame)}, *context};
}

static headsign_status sign_input(const signing_input *input, uint8_t *signature,
                                  size_t *signature_bytes, hs_bytes secret_key, hs_bytes coins) {
  if (input->status == HEADSIGN_OK) {
    return headsign_sign(&input->context, signature, signature_bytes, secret_key.bytes,
                         secret_key.length, input->signed_bytes.bytes, input->signed_bytes.length,
                         coins.bytes, coins.length);
  }
  if (signature_bytes) {
    *signature_bytes = 0;
  }
  return input->status;
}

static headsign_status verify_input(const signing_input *input, hs_bytes signature,
                                    hs_bytes public_key) {
  headsign_status status = input->status;
  /* headsign_verify() checks the public key only if `context.expanded_key` is null. */
  if (status == HEADSIGN_OK && input->context.expanded_key) {
    status =
        headsign_check_public_key(input->context.algorithm, public_key.bytes, public_key.length);
  }
  if (status == HEADSIGN_OK) {
    status =
        headsign_verify(&input->context, signature.bytes, signature.length, public_key.bytes,
                        public_key.length, input->signed_bytes.bytes, input->signed_bytes.length);
  }
  return status;
}

headsign_status headsign_sign_message(const headsign_context *context, uint8_t *signature,
                                      size_t *signature_bytes, const uint8_t *secret_key,
                                      size_t secret_key_bytes, const uint8_t *message,
                                      size_t message_bytes, const uint8_t *purpose,
                                      size_t purpose_bytes, const uint8_t *coins,
                                      size_t coins_bytes) {
  signing_input input =
      build_message_frame(context, (hs_bytes){message, message_bytes},
                          (hs_bytes){purpose, purpose_bytes}, HEADSIGN_INVALID_ARGUMENT);
  if (input.status == HEADSIGN_OK && purpose_bytes == 0 && context->algorithm &&
      hs_is_jws_signing_input(input.signed_bytes, context->algorithm->id)) {
    input.status = HEADSIGN_INVALID_ARGUMENT;
  }
  return sign_input(&input, signature, signature_bytes, (hs_bytes){secret_key, secret_key_bytes},
                    (hs_bytes){coins, coins_bytes});
}

headsign_status headsign_verify_message(const headsign_context *context, const uint8_t *signature,
                                        size_t signature_bytes, const uint8_t *public_key,
                                        size_t public_key_bytes, const uint8_t *message,
                                        size_t message_bytes, const uint8_t *purpose,
                                        size_t purpose_bytes) {
  const signing_input input =
      build_message_frame(context, (hs_bytes){message, message_bytes},
                          (hs_bytes){purpose, purpose_bytes}, HEADSIGN_INVALID_SIGNATURE);
  return verify_input(&input, (hs_bytes){signature, signature_bytes},
                      (hs_bytes){public_key, public_key_bytes});
}

headsign_status headsign_sign_digest(const headsign_context *context, uint8_t *signature,
                                     size_t *signature_bytes, const uint8_t *secret_key,
                                     size_t secret_key_bytes, const headsign_digest *digest,
                                     const uint8_t *purpose, size_t purpose_bytes,
                                     const uint8_t *coins, size_t coins_bytes) {
  uint8_t frame[DIGEST_FRAME_BYTES];
  const signing_input input =
      build_digest_frame(context, frame, digest, (hs_bytes){purpose, purpose_bytes});
  return sign_input(&input, signature, signature_bytes, (hs_bytes){secret_key, secret_key_bytes},
                    (hs_bytes){coins, coins_bytes});
}

headsign_status headsign_verify_digest(const headsign_context *context, const uint8_t *signature,
                                       size_t signature_bytes, const uint8_t *public_key,
                                       size_t public_key_bytes, const headsign_digest *digest,
                                       const uint8_t *purpose, size_t purpose_bytes) {
  uint8_t frame[DIGEST_FRAME_BYTES];
  const signing_input input =
      build_digest_frame(context, frame, digest, (hs_bytes){purpose, purpose_bytes});
  return verify_input(&input, (hs_bytes){signature, signature_bytes},
                      (hs_bytes){public_key, public_key_bytes});
}
