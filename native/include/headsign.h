/* headsign: post-quantum signatures that do not rely on lattices.
 * These schemes are not standards, and this library is unaudited.
 *
 * The library allocates no memory, has no random source and has no mutable global. The caller
 * passes a workspace and random bytes. Calls may run in parallel if each has its own workspace.
 * Buffers need no alignment and must not overlap. A pointer may be NULL if its length is 0. */
#ifndef HEADSIGN_H
#define HEADSIGN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A caller that ignores a status may accept a forged signature, so an unused result causes a
 * compiler warning. */
#if (defined(__cplusplus) && __cplusplus >= 201703L) ||                                            \
    (defined(__STDC_VERSION__) && __STDC_VERSION__ >= 202311L)
#define HEADSIGN_NODISCARD [[nodiscard]]
#else
#define HEADSIGN_NODISCARD __attribute__((warn_unused_result))
#endif

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef enum headsign_status {
  HEADSIGN_OK = 0,
  /* The signature is invalid. This includes an invalid length or encoding. */
  HEADSIGN_INVALID_SIGNATURE = -1,
  /* The key has an invalid length or is malformed, or a secret key is all zero or inconsistent. */
  HEADSIGN_INVALID_KEY = -2,
  /* The public key is well formed, but its signatures can be forged. */
  HEADSIGN_WEAK_KEY = -3,
  /* The scheme rejected the key seed: retry with a new random seed. */
  HEADSIGN_SEED_REJECTED = -4,
  /* A NULL pointer, an invalid length, an unknown flag, an all-zero seed, a reserved message, or
   * the expanded key or prepared state of another key. */
  HEADSIGN_INVALID_ARGUMENT = -5,
  /* The context's `workspace_bytes` is less than headsign_workspace_bytes(). */
  HEADSIGN_WORKSPACE_TOO_SMALL = -6,
  /* The scheme lacks this operation, or the processor cannot run this build. */
  HEADSIGN_UNSUPPORTED = -7,
  /* The single-use prepared state was already consumed. */
  HEADSIGN_ALREADY_USED = -8,
  /* The random source passed to a headsign_nist_* call failed. */
  HEADSIGN_NO_RANDOMNESS = -9
} headsign_status;

/* Returns a short English description of `status`. */
const char *headsign_status_text(headsign_status status);

/* Algorithm lookup, and the sizes of each algorithm's keys and signatures. */

typedef struct headsign_algorithm headsign_algorithm;

/* Returns the algorithm named `id`, such as "mirith-hypercube-Ia-fast", or NULL. */
const headsign_algorithm *headsign_find(const char *id);

/* Enumerates the algorithms from index 0. Returns NULL if `index` is out of range. */
const headsign_algorithm *headsign_algorithm_at(size_t index);

typedef struct headsign_info {
  const char *id;
  const char *family;
  unsigned category; /* NIST's security category, as claimed by the scheme's authors */
  size_t seed_bytes;
  size_t public_key_bytes;
  size_t secret_key_bytes;
  size_t max_signature_bytes;
  size_t coins_bytes; /* the specification's signing randomness; 0 if deterministic */
  size_t expanded_key_bytes;
  size_t prepared_bytes; /* 0 if the scheme does not support hazmat_prepare */
  bool shares_expansion; /* one expanded key is valid for every key of the algorithm */
} headsign_info;

/* All fields are zero if `algorithm` is NULL. If the processor cannot run this build, only `id` and
 * `family` are set. */
headsign_info headsign_describe(const headsign_algorithm *algorithm);

/* The context of an operation: its flags, its workspace and an optional expanded key. */

enum headsign_flag {
  /* Recompute values instead of storing them. The output is the same; preparing is unsupported. */
  HEADSIGN_LOW_MEMORY = 1,
  /* Do not use AVX-512, or Arm's SHA3, PMULL and AES extensions, even if they are supported. */
  HEADSIGN_BASELINE_CPU = 2
};

typedef enum headsign_operation {
  HEADSIGN_KEYS,   /* headsign_keygen(), headsign_public_key() and headsign_expand_key() */
  HEADSIGN_SIGN,   /* every signing call, and headsign_hazmat_prepare() */
  HEADSIGN_VERIFY, /* every verifying call */
  HEADSIGN_ANY     /* the maximum over all operations */
} headsign_operation;

/* Returns 0 if `algorithm` is NULL or the processor cannot run this build. */
size_t headsign_workspace_bytes(const headsign_algorithm *algorithm, headsign_operation operation,
                                unsigned flags);

/* Returns the kernels that `flags` select on this processor: "ref", "avx2", "avx512", "neon",
 * "neon-sha3", "m4" or "wasm-simd". Returns NULL if the processor cannot run this build; every
 * operation then returns HEADSIGN_UNSUPPORTED. */
const char *headsign_kernels(unsigned flags);

/* The arguments that all operations share. Unused fields must be zero. After a call returns,
 * `workspace` contains no secret and no state for the next call. */
