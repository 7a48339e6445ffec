#ifndef HEADSIGN_MQOM_VERIFY_H
#define HEADSIGN_MQOM_VERIFY_H

#include "core/scheme.h"

void hs_mqom_compute_verify_workspace_size(hs_call *call);
[[nodiscard]] headsign_status hs_mqom_verify(hs_call *call, hs_bytes signature,
                                             const uint8_t *public_key, hs_bytes message);

#endif
