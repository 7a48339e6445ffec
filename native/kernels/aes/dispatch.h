/* The hs_aes_impl for CPUs with the optional AES instructions, with HS_AES_MAX_LANES lanes. */
#ifndef HEADSIGN_KERNELS_AES_DISPATCH_H
#define HEADSIGN_KERNELS_AES_DISPATCH_H

#include "kernels/aes/aes.h"

extern const hs_aes_impl hs_aes_hardware_impl;

void hs_aes_hardware_encrypt(const hs_aes *aes, hs_block *out, const hs_block *in,
                             const hs_aes_round_keys *key, size_t count);

#endif
