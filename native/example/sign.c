/* Signs a message and verifies it.
 *     cc sign.c $(pkg-config --cflags --libs headsign) -o sign */
#include <headsign.h>
#include <stdio.h>
#include <stdlib.h>

static void exit_on_error(headsign_status status) {
  if (status != HEADSIGN_OK) {
    fprintf(stderr, "%s\n", headsign_status_text(status));
    exit(1);
  }
}

static void read_random_bytes(uint8_t *bytes, size_t length) {
  FILE *source = fopen("/dev/urandom", "rb");
  if (!source || setvbuf(source, NULL, _IONBF, 0) != 0 ||
      fread(bytes, 1, length, source) != length) {
    exit_on_error(HEADSIGN_NO_RANDOMNESS);
  }
  fclose(source);
}

int main(void) {
  const headsign_algorithm *algorithm = headsign_find("mirith-hypercube-Ia-fast");
  const size_t workspace_bytes = headsign_workspace_bytes(algorithm, HEADSIGN_ANY, 0);
  const headsign_context context = {.algorithm = algorithm,
                                    .workspace = malloc(workspace_bytes),
                                    .workspace_bytes = workspace_bytes};

  /* headsign_describe() returns these sizes at run time. */
  uint8_t seed[32], public_key[129], secret_key[145], signature[7877];
  uint8_t coins[HEADSIGN_COINS_BYTES];
  size_t signature_bytes = sizeof signature;
  const uint8_t message[] = "MinRank in the head";

  read_random_bytes(seed, sizeof seed);
  exit_on_error(headsign_keygen(&context, public_key, sizeof public_key, secret_key,
                                sizeof secret_key, seed, sizeof seed));
  read_random_bytes(coins, sizeof coins);
  exit_on_error(headsign_sign(&context, signature, &signature_bytes, secret_key, sizeof secret_key,
                              message, sizeof message, coins, sizeof coins));
  exit_on_error(headsign_verify(&context, signature, signature_bytes, public_key, sizeof public_key,
                                message, sizeof message));
  printf("verified %zu bytes on the %s kernels\n", signature_bytes, headsign_kernels(0));

  headsign_wipe(seed, sizeof seed);
  headsign_wipe(coins, sizeof coins);
  headsign_wipe(secret_key, sizeof secret_key);
  free(context.workspace);
  return 0;
}
