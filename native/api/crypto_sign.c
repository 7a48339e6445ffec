/* NIST's crypto_sign API for one algorithm. Compile this file into your program, as C11 or later,
 * with the api.h that `headsign-kat ID --api-header` prints, and define randombytes(). */
#include <headsign.h>

#include "api.h"

/* Returns 0 on success, as in NIST's rng.c. */
int randombytes(unsigned char *bytes, unsigned long long length);

/* NIST's API has no workspace parameter. With an operating system, each call allocates the
 * workspace: a thread-local workspace would be reserved from the stack of every thread in the
 * process. On bare metal the workspace is static, so calls must not overlap. */
#if defined(__unix__) || defined(__APPLE__) || defined(_WIN32)
#include <stdlib.h>

static void *acquire_workspace(void) { return malloc(HEADSIGN_NIST_WORKSPACE_BYTES); }
static void release_workspace(void *workspace) { free(workspace); }
#else
static void *acquire_workspace(void) {
  static uint8_t workspace[HEADSIGN_NIST_WORKSPACE_BYTES];
  return workspace;
}
static void release_workspace(void *workspace) { (void)workspace; }
#endif

static int fill_random(void *state, uint8_t *bytes, size_t length) {
  (void)state;
  return randombytes(bytes, length);
}

static const headsign_random random_source = {fill_random, NULL};

static headsign_context open_context(void) {
  return (headsign_context){.algorithm = headsign_find(CRYPTO_ALGNAME),
                            .workspace = acquire_workspace(),
                            .workspace_bytes = HEADSIGN_NIST_WORKSPACE_BYTES,
                            .flags = HEADSIGN_NIST_FLAGS};
}

/* Returns `status`, or HEADSIGN_WORKSPACE_TOO_SMALL if the workspace could not be allocated. */
static int close_context(const headsign_context *context, headsign_status status) {
  if (!context->workspace) {
    return HEADSIGN_WORKSPACE_TOO_SMALL;
  }
  release_workspace(context->workspace);
  return status;
}

int crypto_sign_keypair(unsigned char *pk, unsigned char *sk) {
  const headsign_context context = open_context();
  return close_context(&context, headsign_nist_keypair(&context, pk, sk, random_source));
}

int crypto_sign(unsigned char *sm, unsigned long long *smlen, const unsigned char *m,
                unsigned long long mlen, const unsigned char *sk) {
  if (!smlen || mlen > SIZE_MAX - CRYPTO_BYTES) {
    return HEADSIGN_INVALID_ARGUMENT;
  }
  const headsign_context context = open_context();
  size_t length = 0;
  const headsign_status status =
      headsign_nist_sign(&context, sm, &length, m, (size_t)mlen, sk, random_source);
  *smlen = length;
  return close_context(&context, status);
}

int crypto_sign_open(unsigned char *m, unsigned long long *mlen, const unsigned char *sm,
                     unsigned long long smlen, const unsigned char *pk) {
  if (!mlen || smlen != (size_t)smlen) {
    return HEADSIGN_INVALID_ARGUMENT;
  }
  const headsign_context context = open_context();
  size_t length = 0;
  const headsign_status status = headsign_nist_open(&context, m, &length, sm, (size_t)smlen, pk);
  *mlen = length;
  return close_context(&context, status);
}
