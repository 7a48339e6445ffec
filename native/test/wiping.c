/* Checks that no secret remains on the stack. Each operation runs on a dedicated stack with two
 * different keys, and the stack contents after both runs must be equal. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>

#include "tools/fixture.h"

static constexpr size_t STACK_BYTES = 1 << 18;

static alignas(64) uint8_t stack[STACK_BYTES];
static uint8_t first_residue[STACK_BYTES];
static ucontext_t caller, callee;
static fixture f;
static uint8_t *prepared;

static void generate_key_pair(void) { expect_ok(fixture_keygen(&f), "keygen"); }
static void sign_message(void) { expect_ok(fixture_sign(&f, nullptr, 0), "sign"); }

static void derive_public_key(void) {
  expect_ok(headsign_public_key(&f.context, f.public_key, f.info.public_key_bytes, f.secret_key,
                                f.info.secret_key_bytes),
            "public_key");
}

static void prepare_signer(void) { expect_ok(fixture_prepare(&f, prepared), "prepare"); }

static void sign_prepared(void) {
  prepare_signer();
  expect_ok(fixture_sign_prepared(&f, prepared, nullptr, 0), "sign_prepared");
}

static void run_on_stack(void (*operation)(void), const ucontext_t *registers) {
  memset(stack, 0, sizeof stack);
  callee = *registers;
  callee.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
  callee.uc_link = &caller;
  makecontext(&callee, operation, 0);
  swapcontext(&caller, &callee);
}

static void change_secrets(void) {
  do {
    f.seed[0]++;
  } while (fixture_keygen(&f) == HEADSIGN_SEED_REJECTED);
  for (size_t i = 0; i < f.info.coins_bytes; i++) {
    f.coins[i]++;
  }
  f.randomness[0]++;
}

static bool is_stack_wiped_after(void (*operation)(void)) {
  static ucontext_t registers;
  getcontext(&registers);
  operation(); /* Resolves lazily bound symbols, which would otherwise write to `stack`. */
  run_on_stack(operation, &registers);
  memcpy(first_residue, stack, sizeof stack);
  change_secrets();
  run_on_stack(operation, &registers);
  return memcmp(first_residue, stack, sizeof stack) == 0;
}

int main(int argc, char **argv) {
  const unsigned flags = extract_flags(&argc, argv);
  for (int i = 1; i < argc; i++) {
    f = open_fixture(argv[i], flags);
    prepared = allocate_zeroed_buffer(f.info.prepared_bytes);
    const bool can_prepare = f.info.prepared_bytes != 0 && !(flags & HEADSIGN_LOW_MEMORY);
    if (!is_stack_wiped_after(generate_key_pair) || !is_stack_wiped_after(derive_public_key) ||
        !is_stack_wiped_after(sign_message) ||
        (can_prepare &&
         (!is_stack_wiped_after(prepare_signer) || !is_stack_wiped_after(sign_prepared)))) {
      fprintf(stderr, "%s: secret-dependent bytes remain on the stack\n", argv[i]);
      return 1;
    }
    free(prepared);
    close_fixture(&f);
  }
  printf("%d algorithms wipe the stack\n", argc - 1);
  return 0;
}
