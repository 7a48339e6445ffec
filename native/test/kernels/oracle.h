/* The oracle: ref's sponge, with XKCP's portable permutation. */
#ifndef HEADSIGN_TEST_KERNELS_ORACLE_H
#define HEADSIGN_TEST_KERNELS_ORACLE_H

#include "kernels/keccak_batch/keccak_batch.h"

typeof(hs_keccak_permute) ref_keccak_permute;
typeof(hs_keccak_add_bytes) ref_keccak_add_bytes;
typeof(hs_keccak_extract_bytes) ref_keccak_extract_bytes;
typeof(hs_shake_init) ref_shake_init;
typeof(hs_sha3_init) ref_sha3_init;
typeof(hs_sponge_absorb) ref_sponge_absorb;
typeof(hs_sponge_squeeze) ref_sponge_squeeze;
typeof(hs_hash_batch) ref_hash_batch;
typeof(hs_absorb_squeeze_batch) ref_absorb_squeeze_batch;

#endif
