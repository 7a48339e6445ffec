/* Runs one test vector. FILE contains the key seed, the coins and the message. Prints the public
 * key, the secret key and the signature in hex, and verifies the signature. */
#include <stdio.h>
#include <stdlib.h>

#include "tools/fixture.h"

static constexpr size_t MAX_MESSAGE_BYTES = 1024;

int main(int argc, char **argv) {
  const unsigned flags = extract_flags(&argc, argv);
  FILE *file = argc == 3 ? fopen(argv[2], "rb") : nullptr;
  if (!file) {
    fputs("usage: test-vector [--baseline] [--low-memory] ID FILE\n", stderr);
    return 2;
  }
  fixture f = open_fixture(argv[1], flags);
  uint8_t message[MAX_MESSAGE_BYTES];
  const bool is_complete = fread(f.seed, 1, f.info.seed_bytes, file) == f.info.seed_bytes &&
                           fread(f.coins, 1, f.info.coins_bytes, file) == f.info.coins_bytes;
  const size_t length = is_complete ? fread(message, 1, sizeof message, file) : sizeof message;
  fclose(file);
  expect_ok(length < sizeof message ? HEADSIGN_OK : HEADSIGN_INVALID_ARGUMENT, argv[2]);
  expect_ok(fixture_keygen(&f), "keygen");
  expect_ok(fixture_hazmat_sign(&f, message, length), "sign");
  expect_ok(fixture_verify(&f, message, length), "verify");
  print_hex("pk", f.public_key, f.info.public_key_bytes);
  print_hex("sk", f.secret_key, f.info.secret_key_bytes);
  print_hex("sig", f.signature, f.signature_bytes);
  close_fixture(&f);
  return 0;
}
