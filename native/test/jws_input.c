/* For each message, prints the status of headsign_sign_message() with no purpose. The program also
 * checks that headsign_sign() signs the message, and that headsign_verify_message() accepts the
 * result. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tools/fixture.h"

int main(int argc, char **argv) {
  if (argc < 2) {
    fputs("usage: test-jws-input ID MESSAGE...\n", stderr);
    return 2;
  }
  fixture f = open_fixture(argv[1], 0);
  for (int i = 2; i < argc; i++) {
    /* A copy without the terminator lets AddressSanitizer detect a read past the end. */
    const size_t length = strlen(argv[i]);
    uint8_t *message = memcpy(allocate_zeroed_buffer(length), argv[i], length);
    f.signature_bytes = f.info.max_signature_bytes;
    printf("%d\n", headsign_sign_message(&f.context, f.signature, &f.signature_bytes, f.secret_key,
                                         f.info.secret_key_bytes, message, length, nullptr, 0,
                                         f.randomness, sizeof f.randomness));
    expect_ok(fixture_sign(&f, message, length), "sign");
    expect_ok(headsign_verify_message(&f.context, f.signature, f.signature_bytes, f.public_key,
                                      f.info.public_key_bytes, message, length, nullptr, 0),
              "verify_message");
    free(message);
  }
  close_fixture(&f);
  return 0;
}
