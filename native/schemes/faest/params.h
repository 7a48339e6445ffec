/* The twelve parameter sets, in the symbols of Tables 3.1, 3.3 and 5.1. */
#ifndef HEADSIGN_SCHEMES_FAEST_PARAMS_H
#define HEADSIGN_SCHEMES_FAEST_PARAMS_H

#include "core/scheme.h"
#include "kernels/gf2n_batch/gf2n_batch.h"

constexpr size_t FAEST_MAX_LAMBDA_BYTES = 32;
constexpr size_t FAEST_MAX_TAU = 33;
constexpr size_t FAEST_MAX_ELL_BYTES = 276;
constexpr size_t FAEST_MAX_EXPANDED_KEY_BYTES = 15 * 32; /* (R + 1) Nst_bytes for Rijndael-256 */
constexpr size_t FAEST_IV_BYTES = 16;                    /* the length of iv and of iv_pre */
constexpr size_t FAEST_CTR_BYTES = 4;
constexpr size_t FAEST_D_ZK = 7; /* the maximum degree of a QuickSilver constraint */
constexpr size_t FAEST_VOLE_HASH_OUTPUTS = 4;

/* The first d_zk - 1 masks blind the QuickSilver proof, and the remaining masks blind the VOLEHash
 * outputs. */
constexpr size_t FAEST_N_MASK = FAEST_D_ZK - 1 + FAEST_VOLE_HASH_OUTPUTS;

/* The byte offset of each signature field. The corrections c_1 ... c_(tau-1) are at offset 0,
 * `a_tilde` omits a_tilde_0, and decom_I is `hidden_coms` followed by `revealed_nodes`. */
typedef struct faest_layout {
  size_t c_mult, u_tilde, d, a_tilde, hidden_coms, revealed_nodes, chall_3, iv_pre, ctr;
  size_t signature_bytes;
} faest_layout;

typedef struct faest_params {
  bool is_em, low_memory;
  hs_gf2n_field field;      /* GF(2^lambda) */
  hs_gf2n_field leaf_field; /* GF(2^(3 lambda)), for LeafHash */
  size_t lambda, lambda_bytes;
  size_t R, Nst_bytes, beta; /* the cipher's round count and block size; the OWF's block count */
  size_t tau, w_grind, T_open;
  size_t n_Delta;        /* lambda - w_grind, which is the sum of all d_i */
  size_t leaf_count;     /* L, the number of leaves of the GGM tree */
  size_t n_mult;         /* the number of AND gates, a multiple of 8 in every parameter set */
  size_t leaf_com_bytes; /* n_leafcom lambda / 8 */
  size_t d_0;            /* the largest d_i */
  size_t d_0_count;      /* the number of i with d_i = d_0: tau_1, or tau if tau_1 = 0 */
  size_t S_ke;           /* the number of S-boxes in the key expansion; 0 for FAEST-EM */
  size_t ell_bytes, ell; /* the length of the extended witness in bytes and in bits */
  size_t ell_hat_bytes;  /* ell_hat = ell + n_mask d_0 bits, rounded up to whole AES blocks */
  size_t pk_bytes;
  faest_layout layout;
} faest_params;

/* Returns nullptr if `index` is past the last parameter set. */
const headsign_algorithm *hs_faest_get_algorithm(size_t index);

void hs_faest_derive_params(faest_params *p, const headsign_algorithm *algorithm, unsigned flags);

/* Returns d_i. Small-VOLE instance i has N_i = 2^d_i leaves and d_i columns. */
HS_INLINE size_t faest_get_depth(const faest_params *p, size_t i) {
  return p->d_0 - (i >= p->d_0_count);
}

/* Returns start_i = d_0 + ... + d_(i-1): the index of instance i's first column, and the bit offset
 * of its residue modulo M_i in a vector of n_Delta bits. */
HS_INLINE size_t faest_get_start(const faest_params *p, size_t i) {
  return i * (p->d_0 - 1) + hs_min(i, p->d_0_count);
}

/* Returns whether KeyExpansion applies SubWord to compute word `word_index`. Requires: word_index
 * >= Nk. */
HS_INLINE bool faest_uses_sub_word(const faest_params *p, size_t word_index) {
  return word_index % (p->lambda == 192 ? 6 : 4) == 0;
}

/* Returns the index of the state byte that ShiftRows moves to index i. */
HS_INLINE size_t faest_get_shift_rows_source(const faest_params *p, size_t i) {
  const size_t source = i + 4 * (i % 4 + (p->Nst_bytes == 32 && i % 4 >= 2));
  return source < p->Nst_bytes ? source : source - p->Nst_bytes;
}

#endif
