/* Shared by the tools and tests: option parsing, and buffers of exactly an algorithm's sizes. */
#ifndef HEADSIGN_TOOLS_FIXTURE_H
#define HEADSIGN_TOOLS_FIXTURE_H

#include "headsign.h"

typedef struct fixture {
  headsign_info info;
  headsign_context context;
  uint8_t *seed, *coins;                    /* fixed bytes; the scheme accepts the seed */
  uint8_t randomness[HEADSIGN_COINS_BYTES]; /* fixed bytes, from which signing derives coins */
  uint8_t *public_key, *secret_key;
  uint8_t *signature;
  size_t signature_bytes;
} fixture;

/* Removes --baseline and --low-memory from `argv`, and returns them as context flags. */
unsigned extract_flags(int *argc, char **argv);

/* Prints `name`, " = " and the `length` `bytes` in hex, on one line. */
void print_hex(const char *name, const uint8_t *bytes, size_t length);

/* On failure, the following functions print an error message and exit with status 1. */
void *allocate_zeroed_buffer(size_t bytes);
void expect_ok(headsign_status status, const char *operation);
headsign_context open_context(const char *id, unsigned flags);

/* Allocates the buffers for algorithm `id`, and generates a key pair from a fixed seed. */
fixture open_fixture(const char *id, unsigned flags);
void close_fixture(fixture *f);

headsign_status fixture_keygen(fixture *f);
headsign_status fixture_sign(fixture *f, const uint8_t *message, size_t length);
/* Signs `message` with `f->coins` unchanged, whereas fixture_sign() derives the coins from
 * `f->randomness`. */
headsign_status fixture_hazmat_sign(fixture *f, const uint8_t *message, size_t length);
headsign_status fixture_verify(const fixture *f, const uint8_t *message, size_t length);
headsign_status fixture_prepare(const fixture *f, uint8_t *prepared);
headsign_status fixture_sign_prepared(fixture *f, uint8_t *prepared, const uint8_t *message,
                                      size_t length);

/* Expands `f->public_key` into `f->context.expanded_key`, which close_fixture() frees. */
void fixture_expand_key(fixture *f);

#endif
