#ifndef HEADSIGN_MQOM_SIGN_H
#define HEADSIGN_MQOM_SIGN_H

#include "schemes/mqom/params.h"

void hs_mqom_compute_sign_workspace_size(hs_call *call);
size_t hs_mqom_get_presignature_bytes(const mqom_params *p);

[[nodiscard]] headsign_status hs_mqom_sign(hs_call *call, uint8_t *signature,
                                           size_t *signature_bytes, const uint8_t *secret_key,
                                           hs_bytes message, const uint8_t *coins);
[[nodiscard]] headsign_status hs_mqom_sign_prepare(hs_call *call, uint8_t *prepared,
                                                   const uint8_t *secret_key, const uint8_t *coins);
[[nodiscard]] headsign_status hs_mqom_sign_finalize(hs_call *call, uint8_t *signature,
                                                    size_t *signature_bytes, uint8_t *prepared,
                                                    const uint8_t *secret_key, hs_bytes message);

#endif
