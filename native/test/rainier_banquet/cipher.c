/* Prints the output of a Banquet one-way function for any key and input, including values that key
 * generation rejects. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "schemes/banquet/cipher.h"
#include "tools/fixture.h"

int main(int argc, char **argv) {
  const unsigned flags = extract_flags(&argc, argv);
  const headsign_algorithm *algorithm = argc == 3 ? headsign_find(argv[1]) : nullptr;
  const headsign_info info = headsign_describe(algorithm);
  if (!algorithm || strcmp(info.family, "banquet") != 0 || strlen(argv[2]) != 2 * info.seed_bytes) {
    fputs("usage: test-cipher BANQUET_ID KEY_AND_INPUT_IN_HEX\n", stderr);
    return 2;
  }
  uint8_t seed[64];
  for (size_t i = 0; i < info.seed_bytes; i++) {
    seed[i] = (uint8_t)strtoul((char[]){argv[2][2 * i], argv[2][2 * i + 1], '\0'}, nullptr, 16);
  }
  static uint8_t memory[2048];
  banquet_params params;
  banquet_cipher cipher;
  banquet_trace trace;
  hs_banquet_derive_params(&params, algorithm, flags);
  hs_banquet_allocate_trace(&trace, &params, &(hs_arena){memory, 0});
  hs_banquet_load_cipher(&cipher, &params, seed + params.key_bytes);
  (void)hs_banquet_compute_witness(&trace, &cipher, seed);
  print_hex("y", trace.y, params.xy_bytes);
  return 0;
}