typedef struct headsign_context {
  const headsign_algorithm *algorithm;
  void *workspace;
  size_t workspace_bytes;
  unsigned flags;
  /* Optional: the output of headsign_expand_key() for the key in use. `expanded_key` must be as
   * trusted as the public key. */
  const uint8_t *expanded_key;
  size_t expanded_key_bytes;
} headsign_context;

/* Key generation, validation and expansion. Every length must equal its field in headsign_info.
 * Every call returns HEADSIGN_INVALID_KEY for an all-zero secret key. */

/* Derives `public_key` and `secret_key` from a secret, uniformly random `seed`. Never use one seed
 * for two algorithms. Returns HEADSIGN_INVALID_ARGUMENT for an all-zero `seed`, or
 * HEADSIGN_SEED_REJECTED if the scheme rejects `seed`. */
HEADSIGN_NODISCARD headsign_status headsign_keygen(const headsign_context *context,
                                                   uint8_t *public_key, size_t public_key_bytes,
                                                   uint8_t *secret_key, size_t secret_key_bytes,
                                                   const uint8_t *seed, size_t seed_bytes);

/* Returns HEADSIGN_INVALID_KEY or HEADSIGN_WEAK_KEY for an unusable `public_key`; call this
 * function on key import. headsign_expand_key() and verification without an expanded key perform
 * the same check. */
HEADSIGN_NODISCARD headsign_status headsign_check_public_key(const headsign_algorithm *algorithm,
                                                             const uint8_t *public_key,
                                                             size_t public_key_bytes);

/* Checks `secret_key` and writes `public_key`. Returns HEADSIGN_INVALID_KEY for a malformed or
 * inconsistent `secret_key`. */
HEADSIGN_NODISCARD headsign_status headsign_public_key(const headsign_context *context,
                                                       uint8_t *public_key, size_t public_key_bytes,
                                                       const uint8_t *secret_key,
                                                       size_t secret_key_bytes);

/* Checks `public_key` as headsign_check_public_key() does, and precomputes the data that each
 * signing or verifying call would otherwise derive from `public_key`. `expanded_key` is public. Its
 * format is specific to the build, so do not persist it. */
HEADSIGN_NODISCARD headsign_status headsign_expand_key(const headsign_context *context,
                                                       uint8_t *expanded_key,
                                                       size_t expanded_key_bytes,
                                                       const uint8_t *public_key,
                                                       size_t public_key_bytes);

/* Signing and verification of detached signatures. */

enum { HEADSIGN_COINS_BYTES = 32 };

/* Writes a detached signature of `message`, with no frame. On entry `*signature_bytes` is the
 * capacity, at least max_signature_bytes. On return `*signature_bytes` is the signature length, or
 * 0 after a failure.
 *
 * `coins` is HEADSIGN_COINS_BYTES bytes from a secure random source, or headsign_info's
 * `coins_bytes`. The scheme's coins are derived from the algorithm id, `secret_key`, `coins` and
 * `message`, so two messages never share coins, even if the random source repeats. A deterministic
 * scheme ignores `coins`. `message` is read twice, and must not change during the call. */
HEADSIGN_NODISCARD headsign_status headsign_sign(const headsign_context *context,
                                                 uint8_t *signature, size_t *signature_bytes,
                                                 const uint8_t *secret_key, size_t secret_key_bytes,
                                                 const uint8_t *message, size_t message_bytes,
                                                 const uint8_t *coins, size_t coins_bytes);

/* Only HEADSIGN_OK means that `signature` is valid. Returns HEADSIGN_INVALID_SIGNATURE for an
 * invalid `signature`, or HEADSIGN_WEAK_KEY for a weak `public_key`; if `context->expanded_key` is
 * set, headsign_expand_key() has already validated `public_key`. */
HEADSIGN_NODISCARD headsign_status headsign_verify(const headsign_context *context,
                                                   const uint8_t *signature, size_t signature_bytes,
                                                   const uint8_t *public_key,
                                                   size_t public_key_bytes, const uint8_t *message,
                                                   size_t message_bytes);

/* Frames: the signatures of the JavaScript API and of the command line. `purpose` is the context
 * string, JavaScript's `context`: up to 255 bytes that the verifier must also pass. The other
 * arguments are those of headsign_sign() and headsign_verify(). */

enum { HEADSIGN_MAX_PURPOSE_BYTES = 255, HEADSIGN_FRAME_BYTES = 18 + HEADSIGN_MAX_PURPOSE_BYTES };

/* JavaScript's sign() and verify(). With a `purpose`, `message` is copied, so the workspace
 * requires HEADSIGN_FRAME_BYTES + message_bytes more than headsign_workspace_bytes().
 *
 * With no purpose, signing returns HEADSIGN_INVALID_ARGUMENT for two kinds of reserved message:
 * - A message that starts with FF "headsign frame", the prefix of a frame. Verifying this message
 *   returns HEADSIGN_INVALID_SIGNATURE.
 * - A JWS signing input whose header contains the algorithm's id as a string, because its signature
 *   would complete a token. Use headsign_sign() to sign a token. */
