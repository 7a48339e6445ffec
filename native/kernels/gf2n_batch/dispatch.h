/* The implementation for AArch64 CPUs with the optional PMULL instruction. */
#ifndef HEADSIGN_KERNELS_GF2N_BATCH_DISPATCH_H
#define HEADSIGN_KERNELS_GF2N_BATCH_DISPATCH_H

#include "kernels/gf2n_batch/gf2n_batch.h"

extern const hs_gf2n_batch_impl hs_gf2n_batch_pmull_impl;

#endif
