#include "core/metadata.h"
#include "schemes/banquet/params.h"

#define UNREVIEWED "The format is our repair of the authors', which nobody else has reviewed"

hs_metadata_fn hs_banquet_get_metadata;

void hs_banquet_get_metadata(hs_metadata *metadata, const headsign_algorithm *algorithm) {
  banquet_params params;
  hs_banquet_derive_params(&params, algorithm, 0);
  hs_metadata_add_parameter(metadata, "evenMansour", params.even_mansour);
  hs_metadata_add_parameter(metadata, "kappa", params.key_bytes);
  hs_metadata_add_parameter(metadata, "B", params.xy_bytes);
  hs_metadata_add_parameter(metadata, "beta", params.sbox_bytes);
  hs_metadata_add_parameter(metadata, "w", params.lambda);
  hs_metadata_add_parameter(metadata, "m1", params.m1);
  hs_metadata_add_parameter(metadata, "m2", params.m2);
  hs_metadata_add_parameter(metadata, "N", params.mpc.N);
  hs_metadata_add_parameter(metadata, "tau", params.mpc.tau);
  metadata->caution = params.mpc.N == 255 ? UNREVIEWED
                          ", and forging costs 2^127.9, just below 2^128."
                                          : UNREVIEWED ".";
}
