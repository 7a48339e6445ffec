#include "core/metadata.h"
#include "schemes/mirith/params.h"

hs_metadata_fn hs_mirith_get_metadata;

void hs_mirith_get_metadata(hs_metadata *metadata, const headsign_algorithm *algorithm) {
  const mirith_parameter_set *row = (const mirith_parameter_set *)algorithm;
  const size_t seed_bytes = row->seed_bytes;
  hs_metadata_add_parameter(metadata, "hypercube", row->hypercube);
  hs_metadata_add_parameter(metadata, "L", seed_bytes);
  hs_metadata_add_parameter(metadata, "n", row->n);
  hs_metadata_add_parameter(metadata, "k", row->k);
  hs_metadata_add_parameter(metadata, "r", row->r);
  hs_metadata_add_parameter(metadata, "s", row->s);
  hs_metadata_add_parameter(metadata, "D", row->D);
  hs_metadata_add_parameter(metadata, "N", (size_t)1 << row->D);
  hs_metadata_add_parameter(metadata, "tau", row->tau);

  hs_metadata_set_title(metadata, "MiRitH");
  /* The salt and each seed are one DRBG request each. */
  metadata->seed = (hs_drbg_requests){seed_bytes, seed_bytes};
  metadata->coins = (hs_drbg_requests){2 * seed_bytes, seed_bytes};

  metadata->caution =
      "By our estimate, a multi-target seed search recovers a key with 7 to 8 bits less work than "
      "the category claims.";
}
