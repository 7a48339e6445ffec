#ifndef HEADSIGN_MIRITH_VERIFY_H
#define HEADSIGN_MIRITH_VERIFY_H

#include "core/scheme.h"

void hs_mirith_compute_verify_workspace_size(hs_call *call);
size_t hs_mirith_get_signature_length(const headsign_algorithm *algorithm, hs_bytes start);
[[nodiscard]] headsign_status hs_mirith_verify(hs_call *call, hs_bytes signature,
                                               const uint8_t *public_key, hs_bytes message);

#endif
