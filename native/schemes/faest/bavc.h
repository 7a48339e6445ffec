/* BAVC, the batch all-but-one vector commitment (Figs. 5.2 to 5.5), and ConvertToVOLE (Fig. 5.6).
 * Both algorithms run in one pass over the leaves, so that no leaf seed or leaf commitment is
 * stored.
 *
 * Node indices are those of core/ggm_shape.h, where the root is 1. The specification's index alpha
 * is the node index minus 1. */
#ifndef HEADSIGN_SCHEMES_FAEST_BAVC_H
#define HEADSIGN_SCHEMES_FAEST_BAVC_H

#include "core/ggm.h"
#include "kernels/keccak/sponge.h"
#include "schemes/faest/prg.h"

/* The GGM tree. decom stores no leaf commitments, because BAVC.Open recomputes the commitments of
 * the hidden leaves. */
typedef struct faest_bavc {
  const faest_params *p;
  hs_gf2n_batch *batch;
  faest_prg *prg;
  hs_ggm_trees tree;
  uint8_t uhash[3 * FAEST_MAX_LAMBDA_BYTES];
  uint8_t *sd; /* one leaf seed for each AES lane */
} faest_bavc;

/* The decoded chall_3, and the nodes from which all non-hidden leaves can be derived. */
typedef struct faest_opening {
  uint32_t I[FAEST_MAX_TAU]; /* Delta_i, the index of the hidden leaf of instance i */
  uint32_t *node_indices;    /* in descending order, with capacity T_open */
  size_t node_count;
} faest_opening;

/* The tau small-VOLE instances. They are processed in groups of `group_size`, so that the hashes
 * h_i of a group fill the lanes of a Keccak batch. */
typedef struct faest_small_voles {
  size_t group_size;
  hs_sponge *h_sponges; /* the state of h_i for each instance of a group */
  uint8_t *leaf_coms;   /* one com_(i,j) for each instance of a group and each AES lane */
  hs_block *sums;       /* for each instance of a group and each PRG block, u_i and d_0 columns */
  uint8_t *u;           /* u_i for i < tau, of ell_hat_bytes each */
  uint8_t *columns;     /* the n_Delta columns of [V_0 ... V_(tau-1)], or of the verifier's Q_i */
} faest_small_voles;

/* Requires: `p`, `batch` and `prg` are set in `bavc`. */
void hs_faest_allocate_bavc(faest_bavc *bavc, hs_arena *arena);
void hs_faest_allocate_small_voles(faest_small_voles *voles, const faest_bavc *bavc,
                                   hs_arena *arena);

/* DecodeAllChall3 (Fig. 5.7), and the selection of nodes in BAVC.Open and BAVC.Reconstruct. Returns
 * false if any of the w_grind upper bits of `chall_3` is set, or if the opening requires more than
 * T_open nodes. */
[[nodiscard]] bool hs_faest_decode_all_chall_3(faest_opening *opening, const faest_params *p,
                                               const uint8_t *chall_3);

/* Derives uhash and expands the GGM tree. For BAVC.Commit, `opening` is null and `nodes` is the
 * root seed r. For BAVC.Reconstruct, `nodes` are the revealed nodes of decom_I. */
void hs_faest_bavc_expand_tree(faest_bavc *bavc, const uint8_t *iv, const uint8_t *nodes,
                               const faest_opening *opening);

/* Completes BAVC.Commit, or BAVC.Reconstruct if `opening` and `hidden_coms` are not null: writes
 * `com`, and runs ConvertToVOLE on each instance. The verifier's sums include an arbitrary value
 * for each hidden leaf, which VOLEReconstruct cancels. */
void hs_faest_bavc_commit_leaves(const faest_small_voles *voles, const faest_bavc *bavc,
                                 uint8_t *com, const faest_opening *opening,
                                 const uint8_t *hidden_coms);

/* BAVC.Open: writes decom_I to `hidden_coms` and `revealed_nodes`, and pads `revealed_nodes` with
 * zeros to T_open. */
void hs_faest_bavc_open(const faest_bavc *bavc, const faest_opening *opening, uint8_t *hidden_coms,
                        uint8_t *revealed_nodes);

#endif
