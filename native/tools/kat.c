/* Prints an algorithm's known-answer tests in NIST's .rsp format, and verifies each record. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/metadata.h"
#include "tools/drbg.h"
#include "tools/fixture.h"

enum { MESSAGE_STEP_BYTES = 33, MAX_RECORDS = 100 };

static const char usage[] =
    "usage: headsign-kat [--baseline] [--low-memory] ARGUMENTS\n"
    "\n"
    "  ID [RECORDS]      print the algorithm's .rsp file, or its first 1 to 100 records\n"
    "  ID --api-header   print its api.h, for NIST's crypto_sign functions\n"
    "  --list            print the algorithm ids of this build\n"
    "  --kernels         print which kernels this processor runs, or 'none'\n"
    "  --help            print this help\n"
    "\n"
    "  --baseline        do not use the processor's optional instructions\n"
    "  --low-memory      recompute values instead of storing them\n";

static void print_record(const headsign_context *context, drbg *input_generator, unsigned count) {
  const headsign_info info = headsign_describe(context->algorithm);
  const size_t message_bytes = (size_t)MESSAGE_STEP_BYTES * (count + 1);
  uint8_t seed[DRBG_SEED_BYTES];
  uint8_t *message = allocate_zeroed_buffer(message_bytes);
  uint8_t *public_key = allocate_zeroed_buffer(info.public_key_bytes);
  uint8_t *secret_key = allocate_zeroed_buffer(info.secret_key_bytes);
  uint8_t *signed_message = allocate_zeroed_buffer(info.max_signature_bytes + message_bytes);
  size_t length = 0;
  drbg generator;
  const headsign_random random = {drbg_fill, &generator};
  drbg_fill(input_generator, seed, sizeof seed);
  drbg_fill(input_generator, message, message_bytes);
  drbg_init(&generator, seed);
  expect_ok(headsign_nist_keypair(context, public_key, secret_key, random), "keypair");
  expect_ok(headsign_nist_sign(context, signed_message, &length, message, message_bytes, secret_key,
                               random),
            "sign");

  printf("count = %u\n", count);
  print_hex("seed", seed, sizeof seed);
  printf("mlen = %lu\n", (unsigned long)message_bytes);
  print_hex("msg", message, message_bytes);
  print_hex("pk", public_key, info.public_key_bytes);
  print_hex("sk", secret_key, info.secret_key_bytes);
  printf("smlen = %lu\n", (unsigned long)length);
  print_hex("sm", signed_message, length);
  putchar('\n');

  expect_ok(
      headsign_nist_open(context, signed_message, &length, signed_message, length, public_key),
      "open");
  if (length != message_bytes || memcmp(signed_message, message, length) != 0) {
    fprintf(stderr, "count = %u: headsign_nist_open returned a message that differs from msg\n",
            count);
    exit(1);
  }
  free(message);
  free(public_key);
  free(secret_key);
  free(signed_message);
}

static void print_rsp_file(const headsign_context *context, unsigned record_count) {
  hs_metadata metadata;
  hs_get_metadata(&metadata, context->algorithm);
  uint8_t seed[DRBG_SEED_BYTES];
  drbg input_generator;
  for (size_t i = 0; i < sizeof seed; i++) {
    seed[i] = (uint8_t)i;
  }
  drbg_init(&input_generator, seed);
  printf("# %s\n\n", metadata.title);
  for (unsigned count = 0; count < record_count; count++) {
    print_record(context, &input_generator, count);
  }
}

static void print_api_header(const headsign_context *context) {
  const headsign_info info = headsign_describe(context->algorithm);
  printf("#define CRYPTO_ALGNAME \"%s\"\n", info.id);
  printf("#define CRYPTO_PUBLICKEYBYTES %lu\n", (unsigned long)info.public_key_bytes);
  printf("#define CRYPTO_SECRETKEYBYTES %lu\n", (unsigned long)info.secret_key_bytes);
  printf("#define CRYPTO_BYTES %lu\n", (unsigned long)info.max_signature_bytes);
  printf("#define HEADSIGN_NIST_WORKSPACE_BYTES %lu\n", (unsigned long)context->workspace_bytes);
  printf("#define HEADSIGN_NIST_FLAGS %u\n", context->flags);
  printf("#include <headsign_crypto_sign.h>\n");
}

static bool matches_option(const char *argument, const char *option) {
  return strcmp(argument, option) == 0;
}

static int flush_output(void) { return fflush(stdout) == 0 && !ferror(stdout) ? 0 : 1; }

int main(int argc, char **argv) {
  const unsigned flags = extract_flags(&argc, argv);
  for (int i = 1; i < argc; i++) {
    if (matches_option(argv[i], "--help") || matches_option(argv[i], "-h")) {
      fputs(usage, stdout);
      return flush_output();
    }
  }
  if (argc == 2 && matches_option(argv[1], "--kernels")) {
    const char *kernels = headsign_kernels(flags);
    puts(kernels ? kernels : "none");
    return flush_output();
  }
  if (argc == 2 && matches_option(argv[1], "--list")) {
    for (size_t i = 0; headsign_algorithm_at(i); i++) {
      puts(headsign_algorithm_at(i)->id);
    }
    return flush_output();
  }
  char *end = "";
  const bool prints_header = argc == 3 && matches_option(argv[2], "--api-header");
  const long record_count = argc == 3 && !prints_header ? strtol(argv[2], &end, 10) : MAX_RECORDS;
  if (argc < 2 || argc > 3 || argv[1][0] == '-' || *end != '\0' || record_count < 1 ||
      record_count > MAX_RECORDS) {
    fputs(usage, stderr);
    return 2;
  }
  const headsign_context context = open_context(argv[1], flags);
  if (prints_header) {
    print_api_header(&context);
  } else {
    print_rsp_file(&context, (unsigned)record_count);
  }
  free(context.workspace);
  return flush_output();
}
