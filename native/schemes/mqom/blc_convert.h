/* BLC.ConvertToLine: SeedCommit and SeedExpand on every leaf seed, and the folding of the expanded
 * shares into one line per execution. BLC.ConvertToLineEval, in the verifier, uses the same code.
 *
 * The output of SeedExpand is linear in the leaf seed and in its three encryptions, so that output
 * is never computed for a single leaf. These four components are summed in bitsliced form, over all
 * leaves and, for each bit d, over the leaves whose index has bit d set. The linear map is then
 * applied to these log_N + 1 sums. */
#ifndef HEADSIGN_MQOM_BLC_CONVERT_H
#define HEADSIGN_MQOM_BLC_CONVERT_H

#include "kernels/keccak/sponge.h"
#include "schemes/mqom/ggm_tree.h"

typedef struct mqom_converter {
  const mqom_params *p;
  mqom_enc *enc;
  unsigned flags;
  size_t group_size;        /* executions that are hashed in one Keccak batch */
  hs_aes_round_keys *keys;  /* the SeedCommit and SeedExpand keys of each execution in a group */
  hs_strided_output ls_com; /* `lane_count` leaf commitments for each execution in a group */
  hs_sponge *sponges;       /* the Hash_7 state of each execution */
  hs_block *sums;           /* bitsliced sums of the leaves; see get_sums() */
  uint8_t *lifted;          /* scratch for log_N lifted shares */
} mqom_converter;

void hs_mqom_allocate_converter(mqom_converter *converter, const mqom_params *p, mqom_enc *enc,
                                hs_call *call);

/* Expands the trees of `ggm`, absorbs each leaf's ls_com into Hash_7, and adds each leaf to the
 * sums. When verifying, the ls_com of a hidden leaf is read from the signature. That leaf's
 * unspecified seed is summed like a known seed, and cancels in the evaluation at omega_(i_star). */
void hs_mqom_accumulate_leaves(const mqom_converter *converter, const mqom_ggm *ggm);

/* Writes the coefficients of the line of execution `e`, before the correction by Delta_x.
 * `share_sum` is the sum of share_i over all leaves i, serialized (x_bytes + lambda_bytes).
 * `weighted_sum` is the sum of omega_i * share_i, lifted to K. */
void hs_mqom_convert_to_line(const mqom_converter *converter, size_t e, uint8_t *share_sum,
                             uint8_t *weighted_sum);

/* Absorbs each execution's `delta_x` into Hash_7, and writes the tau digests to `com1`. */
void hs_mqom_hash_final_com1(const mqom_converter *converter, uint8_t *com1,
                             hs_strided_input delta_x);

/* Applies SeedCommit to the tau contiguous `hidden_seeds`, and writes each ls_com to `signature`.
 */
void hs_mqom_commit_hidden_leaves(mqom_enc *enc, const mqom_params *p, uint8_t *signature,
                                  const uint8_t *hidden_seeds);

/* Returns omega_i, the evaluation point of leaf `i`: the element of K encoded by the Gray code of
 * i. */
HS_INLINE size_t mqom_get_omega(size_t i) { return i ^ i >> 1; }

#endif
