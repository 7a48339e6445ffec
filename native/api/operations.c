/* The public operations: validate the arguments, call the scheme, and wipe the workspace and the
 * stack. */
#include "api/coins.h"
#include "api/dit.h"
#include "api/wipe.h"
#include "core/injection.h"
#include "core/scheme.h"
#include "headsign_hazmat.h"

static constexpr unsigned KNOWN_FLAGS = HEADSIGN_LOW_MEMORY | HEADSIGN_BASELINE_CPU;

/* The workspace consists of alignment padding, the arena and overread padding. */
static constexpr size_t WORKSPACE_PADDING_BYTES = HS_ARENA_ALIGNMENT - 1 + HS_OVERREAD_PADDING;

/* The HEADSIGN_SIGN arena ends with the derived coins, which reuse the last `idle_tail_bytes` of
 * the scheme's allocations if `coins_bytes` fits. */
static size_t compute_arena_bytes(const headsign_algorithm *algorithm, headsign_operation operation,
                                  unsigned flags, size_t coins_bytes) {
  hs_call call = {.algorithm = algorithm, .flags = flags};
  algorithm->scheme->compute_workspace_size(&call, operation);
  const bool appends_coins = operation == HEADSIGN_SIGN && coins_bytes > call.idle_tail_bytes;
  return call.arena.used_bytes + (appends_coins ? coins_bytes : 0);
}

size_t headsign_workspace_bytes(const headsign_algorithm *algorithm, headsign_operation operation,
                                unsigned flags) {
  if (!algorithm || !headsign_kernels(flags)) {
    return 0;
  }
  const size_t coins_bytes = headsign_describe(algorithm).coins_bytes;
  size_t bytes = 0;
  for (headsign_operation candidate = HEADSIGN_KEYS; candidate < HEADSIGN_ANY; candidate++) {
    if (operation == candidate || operation == HEADSIGN_ANY) {
      const size_t arena_bytes = compute_arena_bytes(algorithm, candidate, flags, coins_bytes);
      bytes = hs_max(bytes, arena_bytes + WORKSPACE_PADDING_BYTES);
    }
  }
  return bytes;
}

/* The state of one public call. The first failed check determines `status`. */
typedef struct api_request {
  headsign_status status;
  bool changed_dit;
  headsign_info info;
  const hs_scheme *scheme;
  hs_call call;
  size_t arena_bytes;
} api_request;

static void require_condition(api_request *request, bool condition, headsign_status error) {
  if (request->status == HEADSIGN_OK && !condition) {
    request->status = error;
  }
}

static void require_pointer(api_request *request, const void *bytes, size_t length) {
  require_condition(request, bytes != nullptr || length == 0, HEADSIGN_INVALID_ARGUMENT);
}

static void require_buffer(api_request *request, const void *bytes, size_t length,
                           size_t expected_length) {
  require_pointer(request, bytes, length);
  require_condition(request, length == expected_length, HEADSIGN_INVALID_ARGUMENT);
}

static void require_key(api_request *request, const void *bytes, size_t length,
                        size_t expected_length) {
  require_pointer(request, bytes, length);
  require_condition(request, length == expected_length, HEADSIGN_INVALID_KEY);
}

/* Fails with HEADSIGN_INVALID_ARGUMENT unless `signature` has a capacity `*length` of at least
 * max_signature_bytes. Then sets `*length` to 0, the output length of a failed call. */
static void require_signature_capacity(api_request *request, const uint8_t *signature,
                                       size_t *length) {
  require_condition(request, signature && length && *length >= request->info.max_signature_bytes,
                    HEADSIGN_INVALID_ARGUMENT);
  if (length) {
    *length = 0;
  }
}

static void require_prepared_state(api_request *request, const uint8_t *prepared, size_t length) {
  require_condition(
      request, request->info.prepared_bytes != 0 && !(request->call.flags & HEADSIGN_LOW_MEMORY),
      HEADSIGN_UNSUPPORTED);
  require_buffer(request, prepared, length, request->info.prepared_bytes);
}

/* Sets `request->status` to HEADSIGN_INVALID_KEY for a malformed `public_key`, or to
 * HEADSIGN_WEAK_KEY for a weak `public_key`.
 * Requires: require_key() has checked `public_key`. */
