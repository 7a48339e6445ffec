/* Fuzzes verification and key import for the algorithms in HEADSIGN_FUZZ_IDS. An input's first byte
 * selects the algorithm, and its second byte selects the argument that the remaining bytes replace;
 * the other arguments are valid. Initialization writes valid inputs to the directory
 * HEADSIGN_FUZZ_CORPUS. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tools/fixture.h"

enum input_kind { SIGNATURE, SIGNED_MESSAGE, PUBLIC_KEY, SECRET_KEY, INPUT_KIND_COUNT };
enum { MAX_ALGORITHMS = 16, LOW_MEMORY_BIT = 0x80 };

static fixture fixtures[MAX_ALGORITHMS];
static size_t algorithm_count;

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void assert_condition(bool condition) {
  if (!condition) {
    abort();
  }
}

static bool are_bytes_equal(const uint8_t *a, size_t a_bytes, const uint8_t *b, size_t b_bytes) {
  return a_bytes == b_bytes && memcmp(a, b, a_bytes) == 0;
}

static void write_corpus_file(const char *directory, enum input_kind kind, const uint8_t *bytes,
                              size_t length) {
  char path[4096];
  snprintf(path, sizeof path, "%s/valid-%zu-%d", directory, algorithm_count, kind);
  FILE *file = fopen(path, "wb");
  assert_condition(file != nullptr);
  fputc((int)algorithm_count, file);
  fputc(kind, file);
  fwrite(bytes, 1, length, file);
  assert_condition(fclose(file) == 0);
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
  (void)argc;
  (void)argv;
  char *ids = getenv("HEADSIGN_FUZZ_IDS");
  const char *directory = getenv("HEADSIGN_FUZZ_CORPUS");
  assert_condition(ids && directory);
  for (char *id = strtok(ids, " "); id && algorithm_count < MAX_ALGORITHMS;
       id = strtok(nullptr, " ")) {
    fixture *f = &fixtures[algorithm_count];
    *f = open_fixture(id, 0);
    expect_ok(fixture_sign(f, nullptr, 0), "sign");
    write_corpus_file(directory, SIGNATURE, f->signature, f->signature_bytes);
    write_corpus_file(directory, SIGNED_MESSAGE, f->signature, f->signature_bytes);
    write_corpus_file(directory, PUBLIC_KEY, f->public_key, f->info.public_key_bytes);
    write_corpus_file(directory, SECRET_KEY, f->secret_key, f->info.secret_key_bytes);
    algorithm_count++;
  }
  assert_condition(algorithm_count != 0);
  return 0;
}

static void fuzz_public_key(const fixture *f, const uint8_t *key, size_t length) {
  const headsign_status key_status = headsign_check_public_key(f->context.algorithm, key, length);
  const headsign_status status =
      headsign_verify(&f->context, f->signature, f->signature_bytes, key, length, nullptr, 0);
  assert_condition(key_status == HEADSIGN_OK
                       ? status == HEADSIGN_OK || status == HEADSIGN_INVALID_SIGNATURE
                       : status == key_status);
  assert_condition((status == HEADSIGN_OK) ==
                   are_bytes_equal(key, length, f->public_key, f->info.public_key_bytes));
}

/* The secret key `key` is either rejected, or produces signatures that its derived public key
 * verifies. */
static void fuzz_secret_key(const fixture *valid, const uint8_t *key, size_t length) {
  fixture f = *valid;
  f.secret_key = (uint8_t *)key;
  f.info.secret_key_bytes = length;
  f.public_key = allocate_zeroed_buffer(f.info.public_key_bytes);
  f.signature = allocate_zeroed_buffer(f.info.max_signature_bytes);
  const headsign_status status =
      headsign_public_key(&f.context, f.public_key, f.info.public_key_bytes, key, length);
  assert_condition(status == HEADSIGN_OK || status == HEADSIGN_INVALID_KEY);
  assert_condition(fixture_sign(&f, nullptr, 0) == status);
  assert_condition(status != HEADSIGN_OK || fixture_verify(&f, nullptr, 0) == HEADSIGN_OK);
  free(f.public_key);
  free(f.signature);
}

static void fuzz_signature(const fixture *f, const uint8_t *bytes, size_t length,
                           bool is_attached) {
  uint8_t *message = allocate_zeroed_buffer(length);
  size_t message_bytes = 0;
  const headsign_status status =
      is_attached
          ? headsign_nist_open(&f->context, message, &message_bytes, bytes, length, f->public_key)
          : headsign_verify(&f->context, bytes, length, f->public_key, f->info.public_key_bytes,
                            nullptr, 0);
  const bool valid = are_bytes_equal(bytes, length, f->signature, f->signature_bytes);
  assert_condition(status == (valid ? HEADSIGN_OK : HEADSIGN_INVALID_SIGNATURE));
  free(message);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (size < 2) {
    return -1;
  }
  fixture f = fixtures[data[0] % algorithm_count];
  const enum input_kind kind = data[1] % INPUT_KIND_COUNT;
  f.context.flags = data[1] & LOW_MEMORY_BIT ? HEADSIGN_LOW_MEMORY : 0;
  f.context.workspace_bytes = headsign_workspace_bytes(
      f.context.algorithm, kind == SECRET_KEY ? HEADSIGN_ANY : HEADSIGN_VERIFY, f.context.flags);
  f.context.workspace = allocate_zeroed_buffer(f.context.workspace_bytes);
  if (kind == PUBLIC_KEY) {
    fuzz_public_key(&f, data + 2, size - 2);
  } else if (kind == SECRET_KEY) {
    fuzz_secret_key(&f, data + 2, size - 2);
  } else {
    fuzz_signature(&f, data + 2, size - 2, kind == SIGNED_MESSAGE);
  }
  free(f.context.workspace);
  return 0;
}
