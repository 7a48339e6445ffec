/* Looks up the metadata of an algorithm in its family. */
#ifndef HEADSIGN_API_METADATA_H
#define HEADSIGN_API_METADATA_H

#include "core/metadata.h"

/* Requires: the processor supports this build's instruction set. */
void hs_get_metadata(hs_metadata *metadata, const headsign_algorithm *algorithm);

#endif
