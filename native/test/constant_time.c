/* Marks secrets as undefined, so that Valgrind reports each secret-dependent branch or address. */
#include <stdio.h>
#include <stdlib.h>
#include <valgrind/memcheck.h>

#include "tools/fixture.h"

static void sign_prepared(fixture *f) {
  uint8_t *prepared = allocate_zeroed_buffer(f->info.prepared_bytes);
  expect_ok(fixture_prepare(f, prepared), "prepare");
  expect_ok(fixture_sign_prepared(f, prepared, nullptr, 0), "sign_prepared");
  free(prepared);
}

int main(int argc, char **argv) {
  const unsigned flags = extract_flags(&argc, argv);
  if (!RUNNING_ON_VALGRIND) {
    fputs("test-constant-time must run under Valgrind\n", stderr);
    return 2;
  }
  for (int i = 1; i < argc; i++) {
    fixture f = open_fixture(argv[i], flags);
    VALGRIND_MAKE_MEM_UNDEFINED(f.seed, f.info.seed_bytes);
    expect_ok(fixture_keygen(&f), "keygen");
    VALGRIND_MAKE_MEM_UNDEFINED(f.secret_key, f.info.secret_key_bytes);
    expect_ok(headsign_public_key(&f.context, f.public_key, f.info.public_key_bytes, f.secret_key,
                                  f.info.secret_key_bytes),
              "public_key");
    VALGRIND_MAKE_MEM_UNDEFINED(f.secret_key, f.info.secret_key_bytes);
    VALGRIND_MAKE_MEM_UNDEFINED(f.coins, f.info.coins_bytes);
    VALGRIND_MAKE_MEM_UNDEFINED(f.randomness, sizeof f.randomness);
    expect_ok(fixture_sign(&f, nullptr, 0), "sign");
    if (f.info.prepared_bytes != 0 && !(flags & HEADSIGN_LOW_MEMORY)) {
      sign_prepared(&f);
    }
    close_fixture(&f);
  }
  printf("%d algorithms ran on undefined secrets\n", argc - 1);
  return 0;
}
