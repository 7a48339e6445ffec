/* Times one algorithm, and prints the samples in milliseconds as JSON. For a scheme with grinding,
 * MESSAGES selects one signing sample for each of MESSAGES fixed messages. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "tools/fixture.h"
#include "tools/keccak_probe.h"

static const uint8_t message[32] = {1};

static double get_milliseconds(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static headsign_status sign_message(fixture *f) { return fixture_sign(f, message, sizeof message); }
static headsign_status verify_message(fixture *f) {
  return fixture_verify(f, message, sizeof message);
}

static void print_samples(const char *name, headsign_status (*operation)(fixture *), fixture *f,
                          double duration_ms) {
  const double deadline = get_milliseconds() + duration_ms;
  printf("\"%s\":", name);
  for (int count = 0; count < 2 || get_milliseconds() < deadline; count++) {
    const double start = get_milliseconds();
    expect_ok(operation(f), name);
    printf("%c%.6f", count == 0 ? '[' : ',', get_milliseconds() - start);
  }
  printf("],");
}

/* Prints one sample for each of `message_count` messages. Fixed raw coins make the number of
 * grinding iterations deterministic, so that samples are comparable between builds. */
static void print_samples_per_message(fixture *f, unsigned long message_count) {
  printf("\"signEach\":");
  for (unsigned long i = 0; i < message_count; i++) {
    const uint8_t indexed_message[sizeof message] = {(uint8_t)i, (uint8_t)(i >> 8)};
    const double start = get_milliseconds();
    expect_ok(fixture_hazmat_sign(f, indexed_message, sizeof indexed_message), "signEach");
    printf("%c%.6f", i == 0 ? '[' : ',', get_milliseconds() - start);
  }
  printf("],");
}

int main(int argc, char **argv) {
  const unsigned flags = extract_flags(&argc, argv);
  if (argc != 3 && argc != 4) {
    fputs("usage: headsign-bench [--baseline] [--low-memory] ID MILLISECONDS [MESSAGES]\n", stderr);
    return 2;
  }
  const double duration_ms = strtod(argv[2], nullptr);
  const unsigned long message_count = argc == 4 ? strtoul(argv[3], nullptr, 10) : 0;
  fixture f = open_fixture(argv[1], flags);
  putchar('{');
  print_samples("keygen", fixture_keygen, &f, duration_ms / 8);
  if (message_count == 0) {
    print_samples("signFresh", sign_message, &f, duration_ms);
  } else {
    expect_ok(sign_message(&f), "sign");
  }
  print_samples("verifyFresh", verify_message, &f, duration_ms);
  fixture_expand_key(&f);
  print_samples("verify", verify_message, &f, duration_ms);
  if (message_count == 0) {
    print_samples("sign", sign_message, &f, duration_ms);
  } else {
    print_samples_per_message(&f, message_count);
  }
  printf("\"permutation\":");
  for (int count = 0; count < 20; count++) {
    const double start = get_milliseconds();
    const unsigned permutation_count = run_keccak_probe(flags);
    printf("%c%.9f", count == 0 ? '[' : ',', (get_milliseconds() - start) / permutation_count);
  }
  printf("],\"memoryBytes\":%zu}\n", f.context.workspace_bytes);
  close_fixture(&f);
  return 0;
}
