#include "core/metadata.h"
#include "schemes/mesquite/params.h"

hs_metadata_fn hs_mesquite_get_metadata;

void hs_mesquite_get_metadata(hs_metadata *metadata, const headsign_algorithm *algorithm) {
  const mesquite_params *params = mesquite_get_params(algorithm);
  hs_metadata_add_parameter(metadata, "S", params->seed_bytes);
  hs_metadata_add_parameter(metadata, "n", params->n);
  hs_metadata_add_parameter(metadata, "N", params->N);
  hs_metadata_add_parameter(metadata, "M", params->M);
  hs_metadata_add_parameter(metadata, "tau", params->tau);
}
