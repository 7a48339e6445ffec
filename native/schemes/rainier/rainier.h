/* Rainier's implementation of the hs_scheme operations in core/scheme.h. */
#ifndef HEADSIGN_RAINIER_RAINIER_H
#define HEADSIGN_RAINIER_RAINIER_H

#include "core/scheme.h"

void hs_rainier_compute_sign_workspace_size(hs_call *call);
[[nodiscard]] headsign_status hs_rainier_sign(hs_call *call, uint8_t *signature,
                                              size_t *signature_bytes, const uint8_t *secret_key,
                                              hs_bytes message, const uint8_t *coins);

void hs_rainier_compute_verify_workspace_size(hs_call *call);
[[nodiscard]] headsign_status hs_rainier_verify(hs_call *call, hs_bytes signature,
                                                const uint8_t *public_key, hs_bytes message);

#endif
