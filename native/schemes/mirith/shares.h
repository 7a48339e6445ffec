/* The shares and broadcasts of the parties in the MPC protocol (figure 1). [X] is a share of X. */
#ifndef HEADSIGN_MIRITH_SHARES_H
#define HEADSIGN_MIRITH_SHARES_H

#include "schemes/mirith/matrix.h"

/* Returns the matrix of `shape` that is stored directly after `previous`. */
HS_INLINE mirith_matrix mirith_get_next_matrix(mirith_matrix previous, const mirith_shape *shape) {
  return (mirith_matrix){previous.bytes + previous.shape->bytes, shape};
}

/* A party's inputs, in sampling order. [alpha] and [K] are shares of the witness, [A] is a share of
 * a random mask, and [C] is a share of A K. */
typedef struct mirith_share {
  mirith_matrix A, alpha, C, K;
} mirith_share;

HS_INLINE mirith_share mirith_get_share(uint8_t *shares, size_t i, const mirith_params *p) {
  const mirith_matrix A = {shares + i * p->share_bytes, &p->A};
  const mirith_matrix alpha = mirith_get_next_matrix(A, &p->alpha);
  const mirith_matrix C = mirith_get_next_matrix(alpha, &p->C);
  return (mirith_share){A, alpha, C, mirith_get_next_matrix(C, &p->K)};
}

/* The four matrices of a share are contiguous, so zeroing, copying or adding a share is one
 * operation on `share_bytes` bytes. */
HS_INLINE void mirith_zero_share(mirith_share share, const mirith_params *p) {
  hs_zero_bytes(share.A.bytes, p->share_bytes);
}

HS_INLINE void mirith_copy_share(mirith_share destination, mirith_share source,
                                 const mirith_params *p) {
  hs_copy_bytes(destination.A.bytes, source.A.bytes, p->share_bytes);
}

HS_INLINE void mirith_add_share(mirith_share destination, mirith_share source,
                                const mirith_params *p) {
  hs_xor_bytes(destination.A.bytes, source.A.bytes, p->share_bytes);
}

/* The last leaf's corrected [alpha], [K] and [C], in the order of hashing and serialization. */
typedef struct mirith_aux {
  mirith_matrix alpha, K, C;
} mirith_aux;

HS_INLINE mirith_aux mirith_get_aux(uint8_t *aux_array, size_t l, const mirith_params *p) {
  const mirith_matrix alpha = {aux_array + l * p->aux_bytes, &p->alpha};
  const mirith_matrix K = mirith_get_next_matrix(alpha, &p->K);
  return (mirith_aux){alpha, K, mirith_get_next_matrix(K, &p->C)};
}

/* A party's broadcast. `S_V` is the s x n matrix [S] || [V], and aliases `S` and `V`. */
typedef struct mirith_broadcast {
  mirith_matrix S, V, S_V;
} mirith_broadcast;

HS_INLINE mirith_broadcast mirith_get_broadcast(uint8_t *bytes, const mirith_params *p) {
  const mirith_matrix S = {bytes, &p->A};
  return (mirith_broadcast){S, mirith_get_next_matrix(S, &p->C), {bytes, &p->RM}};
}

#endif
