#include "api/metadata.h"

#include "configuration.h"

#define DECLARE_FAMILY(family)                                                                     \
  extern const hs_scheme hs_##family;                                                              \
  hs_metadata_fn hs_##family##_get_metadata;
HS_EACH_FAMILY(DECLARE_FAMILY)

void hs_get_metadata(hs_metadata *metadata, const headsign_algorithm *algorithm) {
  const headsign_info info = headsign_describe(algorithm);
  *metadata =
      (hs_metadata){.seed.first_bytes = info.seed_bytes, .coins.first_bytes = info.coins_bytes};
  hs_metadata_set_title(metadata, info.id);
#define GET_FAMILY_METADATA(family)                                                                \
  if (algorithm->scheme == &hs_##family) {                                                         \
    hs_##family##_get_metadata(metadata, algorithm);                                               \
  }
  HS_EACH_FAMILY(GET_FAMILY_METADATA)
}