HEADSIGN_NODISCARD headsign_status
headsign_sign_message(const headsign_context *context, uint8_t *signature, size_t *signature_bytes,
                      const uint8_t *secret_key, size_t secret_key_bytes, const uint8_t *message,
                      size_t message_bytes, const uint8_t *purpose, size_t purpose_bytes,
                      const uint8_t *coins, size_t coins_bytes);
HEADSIGN_NODISCARD headsign_status headsign_verify_message(
    const headsign_context *context, const uint8_t *signature, size_t signature_bytes,
    const uint8_t *public_key, size_t public_key_bytes, const uint8_t *message,
    size_t message_bytes, const uint8_t *purpose, size_t purpose_bytes);

typedef enum headsign_hash {
  HEADSIGN_SHAKE256 = 0, /* the default of JavaScript and of the command line */
  HEADSIGN_SHA512 = 1,
  HEADSIGN_NO_HASH = -1 /* marks a failed stream's digest, which every call rejects */
} headsign_hash;

/* The result of a stream, or a digest computed elsewhere. */
typedef struct headsign_digest {
  headsign_hash hash;
  uint8_t bytes[64];
} headsign_digest;

/* JavaScript's signDigest() and verifyDigest(), which signStream() and verifyStream() also use. */
HEADSIGN_NODISCARD headsign_status headsign_sign_digest(
    const headsign_context *context, uint8_t *signature, size_t *signature_bytes,
    const uint8_t *secret_key, size_t secret_key_bytes, const headsign_digest *digest,
    const uint8_t *purpose, size_t purpose_bytes, const uint8_t *coins, size_t coins_bytes);
HEADSIGN_NODISCARD headsign_status
headsign_verify_digest(const headsign_context *context, const uint8_t *signature,
                       size_t signature_bytes, const uint8_t *public_key, size_t public_key_bytes,
                       const headsign_digest *digest, const uint8_t *purpose, size_t purpose_bytes);

/* Incremental hashing, with no workspace. headsign_stream_finish() and any failed call close
 * `stream`. Adding to or finishing a closed stream returns HEADSIGN_INVALID_ARGUMENT, so a stream
 * with missing input never produces a usable digest. */
typedef struct headsign_stream {
  uint64_t opaque[32];
} headsign_stream;

HEADSIGN_NODISCARD headsign_status headsign_stream_start(headsign_stream *stream,
                                                         headsign_hash hash);
HEADSIGN_NODISCARD headsign_status headsign_stream_add(headsign_stream *stream,
                                                       const uint8_t *chunk, size_t chunk_bytes);
HEADSIGN_NODISCARD headsign_status headsign_stream_finish(headsign_stream *stream,
                                                          headsign_digest *digest);

/* Zeroes `bytes` bytes at `memory` in a way that the compiler cannot optimize away. */
void headsign_wipe(void *memory, size_t bytes);

/* NIST's interface, with the context and the random source as arguments. These functions issue the
 * same requests to the random source as the authors' code, so NIST's DRBG reproduces their
 * known-answer tests. Signing therefore uses the random bytes as raw coins: see the warning in
 * headsign_hazmat.h.
 *
 * A signed message is the signature and the message, in the order of the authors' code. `message`
 * may overlap `signed_message`. Keys have the lengths in headsign_info. */

enum { HEADSIGN_NIST_MAX_SEARCHED_BYTES = 65536 };

typedef struct headsign_random {
  int (*fill)(void *state, uint8_t *bytes, size_t length); /* returns 0 on success */
  void *state;
} headsign_random;

HEADSIGN_NODISCARD headsign_status headsign_nist_keypair(const headsign_context *context,
                                                         uint8_t *public_key, uint8_t *secret_key,
                                                         headsign_random random);

/* `signed_message` has a capacity of max_signature_bytes + message_bytes. */
HEADSIGN_NODISCARD headsign_status headsign_nist_sign(const headsign_context *context,
                                                      uint8_t *signed_message, size_t *signed_bytes,
                                                      const uint8_t *message, size_t message_bytes,
                                                      const uint8_t *secret_key,
                                                      headsign_random random);

/* `message` has a capacity of signed_bytes, and is written only if the signature is valid. Returns
 * HEADSIGN_WEAK_KEY for a weak `public_key`, like headsign_verify().
 *
 * A Mesquite signature does not encode its length, so each possible length is tried, and each
 * attempt hashes the message. For Mesquite, returns HEADSIGN_UNSUPPORTED if `signed_bytes` exceeds
 * max_signature_bytes + HEADSIGN_NIST_MAX_SEARCHED_BYTES: use headsign_verify(). */
HEADSIGN_NODISCARD headsign_status headsign_nist_open(const headsign_context *context,
                                                      uint8_t *message, size_t *message_bytes,
                                                      const uint8_t *signed_message,
                                                      size_t signed_bytes,
                                                      const uint8_t *public_key);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
