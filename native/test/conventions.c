/* Runs the headsign_nist_* functions with each `retry_first_request_only` and `message_first`
 * setting of hs_metadata, on a mock scheme whose secret key is its seed and whose signature is its
 * coins. */
#include <stdio.h>
#include <string.h>

#include "api/metadata.h"
#include "tools/fixture.h"

static constexpr size_t SEED_BYTES = 128;
static constexpr size_t FIRST_REQUEST_BYTES = 96;
static constexpr size_t COINS_BYTES = 4;
static constexpr size_t MESSAGE_BYTES = 6;

static headsign_info get_info(const headsign_algorithm *algorithm) {
  return (headsign_info){.id = algorithm->id,
                         .seed_bytes = SEED_BYTES,
                         .secret_key_bytes = SEED_BYTES,
                         .max_signature_bytes = COINS_BYTES,
                         .coins_bytes = COINS_BYTES};
}

static void compute_workspace_size(hs_call *, headsign_operation) {}

static headsign_status generate_key_pair(hs_call *call, uint8_t *public_key, uint8_t *secret_key,
                                         const uint8_t *seed) {
  (void)call;
  (void)public_key;
  memcpy(secret_key, seed, SEED_BYTES);
  return seed[0] < 4 ? HEADSIGN_SEED_REJECTED : HEADSIGN_OK;
}

static headsign_status sign_message(hs_call *call, uint8_t *signature, size_t *signature_bytes,
                                    const uint8_t *secret_key, hs_bytes message,
                                    const uint8_t *coins) {
  (void)call;
  (void)secret_key;
  (void)message;
  memcpy(signature, coins, COINS_BYTES);
  *signature_bytes = COINS_BYTES;
  return HEADSIGN_OK;
}

static headsign_status verify_signature(hs_call *call, hs_bytes signature,
                                        const uint8_t *public_key, hs_bytes message) {
  (void)call;
  (void)public_key;
  print_hex("signature", signature.bytes, signature.length);
  print_hex("message", message.bytes, message.length);
  return HEADSIGN_OK;
}

static bool retry_first_request_only, message_first;

/* Replaces the library's definition at link time. */
void hs_get_metadata(hs_metadata *metadata, const headsign_algorithm *algorithm) {
  (void)algorithm;
  *metadata = (hs_metadata){.seed = {FIRST_REQUEST_BYTES, SEED_BYTES - FIRST_REQUEST_BYTES},
                            .coins = {COINS_BYTES / 2, 1},
                            .retry_first_request_only = retry_first_request_only,
                            .message_first = message_first};
}

/* Increments `*request_count`, and fills `bytes` with the new value of `*request_count`. */
static int fill_with_request_number(void *request_count, uint8_t *bytes, size_t length) {
  memset(bytes, ++*(int *)request_count, length);
  return 0;
}

int main(int argc, char **argv) {
  for (int i = 1; i < argc; i++) {
    retry_first_request_only |= strcmp(argv[i], "retry-first-request-only") == 0;
    message_first |= strcmp(argv[i], "message-first") == 0;
  }
  const hs_scheme scheme = {.get_info = get_info,
                            .compute_workspace_size = compute_workspace_size,
                            .keygen = generate_key_pair,
                            .sign = sign_message,
                            .verify = verify_signature};
  const headsign_algorithm algorithm = {"mock", &scheme};
  uint8_t workspace[256];
  const headsign_context context = {
      .algorithm = &algorithm, .workspace = workspace, .workspace_bytes = sizeof workspace};
  int request_count = 0;
  const headsign_random random = {fill_with_request_number, &request_count};

  uint8_t key[SEED_BYTES];
  expect_ok(headsign_nist_keypair(&context, nullptr, key, random), "keypair");
  print_hex("seed", key, SEED_BYTES);
  /* The input overlaps the output ranges of both the signature and the message. */
  uint8_t sm[MESSAGE_BYTES + COINS_BYTES] = {0, 0, 0xA1, 0xA2, 0xA3, 0xA4, 0xA5, 0xA6};
  size_t length = 0;
  expect_ok(headsign_nist_sign(&context, sm, &length, sm + 2, MESSAGE_BYTES, key, random), "sign");
  print_hex("sm", sm, length);
  expect_ok(headsign_nist_open(&context, sm, &length, sm, length, nullptr), "open");
  print_hex("opened", sm, length);
  return 0;
}
