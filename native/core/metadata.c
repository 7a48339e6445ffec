#include "core/metadata.h"

#include <string.h>

void hs_metadata_set_title(hs_metadata *metadata, const char *title) {
  strncpy(metadata->title, title, sizeof metadata->title - 1);
}

void hs_metadata_add_parameter(hs_metadata *metadata, const char *name, size_t value) {
  for (size_t i = 0; i < HS_MAX_PARAMETERS; i++) {
    if (!metadata->parameters[i].name) {
      metadata->parameters[i] = (hs_parameter){name, value};
      return;
    }
  }
}
