#include "core/metadata.h"
#include "schemes/mqom/params.h"

hs_metadata_fn hs_mqom_get_metadata;

/* Converts `id` to the authors' label: mqom3-cat1-gf16-fast-ct becomes MQOM3-L1-gf16-fast-ct. */
static void set_title(hs_metadata *metadata, const char *id) {
  char title[HS_MAX_TITLE_BYTES] = "MQOM3-L";
  char *next = title + sizeof "MQOM3-L" - 1;
  for (id += sizeof "mqom3-cat" - 1; *id != '\0'; id++) {
    *next++ = *id;
  }
  hs_metadata_set_title(metadata, title);
}

/* The two reasons are the findings of the ngcc.dev reports MQOM-3 and MQOM-10. */
#define CT_REASON "Its correlated trees need an assumption beyond the hardness of MQ"
#define GF2_REASON                                                                                 \
  "MQ over GF(2) exceeds category 1 by only 1.35 bits in one cost model and is "                   \
  "2 bits or more below every category in another"

static const char *get_caution(const mqom_params *p) {
  const bool is_gf2 = p->n == 8 * p->x_bytes;
  if (p->one_tree) {
    return is_gf2 ? GF2_REASON ", so prefer a gf16 set." : nullptr;
  }
  return is_gf2 ? CT_REASON ", and " GF2_REASON ", so prefer a gf16 set that ends in -ot."
                : CT_REASON ", so the set that ends in -ot is the conservative choice.";
}

void hs_mqom_get_metadata(hs_metadata *metadata, const headsign_algorithm *algorithm) {
  mqom_params p;
  hs_mqom_init_params(&p, algorithm);
  hs_metadata_add_parameter(metadata, "lambda_bytes", p.lambda_bytes);
  hs_metadata_add_parameter(metadata, "n", p.n);
  hs_metadata_add_parameter(metadata, "x_bytes", p.x_bytes);
  hs_metadata_add_parameter(metadata, "element_bytes", p.element_bytes);
  hs_metadata_add_parameter(metadata, "log_N", p.log_N);
  hs_metadata_add_parameter(metadata, "N", p.N);
  hs_metadata_add_parameter(metadata, "tau", p.tau);
  hs_metadata_add_parameter(metadata, "w", p.w);
  hs_metadata_add_parameter(metadata, "T_open", p.one_tree ? p.revealed_count : 0);

  set_title(metadata, algorithm->id);
  /* x, mseed_eq, mseed and the salt are one DRBG request each. */
  metadata->seed = (hs_drbg_requests){p.x_bytes, 2 * p.lambda_bytes};
  metadata->coins = (hs_drbg_requests){p.lambda_bytes, p.lambda_bytes};
  metadata->message_first = true;
  metadata->caution = get_caution(&p);
}
