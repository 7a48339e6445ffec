#ifndef HEADSIGN_MIRITH_SIGN_H
#define HEADSIGN_MIRITH_SIGN_H

#include "core/scheme.h"

void hs_mirith_compute_sign_workspace_size(hs_call *call);
size_t hs_mirith_get_prepared_bytes(const headsign_algorithm *algorithm);

[[nodiscard]] headsign_status hs_mirith_sign(hs_call *call, uint8_t *signature,
                                             size_t *signature_bytes, const uint8_t *secret_key,
                                             hs_bytes message, const uint8_t *coins);
[[nodiscard]] headsign_status hs_mirith_prepare_signer(hs_call *call, uint8_t *prepared,
                                                       const uint8_t *secret_key,
                                                       const uint8_t *coins);
[[nodiscard]] headsign_status hs_mirith_sign_prepared(hs_call *call, uint8_t *signature,
                                                      size_t *signature_bytes, uint8_t *prepared,
                                                      const uint8_t *secret_key, hs_bytes message);

#endif
