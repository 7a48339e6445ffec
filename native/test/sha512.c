/* Prints the SHA-512 of standard input, which it absorbs in chunks of varying size. */
#include <stdio.h>

#include "core/sha512.h"
#include "tools/fixture.h"

int main(void) {
  uint8_t chunk[3 * HS_SHA512_BLOCK_BYTES];
  hs_sha512 hash;
  hs_sha512_init(&hash);
  for (size_t size = 1; !feof(stdin) && !ferror(stdin); size = (size + 37) % sizeof chunk + 1) {
    hs_sha512_update(&hash, chunk, fread(chunk, 1, size, stdin));
  }
  hs_sha512_final(&hash, chunk);
  print_hex("sha512", chunk, HS_SHA512_DIGEST_BYTES);
  return 0;
}
