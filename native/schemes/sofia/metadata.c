#include "core/metadata.h"
#include "schemes/sofia/params.h"

hs_metadata_fn hs_sofia_get_metadata;

void hs_sofia_get_metadata(hs_metadata *metadata, const headsign_algorithm *algorithm) {
  (void)algorithm;
  hs_metadata_add_parameter(metadata, "n", SOFIA_N);
  hs_metadata_add_parameter(metadata, "r", SOFIA_ROUND_COUNT);
}
