/* FAEST.Verify (Fig. 8.3), with FAEST.VOLEReconstruct (Fig. 6.3). All values here are public. */
#include "schemes/faest/hashing.h"
#include "schemes/faest/proof.h"
#include "vole/bit_matrix.h"

/* Decodes chall_3 into proof->opening. Returns false if `signature.length` or chall_3 is invalid,
 * or if the padding of decom_I is not zero. No hash covers that padding, so without the check
 * signatures would be malleable. */
[[nodiscard]] static bool parse_signature(faest_proof *proof, hs_bytes signature) {
  const faest_params *p = &proof->p;
  if (signature.length != p->layout.signature_bytes ||
      !hs_faest_decode_all_chall_3(&proof->opening, p, signature.bytes + p->layout.chall_3)) {
    return false;
  }
  const size_t used_bytes = proof->opening.node_count * p->lambda_bytes;
  return hs_ct_is_zero(signature.bytes + p->layout.revealed_nodes + used_bytes,
                       p->T_open * p->lambda_bytes - used_bytes);
}

/* VOLEReconstruct, lines 7 to 12. Column t of Q_i sums the leaves whose index differs from Delta_i
 * in bit t, but ConvertToVOLE summed the leaves with bit t set. If Delta_i has bit t set, adding
 * the sum of all leaves yields the complement, which excludes the hidden leaf; the correction c_i
 * is added together with that sum. */
static void apply_vole_corrections(const faest_proof *proof, const uint8_t *c) {
  const faest_params *p = &proof->p;
  uint8_t *column = proof->small_voles.columns;
  for (size_t i = 0; i < p->tau; i++) {
    uint8_t *leaf_sum = proof->small_voles.u + i * p->ell_hat_bytes;
    if (i != 0) {
      hs_xor_bytes(leaf_sum, c + (i - 1) * p->ell_bytes, p->ell_bytes);
    }
    for (size_t t = 0; t < faest_get_depth(p, i); t++, column += p->ell_hat_bytes) {
      if (proof->opening.I[i] >> t & 1) {
        hs_xor_bytes(column, leaf_sum, p->ell_hat_bytes);
      }
    }
  }
}

/* VOLEReconstruct, lines 16 to 32: computes Q and q_bar. The gate shares are
 * q_tilde[m, e] = h_e[m] + gamma_e c_mult[m, e], where gamma_e = g_e(Delta). */
static void reconstruct_correlations(const faest_proof *proof, const uint8_t *c_mult,
                                     const uint8_t *Delta) {
  const faest_params *p = &proof->p;
  uint8_t *Q = proof->circuit.correlations.coeffs;
  hs_faest_lift_witness_rows(&proof->vole, Q);
  for (size_t offset = 0; offset < p->n_mult / 8; offset++) {
    uint8_t gamma = 0; /* gamma_e for the eight gates from e = 8 offset */
    hs_gf2_multiply_matrix_vector(&gamma, 0, proof->tables.G_lifted + 8 * offset * p->lambda_bytes,
                                  Delta, 8, p->lambda_bytes);
    for (size_t i = offset; i < FAEST_N_MASK * p->n_mult / 8; i += p->n_mult / 8) {
      proof->vole.gate_shares[i] ^= gamma & c_mult[i];
    }
  }
  hs_faest_recombine_mask_shares(&proof->vole, Q + p->ell * p->lambda_bytes);
}

/* Verify, lines 13 to 22: recomputes the three challenges, and returns whether chall_3 matches the
 * signature's chall_3. */
[[nodiscard]] static bool verify_challenge(faest_proof *proof, const uint8_t *signature,
                                           const uint8_t *Delta) {
  const faest_params *p = &proof->p;
  const faest_quicksilver *qs = &proof->circuit.qs;
  hs_faest_set_delta(qs, Delta);
  /* D = Q_tilde + Delta u_tilde, which equals V_tilde for an honest signer. */
  const faest_vole_polys D = hs_faest_compute_vole_hash(proof, signature);
  qs->batch->impl->multiply_by_public(qs->batch, D.coeffs, signature + p->layout.u_tilde, Delta,
                                      FAEST_VOLE_HASH_OUTPUTS);
  faest_flush_products(qs);
  /* ZK.OWFVerify: a_tilde_0 = q_tilde + a_tilde_1 Delta + ... + a_tilde_6 Delta^6. */
  const faest_vole_polys q_tilde = hs_faest_run_quicksilver(proof, signature, D.coeffs);

  uint8_t a_tilde_0[FAEST_MAX_LAMBDA_BYTES];
  uint8_t chall_3[FAEST_MAX_LAMBDA_BYTES];
  hs_sponge sponge;
  hs_gf2n_compute_dot_product(&p->field, a_tilde_0, signature + p->layout.a_tilde,
                              qs->Delta_powers + p->lambda_bytes, FAEST_D_ZK - 1);
  hs_xor_element(a_tilde_0, q_tilde.coeffs, p->lambda_bytes);
  hs_faest_init_chall_3_hash(&sponge, proof, a_tilde_0, signature);
  hs_sponge_absorb(&sponge, signature + p->layout.ctr, FAEST_CTR_BYTES);
  hs_faest_hash_final(&sponge, FAEST_H2_3, chall_3, p->lambda_bytes);
  return hs_ct_equal(chall_3, signature + p->layout.chall_3, p->lambda_bytes);
}

headsign_status hs_faest_verify(hs_call *call, hs_bytes signature, const uint8_t *public_key,
                                hs_bytes message) {
  faest_proof *proof = hs_arena_alloc(&call->arena, sizeof *proof);
  hs_faest_allocate_proof(proof, call, false);
  const faest_params *p = &proof->p;
  const uint8_t *sigma = signature.bytes;
  if (!parse_signature(proof, signature)) {
    return HEADSIGN_INVALID_SIGNATURE;
  }
  if (!hs_faest_load_tables(proof, call)) {
    return HEADSIGN_INVALID_ARGUMENT;
  }
  uint8_t Delta[FAEST_MAX_LAMBDA_BYTES]; /* W_crt Delta', where Delta' = chall_3[0..n_Delta) */
  hs_zero_bytes(Delta, p->lambda_bytes);
  hs_gf2_multiply_vector_matrix(Delta, proof->tables.W_crt_columns, sigma + p->layout.chall_3,
                                p->n_Delta, p->lambda_bytes);
  proof->circuit.pk = public_key;
  hs_faest_derive_mu(proof, public_key, message);
  hs_faest_derive_iv(proof, sigma + p->layout.iv_pre);
  /* FAEST.VOLEReconstruct. The next two calls are BAVC.Reconstruct and ConvertToVOLE. */
  hs_faest_bavc_expand_tree(&proof->bavc, proof->transcript->iv, sigma + p->layout.revealed_nodes,
                            &proof->opening);
  hs_faest_bavc_commit_leaves(&proof->small_voles, &proof->bavc, proof->transcript->com,
                              &proof->opening, sigma + p->layout.hidden_coms);
  apply_vole_corrections(proof, sigma);
  reconstruct_correlations(proof, sigma + p->layout.c_mult, Delta);
  return verify_challenge(proof, sigma, Delta) ? HEADSIGN_OK : HEADSIGN_INVALID_SIGNATURE;
}
