#include "tools/fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "headsign_hazmat.h"

unsigned extract_flags(int *argc, char **argv) {
  unsigned flags = 0;
  int kept_count = 0;
  for (int i = 0; i < *argc; i++) {
    if (strcmp(argv[i], "--baseline") == 0) {
      flags |= HEADSIGN_BASELINE_CPU;
    } else if (strcmp(argv[i], "--low-memory") == 0) {
      flags |= HEADSIGN_LOW_MEMORY;
    } else {
      argv[kept_count++] = argv[i];
    }
  }
  *argc = kept_count;
  return flags;
}

[[noreturn]] static void exit_with_error(const char *subject, const char *reason) {
  fprintf(stderr, "%s: %s\n", subject, reason);
  exit(1);
}

void *allocate_zeroed_buffer(size_t bytes) {
  void *memory = calloc(bytes != 0 ? bytes : 1, 1);
  if (!memory) {
    exit_with_error("calloc", "out of memory");
  }
  return memory;
}

void expect_ok(headsign_status status, const char *operation) {
  if (status != HEADSIGN_OK) {
    exit_with_error(operation, headsign_status_text(status));
  }
}

headsign_context open_context(const char *id, unsigned flags) {
  const headsign_algorithm *algorithm = headsign_find(id);
  if (!algorithm) {
    exit_with_error(id, "unknown algorithm; headsign-kat --list prints the ids");
  }
  if (!headsign_kernels(flags)) {
    expect_ok(HEADSIGN_UNSUPPORTED, id);
  }
  const size_t bytes = headsign_workspace_bytes(algorithm, HEADSIGN_ANY, flags);
  return (headsign_context){.algorithm = algorithm,
                            .workspace = allocate_zeroed_buffer(bytes),
                            .workspace_bytes = bytes,
                            .flags = flags};
}

void print_hex(const char *name, const uint8_t *bytes, size_t length) {
  printf("%s = ", name);
  for (size_t i = 0; i < length; i++) {
    putchar("0123456789ABCDEF"[bytes[i] >> 4]);
    putchar("0123456789ABCDEF"[bytes[i] & 15]);
  }
  putchar('\n');
}

static void fill_pseudorandom(uint8_t *bytes, size_t length, uint32_t state) {
  for (size_t i = 0; i < length; i++) {
    state = state * 1664525 + 1013904223;
    bytes[i] = (uint8_t)(state >> 24);
  }
}

fixture open_fixture(const char *id, unsigned flags) {
  fixture f = {.context = open_context(id, flags)};
  f.info = headsign_describe(f.context.algorithm);
  f.seed = allocate_zeroed_buffer(f.info.seed_bytes);
  f.coins = allocate_zeroed_buffer(f.info.coins_bytes);
  f.public_key = allocate_zeroed_buffer(f.info.public_key_bytes);
  f.secret_key = allocate_zeroed_buffer(f.info.secret_key_bytes);
  f.signature = allocate_zeroed_buffer(f.info.max_signature_bytes);
  fill_pseudorandom(f.coins, f.info.coins_bytes, 0);
  fill_pseudorandom(f.randomness, sizeof f.randomness, 0);
  headsign_status status = HEADSIGN_SEED_REJECTED;
  for (uint32_t attempt = 1; status == HEADSIGN_SEED_REJECTED; attempt++) {
    fill_pseudorandom(f.seed, f.info.seed_bytes, attempt);
    status = fixture_keygen(&f);
  }
  expect_ok(status, "keygen");
  return f;
}

void close_fixture(fixture *f) {
  free(f->context.workspace);
  free((void *)f->context.expanded_key);
  free(f->seed);
  free(f->coins);
  free(f->public_key);
  free(f->secret_key);
  free(f->signature);
}

headsign_status fixture_keygen(fixture *f) {
  return headsign_keygen(&f->context, f->public_key, f->info.public_key_bytes, f->secret_key,
                         f->info.secret_key_bytes, f->seed, f->info.seed_bytes);
}

headsign_status fixture_sign(fixture *f, const uint8_t *message, size_t length) {
  f->signature_bytes = f->info.max_signature_bytes;
  return headsign_sign(&f->context, f->signature, &f->signature_bytes, f->secret_key,
                       f->info.secret_key_bytes, message, length, f->randomness,
                       sizeof f->randomness);
}

headsign_status fixture_hazmat_sign(fixture *f, const uint8_t *message, size_t length) {
  f->signature_bytes = f->info.max_signature_bytes;
  return headsign_hazmat_sign(&f->context, f->signature, &f->signature_bytes, f->secret_key,
                              f->info.secret_key_bytes, message, length, f->coins,
                              f->info.coins_bytes);
}

headsign_status fixture_verify(const fixture *f, const uint8_t *message, size_t length) {
  return headsign_verify(&f->context, f->signature, f->signature_bytes, f->public_key,
                         f->info.public_key_bytes, message, length);
}

headsign_status fixture_prepare(const fixture *f, uint8_t *prepared) {
  return headsign_hazmat_prepare(&f->context, prepared, f->info.prepared_bytes, f->secret_key,
                                 f->info.secret_key_bytes, f->coins, f->info.coins_bytes);
}

headsign_status fixture_sign_prepared(fixture *f, uint8_t *prepared, const uint8_t *message,
                                      size_t length) {
  f->signature_bytes = f->info.max_signature_bytes;
  return headsign_hazmat_sign_prepared(&f->context, f->signature, &f->signature_bytes, prepared,
                                       f->info.prepared_bytes, f->secret_key,
                                       f->info.secret_key_bytes, message, length);
}

void fixture_expand_key(fixture *f) {
  uint8_t *expanded = allocate_zeroed_buffer(f->info.expanded_key_bytes);
  f->context.expanded_key = expanded;
  f->context.expanded_key_bytes = f->info.expanded_key_bytes;
  expect_ok(headsign_expand_key(&f->context, expanded, f->info.expanded_key_bytes, f->public_key,
                                f->info.public_key_bytes),
            "expand");
}
