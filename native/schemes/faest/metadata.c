#include "core/metadata.h"
#include "schemes/faest/params.h"

hs_metadata_fn hs_faest_get_metadata;

void hs_faest_get_metadata(hs_metadata *metadata, const headsign_algorithm *algorithm) {
  faest_params p;
  hs_faest_derive_params(&p, algorithm, 0);
  hs_metadata_add_parameter(metadata, "em", p.is_em);
  hs_metadata_add_parameter(metadata, "lambda", p.lambda);
  hs_metadata_add_parameter(metadata, "tau", p.tau);
  hs_metadata_add_parameter(metadata, "w_grind", p.w_grind);
  hs_metadata_add_parameter(metadata, "T_open", p.T_open);
  hs_metadata_add_parameter(metadata, "L", p.leaf_count);
  hs_metadata_add_parameter(metadata, "ell", p.ell);
  hs_metadata_add_parameter(metadata, "n_mult", p.n_mult);
  hs_metadata_add_parameter(metadata, "d_zk", FAEST_D_ZK);

  /* The authors' known-answer files use titles such as faest_em_128f for faest3-em-128f. */
  hs_metadata_set_title(metadata, "faest");
  char *destination = metadata->title + sizeof "faest" - 1;
  for (const char *source = algorithm->id + sizeof "faest3" - 1; *source != '\0'; source++) {
    *destination++ = (char)(*source == '-' ? '_' : *source);
  }
  *destination = '\0';
  metadata->seed = (hs_drbg_requests){p.lambda_bytes, p.Nst_bytes};
  metadata->retry_first_request_only = true;
  metadata->message_first = true;
}
