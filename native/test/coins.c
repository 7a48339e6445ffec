/* Prints the inputs and the signature of headsign_sign() for both accepted lengths of `coins`, so
 * that test/native/coins.test.ts can derive the coins independently. */
#include <stdio.h>

#include "tools/fixture.h"

static const uint8_t message[] = {'a', 'b', 'c'};

int main(int argc, char **argv) {
  const unsigned flags = extract_flags(&argc, argv);
  if (argc != 2) {
    fputs("usage: test-coins [--baseline] [--low-memory] ID\n", stderr);
    return 2;
  }
  fixture f = open_fixture(argv[1], flags);
  print_hex("secretKey", f.secret_key, f.info.secret_key_bytes);

  expect_ok(fixture_sign(&f, message, sizeof message), "sign");
  print_hex("fresh", f.randomness, sizeof f.randomness);
  print_hex("freshSignature", f.signature, f.signature_bytes);

  f.signature_bytes = f.info.max_signature_bytes;
  expect_ok(headsign_sign(&f.context, f.signature, &f.signature_bytes, f.secret_key,
                          f.info.secret_key_bytes, message, sizeof message, f.coins,
                          f.info.coins_bytes),
            "sign");
  print_hex("coins", f.coins, f.info.coins_bytes);
  print_hex("coinsSignature", f.signature, f.signature_bytes);
  close_fixture(&f);
  return 0;
}