static void require_valid_public_key(api_request *request, const uint8_t *public_key) {
  if (request->status == HEADSIGN_OK && request->scheme->check_public_key) {
    request->status = request->scheme->check_public_key(request->call.algorithm, public_key);
  }
}

static void init_request(api_request *request, const headsign_context *context,
                         headsign_operation operation) {
  *request = (api_request){.status = HEADSIGN_INVALID_ARGUMENT};
  if (!headsign_kernels(0)) {
    request->status = HEADSIGN_UNSUPPORTED;
    return;
  }
  if (!context || !context->algorithm || !context->workspace || (context->flags & ~KNOWN_FLAGS)) {
    return;
  }
  request->status = HEADSIGN_OK;
  request->info = headsign_describe(context->algorithm);
  request->scheme = context->algorithm->scheme;
  request->arena_bytes =
      compute_arena_bytes(context->algorithm, operation, context->flags, request->info.coins_bytes);
  require_condition(request,
                    context->workspace_bytes >= request->arena_bytes + WORKSPACE_PADDING_BYTES,
                    HEADSIGN_WORKSPACE_TOO_SMALL);
  request->call = (hs_call){.algorithm = context->algorithm, .flags = context->flags};
  if (operation != HEADSIGN_KEYS && context->expanded_key) {
    require_condition(request, context->expanded_key_bytes == request->info.expanded_key_bytes,
                      HEADSIGN_INVALID_ARGUMENT);
    request->call.expanded_key = context->expanded_key;
  }
  if (request->status == HEADSIGN_OK) {
    const size_t alignment_padding = -(uintptr_t)context->workspace % HS_ARENA_ALIGNMENT;
    request->call.arena.memory = (uint8_t *)context->workspace + alignment_padding;
  }
}

/* Until end_call(), AddressSanitizer reports any access to an unallocated byte of the arena. */
HS_INLINE hs_call *begin_call(api_request *request) {
  HS_ASAN_POISON(request->call.arena.memory, request->arena_bytes + HS_OVERREAD_PADDING);
  return &request->call;
}

HS_INLINE headsign_status end_call(const api_request *request, headsign_status status) {
  HS_ASAN_UNPOISON(request->call.arena.memory, request->arena_bytes + HS_OVERREAD_PADDING);
  HS_INJECTION_POINT(scheme_status, status);
  return status;
}

/* Returns true if `request->status` is HEADSIGN_OK; the caller must then call end_secret_call(). An
 * all-zero `secret`, which indicates an unfilled or wiped buffer, fails with `zero_error`. */
static bool begin_secret_call(api_request *request, const uint8_t *secret, size_t secret_bytes,
                              headsign_status zero_error) {
  if (request->status != HEADSIGN_OK) {
    return false;
  }
  request->changed_dit = hs_enable_dit();
  if (hs_ct_is_zero(secret, secret_bytes)) {
    hs_restore_dit(request->changed_dit);
    request->status = zero_error;
    return false;
  }
  begin_call(request);
  return true;
}

static bool begin_secret_key_call(api_request *request, const uint8_t *secret_key) {
  return begin_secret_call(request, secret_key, request->info.secret_key_bytes,
                           HEADSIGN_INVALID_KEY);
}

HS_INLINE void wipe_workspace(const hs_arena *arena) {
  HS_INJECTION_POINT(wipe_workspace);
  headsign_wipe(arena->memory, arena->used_bytes);
}

/* Always inlined, so that the stack wipe starts at the address of the scheme's first frame. */
HS_INLINE headsign_status end_secret_call(const api_request *request, headsign_status status) {
  end_call(request, status);
  wipe_workspace(&request->call.arena);
  hs_wipe_stack();
  hs_restore_dit(request->changed_dit);
  return status;
}

