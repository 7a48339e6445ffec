/* Prints as JSON the result of headsign_nist_open() for a signed message of MESSAGE_BYTES, and the
 * number of message hash computations, which are counted by intercepting
 * hs_mesquite_absorb_prefix() with the linker's --wrap option. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "schemes/mesquite/hashing.h"
#include "tools/fixture.h"

typeof(hs_mesquite_absorb_prefix) real_absorb_prefix __asm__("__real_hs_mesquite_absorb_prefix");
typeof(hs_mesquite_absorb_prefix) wrap_absorb_prefix __asm__("__wrap_hs_mesquite_absorb_prefix");

static size_t hash_count;

void wrap_absorb_prefix(mesquite_hasher *hasher, const uint8_t *t, hs_bytes message) {
  hash_count++;
  real_absorb_prefix(hasher, t, message);
}

int main(int argc, char **argv) {
  const unsigned flags = extract_flags(&argc, argv);
  if (argc != 4) {
    fputs("usage: test-mesquite-open ID MESSAGE_BYTES (intact | corrupted)\n", stderr);
    return 2;
  }
  fixture test_fixture = open_fixture(argv[1], flags);
  const size_t length = strtoul(argv[2], nullptr, 10);
  const size_t capacity = test_fixture.info.max_signature_bytes + length;
  uint8_t *message = allocate_zeroed_buffer(length);
  uint8_t *signed_message = allocate_zeroed_buffer(capacity);
  uint8_t *opened = allocate_zeroed_buffer(capacity);
  size_t signed_bytes = 0;
  size_t opened_bytes = 0;
  memset(message, 'm', length);
  expect_ok(headsign_nist_sign(&test_fixture.context, signed_message, &signed_bytes, message,
                               length, test_fixture.secret_key, (headsign_random){0}),
            "sign");
  signed_message[0] ^= strcmp(argv[3], "corrupted") == 0;

  hash_count = 0;
  const headsign_status status =
      headsign_nist_open(&test_fixture.context, opened, &opened_bytes, signed_message, signed_bytes,
                         test_fixture.public_key);
  printf("{\"status\":%d,\"hashCount\":%zu,\"opened\":%s,", status, hash_count,
         opened_bytes == length && memcmp(opened, message, length) == 0 ? "true" : "false");
  const size_t signature_bytes = signed_bytes - length;
  printf("\"detached\":%d}\n",
         headsign_verify(&test_fixture.context, signed_message, signature_bytes,
                         test_fixture.public_key, test_fixture.info.public_key_bytes,
                         signed_message + signature_bytes, length));
  free(message);
  free(signed_message);
  free(opened);
  close_fixture(&test_fixture);
  return 0;
}
