#ifndef HEADSIGN_SOFIA_SIGN_H
#define HEADSIGN_SOFIA_SIGN_H

#include "core/scheme.h"

void hs_sofia_compute_sign_workspace_size(hs_call *call);
[[nodiscard]] headsign_status hs_sofia_sign(hs_call *call, uint8_t *signature,
                                            size_t *signature_bytes, const uint8_t *secret_key,
                                            hs_bytes message, const uint8_t *coins);

#endif