headsign_status headsign_keygen(const headsign_context *context, uint8_t *public_key,
                                size_t public_key_bytes, uint8_t *secret_key,
                                size_t secret_key_bytes, const uint8_t *seed, size_t seed_bytes) {
  api_request request;
  init_request(&request, context, HEADSIGN_KEYS);
  require_buffer(&request, public_key, public_key_bytes, request.info.public_key_bytes);
  require_buffer(&request, secret_key, secret_key_bytes, request.info.secret_key_bytes);
  require_buffer(&request, seed, seed_bytes, request.info.seed_bytes);
  if (!begin_secret_call(&request, seed, seed_bytes, HEADSIGN_INVALID_ARGUMENT)) {
    return request.status;
  }
  return end_secret_call(&request,
                         request.scheme->keygen(&request.call, public_key, secret_key, seed));
}

headsign_status headsign_check_public_key(const headsign_algorithm *algorithm,
                                          const uint8_t *public_key, size_t public_key_bytes) {
  if (!algorithm) {
    return HEADSIGN_INVALID_ARGUMENT;
  }
  api_request request = {.status = headsign_kernels(0) ? HEADSIGN_OK : HEADSIGN_UNSUPPORTED,
                         .scheme = algorithm->scheme,
                         .call.algorithm = algorithm};
  require_key(&request, public_key, public_key_bytes,
              headsign_describe(algorithm).public_key_bytes);
  require_valid_public_key(&request, public_key);
  return request.status;
}

headsign_status headsign_public_key(const headsign_context *context, uint8_t *public_key,
                                    size_t public_key_bytes, const uint8_t *secret_key,
                                    size_t secret_key_bytes) {
  api_request request;
  init_request(&request, context, HEADSIGN_KEYS);
  require_buffer(&request, public_key, public_key_bytes, request.info.public_key_bytes);
  require_key(&request, secret_key, secret_key_bytes, request.info.secret_key_bytes);
  if (!begin_secret_key_call(&request, secret_key)) {
    return request.status;
  }
  return end_secret_call(&request,
                         request.scheme->derive_public_key(&request.call, public_key, secret_key));
}

headsign_status headsign_expand_key(const headsign_context *context, uint8_t *expanded_key,
                                    size_t expanded_key_bytes, const uint8_t *public_key,
                                    size_t public_key_bytes) {
  api_request request;
  init_request(&request, context, HEADSIGN_KEYS);
  require_buffer(&request, expanded_key, expanded_key_bytes, request.info.expanded_key_bytes);
  require_key(&request, public_key, public_key_bytes, request.info.public_key_bytes);
  require_valid_public_key(&request, public_key);
  if (request.status != HEADSIGN_OK) {
    return request.status;
  }
  return end_call(&request,
                  request.scheme->expand_key(begin_call(&request), expanded_key, public_key));
}

/* Validates the arguments common to all signing calls, and stores the first error in
 * `request->status`. */
HS_INLINE void require_signing_arguments(api_request *request, const uint8_t *signature,
                                         size_t *signature_bytes, hs_bytes secret_key,
                                         hs_bytes message) {
  require_signature_capacity(request, signature, signature_bytes);
  require_key(request, secret_key.bytes, secret_key.length, request->info.secret_key_bytes);
  require_pointer(request, message.bytes, message.length);
}

headsign_status headsign_sign(const headsign_context *context, uint8_t *signature,
                              size_t *signature_bytes, const uint8_t *secret_key,
                              size_t secret_key_bytes, const uint8_t *message, size_t message_bytes,
                              const uint8_t *coins, size_t coins_bytes) {
  api_request request;
  init_request(&request, context, HEADSIGN_SIGN);
  require_signing_arguments(&request, signature, signature_bytes,
                            (hs_bytes){secret_key, secret_key_bytes},
                            (hs_bytes){message, message_bytes});
  require_buffer(&request, coins, coins_bytes,
                 coins_bytes == HEADSIGN_COINS_BYTES ? coins_bytes : request.info.coins_bytes);
  if (!begin_secret_key_call(&request, secret_key)) {
    return request.status;
  }
  uint8_t *derived_coins =
      request.call.arena.memory + request.arena_bytes - request.info.coins_bytes;
  if (request.info.coins_bytes != 0) {
    HS_ASAN_UNPOISON(derived_coins, request.info.coins_bytes);
    hs_derive_message_coins(derived_coins, &request.info, secret_key,
                            (hs_bytes){coins, coins_bytes}, (hs_bytes){message, message_bytes});
  }
  const headsign_status status =
      request.scheme->sign(&request.call, signature, signature_bytes, secret_key,
                           (hs_bytes){message, message_bytes}, derived_coins);
  headsign_wipe(derived_coins, request.info.coins_bytes);
  return end_secret_call(&request, status);
}

