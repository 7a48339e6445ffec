/* A C11 program that calls the installed library. For the algorithm in its last argument, it prints
 * the status of each call, and then the public key and the signature. It continues after a failure,
 * so that every call also runs on an unsupported processor. */
#include <headsign.h>
#include <headsign_hazmat.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PRINT_STATUS(function, ...) printf(#function " %d\n", headsign_##function(__VA_ARGS__))

static uint8_t *allocate_filled(size_t bytes, int value) {
  return memset(malloc(bytes + 1), value, bytes);
}

static int fill_with_request_number(void *state, uint8_t *bytes, size_t length) {
  memset(bytes, ++*(int *)state, length);
  return 0;
}

static void print_hex(const char *name, const uint8_t *bytes, size_t length) {
  printf("%s ", name);
  for (size_t i = 0; i < length; i++) {
    printf("%02x", bytes[i]);
  }
  putchar('\n');
}

int main(int argc, char **argv) {
  static const uint8_t message[] = {'a', 'b', 'c'};
  size_t total_bytes = 0;
  for (size_t i = 0; headsign_algorithm_at(i); i++) {
    const headsign_algorithm *candidate = headsign_algorithm_at(i);
    total_bytes += headsign_describe(candidate).max_signature_bytes;
    total_bytes += headsign_workspace_bytes(candidate, HEADSIGN_ANY, HEADSIGN_LOW_MEMORY);
  }
  const char *kernels = headsign_kernels(HEADSIGN_BASELINE_CPU);
  printf("kernels %s\nsizes %s\n", kernels ? kernels : "none",
         total_bytes != 0 ? "known" : "unknown");
  printf("text %s\n", headsign_status_text(HEADSIGN_UNSUPPORTED));

  const headsign_algorithm *algorithm = headsign_find(argv[argc - 1]);
  const headsign_info info = headsign_describe(algorithm);
  printf("id %s\nfamily %s\ncategory %u\n", info.id, info.family, info.category);
  const size_t workspace_bytes = headsign_workspace_bytes(algorithm, HEADSIGN_ANY, 0);
  headsign_context context = {
      algorithm, allocate_filled(workspace_bytes, 0), workspace_bytes, 0, NULL, 0};
  const size_t pk_bytes = info.public_key_bytes, sk_bytes = info.secret_key_bytes;
  uint8_t *pk = allocate_filled(pk_bytes, 0), *sk = allocate_filled(sk_bytes, 0);
  uint8_t *seed = allocate_filled(info.seed_bytes, 1),
          *coins = allocate_filled(info.coins_bytes, 2);
  uint8_t *expanded = allocate_filled(info.expanded_key_bytes, 0);
  uint8_t *prepared = allocate_filled(info.prepared_bytes, 0);
  uint8_t *signature = allocate_filled(info.max_signature_bytes + sizeof message, 0);
  int request_count = 0;
  const headsign_random random = {fill_with_request_number, &request_count};
  size_t length = 0;

  PRINT_STATUS(nist_keypair, &context, pk, sk, random);
  PRINT_STATUS(nist_sign, &context, signature, &length, message, sizeof message, sk, random);
  PRINT_STATUS(nist_open, &context, signature, &length, signature, length, pk);

  PRINT_STATUS(keygen, &context, pk, pk_bytes, sk, sk_bytes, seed, info.seed_bytes);
  PRINT_STATUS(public_key, &context, pk, pk_bytes, sk, sk_bytes);
  PRINT_STATUS(check_public_key, algorithm, pk, pk_bytes);
  PRINT_STATUS(expand_key, &context, expanded, info.expanded_key_bytes, pk, pk_bytes);
  context.expanded_key = expanded;
  context.expanded_key_bytes = info.expanded_key_bytes;
  PRINT_STATUS(hazmat_prepare, &context, prepared, info.prepared_bytes, sk, sk_bytes, coins,
               info.coins_bytes);
  length = info.max_signature_bytes;
  PRINT_STATUS(hazmat_sign_prepared, &context, signature, &length, prepared, info.prepared_bytes,
               sk, sk_bytes, message, sizeof message);
  length = info.max_signature_bytes;
  PRINT_STATUS(sign, &context, signature, &length, sk, sk_bytes, message, sizeof message, coins,
               info.coins_bytes);
  PRINT_STATUS(verify, &context, signature, length, pk, pk_bytes, message, sizeof message);
  length = info.max_signature_bytes;
  PRINT_STATUS(hazmat_sign, &context, signature, &length, sk, sk_bytes, message, sizeof message,
               coins, info.coins_bytes);

  print_hex("pk", pk, pk_bytes);
  print_hex("signature", signature, length);
  uint8_t *secret = allocate_filled(40, 7);
  headsign_wipe(secret, 39);
  print_hex("wiped", secret, 40);
  return 0;
}
