#include "core/metadata.h"
#include "schemes/rainier/params.h"

hs_metadata_fn hs_rainier_get_metadata;

void hs_rainier_get_metadata(hs_metadata *metadata, const headsign_algorithm *algorithm) {
  rainier_params params;
  hs_rainier_derive_params(&params, algorithm, 0);
  hs_metadata_add_parameter(metadata, "r", params.r);
  hs_metadata_add_parameter(metadata, "n", 8 * params.element_bytes);
  hs_metadata_add_parameter(metadata, "N", params.mpc.N);
  hs_metadata_add_parameter(metadata, "tau", params.mpc.tau);
  if (params.r == 3) {
    metadata->caution =
        "RAIN is broken at 2 rounds, so 3 have no security margin: prefer rainier4.";
  }
}
