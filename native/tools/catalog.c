/* Prints each algorithm's sizes and metadata as one line of JSON. */
#include <stdio.h>

#include "api/metadata.h"
#include "tools/fixture.h"

static const char *format_boolean(bool value) { return value ? "true" : "false"; }

static void print_drbg_requests(const char *name, size_t bytes, hs_drbg_requests requests) {
  printf(",\"%s\":[%zu,%zu,%zu]", name, bytes, requests.first_bytes, requests.subsequent_bytes);
}

static void print_algorithm(const headsign_algorithm *algorithm) {
  const headsign_info info = headsign_describe(algorithm);
  hs_metadata metadata;
  hs_get_metadata(&metadata, algorithm);
  printf("{\"id\":\"%s\",\"family\":\"%s\",\"category\":%u", info.id, info.family, info.category);
  printf(",\"publicKeyBytes\":%zu,\"secretKeyBytes\":%zu,\"maxSignatureBytes\":%zu",
         info.public_key_bytes, info.secret_key_bytes, info.max_signature_bytes);
  printf(",\"lowMemoryBytes\":%zu",
         headsign_workspace_bytes(algorithm, HEADSIGN_ANY, HEADSIGN_LOW_MEMORY));
  printf(",\"title\":\"%s\",\"retryFirstRequestOnly\":%s,\"messageFirst\":%s", metadata.title,
         format_boolean(metadata.retry_first_request_only), format_boolean(metadata.message_first));
  print_drbg_requests("seed", info.seed_bytes, metadata.seed);
  print_drbg_requests("coins", info.coins_bytes, metadata.coins);
  if (metadata.caution) {
    printf(",\"caution\":\"%s\"", metadata.caution);
  }
  printf(",\"parameters\":{");
  for (size_t i = 0; i < HS_MAX_PARAMETERS && metadata.parameters[i].name; i++) {
    printf("%s\"%s\":%zu", i == 0 ? "" : ",", metadata.parameters[i].name,
           metadata.parameters[i].value);
  }
  puts("}}");
}

int main(void) {
  expect_ok(headsign_kernels(0) ? HEADSIGN_OK : HEADSIGN_UNSUPPORTED, "headsign-catalog");
  for (size_t i = 0; headsign_algorithm_at(i); i++) {
    print_algorithm(headsign_algorithm_at(i));
  }
  return 0;
}
