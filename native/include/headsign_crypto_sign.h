/* NIST's crypto_sign API, defined in crypto_sign.c. Each function returns 0 on success, or a
 * negative headsign_status. */
#ifndef HEADSIGN_CRYPTO_SIGN_H
#define HEADSIGN_CRYPTO_SIGN_H

#include "headsign.h"

#ifdef __cplusplus
extern "C" {
#endif

HEADSIGN_NODISCARD int crypto_sign_keypair(unsigned char *pk, unsigned char *sk);
HEADSIGN_NODISCARD int crypto_sign(unsigned char *sm, unsigned long long *smlen,
                                   const unsigned char *m, unsigned long long mlen,
                                   const unsigned char *sk);
HEADSIGN_NODISCARD int crypto_sign_open(unsigned char *m, unsigned long long *mlen,
                                        const unsigned char *sm, unsigned long long smlen,
                                        const unsigned char *pk);

#ifdef __cplusplus
}
#endif
#endif
