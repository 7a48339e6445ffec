/* Prints as JSON the instruction count, stack usage and workspace size of each operation of an
 * algorithm. */
#include <stdio.h>

#include "tools/fixture.h"
#include "tools/m4/board.h"

static const uint8_t message[32] = {1};

static headsign_status sign_message(fixture *f) { return fixture_sign(f, message, sizeof message); }
static headsign_status verify_message(fixture *f) {
  return fixture_verify(f, message, sizeof message);
}

static void measure_operation(const char *name, headsign_status (*run)(fixture *),
                              headsign_operation operation, fixture *f) {
  f->context.workspace_bytes =
      headsign_workspace_bytes(f->context.algorithm, operation, f->context.flags);
  /* The stack is measured in a second run, because the SysTick handler also writes to the stack. */
  board_start_counting();
  expect_ok(run(f), name);
  const uint64_t instructions = board_stop_counting();
  const uintptr_t top = board_paint_stack();
  expect_ok(run(f), name);
  const size_t stack = board_get_stack_usage(top);
  printf("\"%s\":{\"instructions\":%.0f,\"stackBytes\":%lu,\"workspaceBytes\":%lu}", name,
         (double)instructions, (unsigned long)stack, (unsigned long)f->context.workspace_bytes);
}

int main(int argc, char **argv) {
  const unsigned flags = extract_flags(&argc, argv);
  if (argc != 2) {
    fputs("usage: headsign-measure [--low-memory] ID\n", stderr);
    return 2;
  }
  fixture f = open_fixture(argv[1], flags);
  putchar('{');
  measure_operation("keygen", fixture_keygen, HEADSIGN_KEYS, &f);
  putchar(',');
  measure_operation("sign", sign_message, HEADSIGN_SIGN, &f);
  putchar(',');
  measure_operation("verify", verify_message, HEADSIGN_VERIFY, &f);
  puts("}");
  close_fixture(&f);
  return 0;
}