headsign_status headsign_verify(const headsign_context *context, const uint8_t *signature,
                                size_t signature_bytes, const uint8_t *public_key,
                                size_t public_key_bytes, const uint8_t *message,
                                size_t message_bytes) {
  api_request request;
  init_request(&request, context, HEADSIGN_VERIFY);
  require_key(&request, public_key, public_key_bytes, request.info.public_key_bytes);
  require_pointer(&request, message, message_bytes);
  require_pointer(&request, signature, signature_bytes);
  /* headsign_expand_key() validated its input key, but a shared expansion may originate from a
   * different public key. */
  if (!request.call.expanded_key || request.info.shares_expansion) {
    require_valid_public_key(&request, public_key);
  }
  if (request.status != HEADSIGN_OK) {
    return request.status;
  }
  return end_call(&request, request.scheme->verify(begin_call(&request),
                                                   (hs_bytes){signature, signature_bytes},
                                                   public_key, (hs_bytes){message, message_bytes}));
}

headsign_status headsign_hazmat_sign(const headsign_context *context, uint8_t *signature,
                                     size_t *signature_bytes, const uint8_t *secret_key,
                                     size_t secret_key_bytes, const uint8_t *message,
                                     size_t message_bytes, const uint8_t *coins,
                                     size_t coins_bytes) {
  api_request request;
  init_request(&request, context, HEADSIGN_SIGN);
  require_signing_arguments(&request, signature, signature_bytes,
                            (hs_bytes){secret_key, secret_key_bytes},
                            (hs_bytes){message, message_bytes});
  require_buffer(&request, coins, coins_bytes, request.info.coins_bytes);
  if (!begin_secret_key_call(&request, secret_key)) {
    return request.status;
  }
  return end_secret_call(&request,
                         request.scheme->sign(&request.call, signature, signature_bytes, secret_key,
                                              (hs_bytes){message, message_bytes}, coins));
}

headsign_status headsign_hazmat_prepare(const headsign_context *context, uint8_t *prepared,
                                        size_t prepared_bytes, const uint8_t *secret_key,
                                        size_t secret_key_bytes, const uint8_t *coins,
                                        size_t coins_bytes) {
  api_request request;
  init_request(&request, context, HEADSIGN_SIGN);
  require_prepared_state(&request, prepared, prepared_bytes);
  require_key(&request, secret_key, secret_key_bytes, request.info.secret_key_bytes);
  require_buffer(&request, coins, coins_bytes, request.info.coins_bytes);
  if (!begin_secret_key_call(&request, secret_key)) {
    return request.status;
  }
  const headsign_status status =
      request.scheme->prepare_signer(&request.call, prepared, secret_key, coins);
  if (status != HEADSIGN_OK) {
    headsign_wipe(prepared, prepared_bytes);
  }
  return end_secret_call(&request, status);
}

headsign_status headsign_hazmat_sign_prepared(const headsign_context *context, uint8_t *signature,
                                              size_t *signature_bytes, uint8_t *prepared,
                                              size_t prepared_bytes, const uint8_t *secret_key,
                                              size_t secret_key_bytes, const uint8_t *message,
                                              size_t message_bytes) {
  api_request request;
  init_request(&request, context, HEADSIGN_SIGN);
  require_prepared_state(&request, prepared, prepared_bytes);
  require_signing_arguments(&request, signature, signature_bytes,
                            (hs_bytes){secret_key, secret_key_bytes},
                            (hs_bytes){message, message_bytes});
  if (!begin_secret_key_call(&request, secret_key)) {
    return request.status;
  }
  const headsign_status status =
      request.scheme->sign_prepared(&request.call, signature, signature_bytes, prepared, secret_key,
                                    (hs_bytes){message, message_bytes});
  if (status == HEADSIGN_OK) {
    headsign_wipe(prepared, prepared_bytes);
  }
  return end_secret_call(&request, status);
}
