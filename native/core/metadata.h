/* Algorithm metadata. Each family defines the values in its metadata.c, which the WebAssembly
 * modules omit. `npm run build:wasm` generates the TypeScript tables from these values. */
#ifndef HEADSIGN_CORE_METADATA_H
#define HEADSIGN_CORE_METADATA_H

#include "core/scheme.h"

enum { HS_MAX_TITLE_BYTES = 48, HS_MAX_PARAMETERS = 12 };

/* How the reference implementation splits a random string into requests to NIST's DRBG, whose
 * output depends on the split: one request of `first_bytes`, then requests of `subsequent_bytes`
 * until the string is complete. */
typedef struct hs_drbg_requests {
  size_t first_bytes, subsequent_bytes;
} hs_drbg_requests;

typedef struct hs_parameter {
  const char *name;
  size_t value;
} hs_parameter;

typedef struct hs_metadata {
  /* The first line of the `.rsp` file, after "# ". Defaults to the algorithm id. */
  char title[HS_MAX_TITLE_BYTES];
  /* `seed` and `coins` each default to a single request. */
  hs_drbg_requests seed, coins;
  /* If true, only the seed's first request determines rejection, and that request is retried before
   * the subsequent requests. By default the whole seed is sampled again. */
  bool retry_first_request_only;
  /* If true, a signed message is message || signature. Requires: the signature length is fixed. */
  bool message_first;
  /* Optional: one sentence on a known weakness. */
  const char *caution;
  /* Scheme parameters, named by the paper's symbols, for scripts and tests. An entry with a null
   * `name` ends the list. */
  hs_parameter parameters[HS_MAX_PARAMETERS];
} hs_metadata;

/* The type of hs_NAME_get_metadata(), which family NAME defines to override the defaults in
 * `metadata`. */
typedef void hs_metadata_fn(hs_metadata *metadata, const headsign_algorithm *algorithm);

/* Copies `title` to `metadata->title`.
 * Requires: `title` is shorter than HS_MAX_TITLE_BYTES. */
void hs_metadata_set_title(hs_metadata *metadata, const char *title);

void hs_metadata_add_parameter(hs_metadata *metadata, const char *name, size_t value);

#endif
