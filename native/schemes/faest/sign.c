/* FAEST.Sign (Fig. 8.2), with FAEST.VOLECommit (Fig. 6.2). */
#include "kernels/keccak_batch/keccak_batch.h"
#include "schemes/faest/hashing.h"
#include "schemes/faest/proof.h"
#include "vole/bit_matrix.h"

/* Derives (r, iv_pre) = H_3(k || mu || rho) and iv. Then runs VOLECommit, lines 1 to 4:
 * BAVC.Commit on the root seed r, and ConvertToVOLE. */
static void commit_small_voles(faest_proof *proof, uint8_t *signature, const uint8_t *k,
                               const uint8_t *rho) {
  const faest_params *p = &proof->p;
  uint8_t *iv_pre = signature + p->layout.iv_pre;
  uint8_t r[FAEST_MAX_LAMBDA_BYTES];
  hs_sponge sponge;
  hs_faest_hash_init(&sponge, p, k, p->lambda_bytes);
  hs_sponge_absorb(&sponge, proof->transcript->mu, 2 * p->lambda_bytes);
  hs_sponge_absorb(&sponge, rho, p->lambda_bytes);
  hs_faest_hash_final(&sponge, FAEST_H3, r, p->lambda_bytes);
  hs_sponge_squeeze(&sponge, iv_pre, FAEST_IV_BYTES);
  HS_DECLASSIFY(iv_pre, FAEST_IV_BYTES); /* iv_pre is part of the signature. */
  hs_faest_derive_iv(proof, iv_pre);
  hs_faest_bavc_expand_tree(&proof->bavc, proof->transcript->iv, r, nullptr);
  hs_faest_bavc_commit_leaves(&proof->small_voles, &proof->bavc, proof->transcript->com, nullptr,
                              nullptr);
  HS_DECLASSIFY(proof->transcript->com, 2 * p->lambda_bytes); /* The verifier recomputes com. */
}

/* Writes c_i = u + u_i[0..ell) (VOLECommit, line 8) and d = w + u (Sign, line 16), where
 * u = u_0[0..ell). d is computed here because QuickSilver reuses the memory of u. */
static void write_corrections(const faest_proof *proof, uint8_t *signature) {
  const faest_params *p = &proof->p;
  const uint8_t *u = proof->small_voles.u;
  for (size_t i = 1; i < p->tau; i++) {
    hs_copy_bytes(signature + (i - 1) * p->ell_bytes, u, p->ell_bytes);
    hs_xor_bytes(signature + (i - 1) * p->ell_bytes, u + i * p->ell_hat_bytes, p->ell_bytes);
  }
  hs_copy_bytes(signature + p->layout.d, u, p->ell_bytes);
  hs_xor_bytes(signature + p->layout.d, proof->trace->w, p->ell_bytes);
}

/* VOLECommit, lines 10 to 14: u_bar[m] += W_crt u_low + M_tree u_hi, for each mask m. */
static void derive_masks(faest_proof *proof, uint8_t *u_bar) {
  const faest_params *p = &proof->p;
  /* PRG(r, iv, 2^31 - 1). One block contains the n_mask w_grind <= 120 bits of all u_hi. */
  uint8_t all_u_hi[sizeof(hs_block)];
  hs_faest_prg_set_seeds(&proof->prg, hs_ggm_get_node(&proof->bavc.tree, 0, 1), 0, 1);
  hs_faest_prg_set_tweaks(&proof->prg, 0x7FFFFFFF, 0);
  hs_faest_prg_generate(&proof->prg, (hs_strided_output){all_u_hi, 0, sizeof all_u_hi},
                        (hs_strided_output){});
  for (size_t m = 0; m < FAEST_N_MASK; m++, u_bar += p->lambda_bytes) {
    uint8_t u_low[FAEST_MAX_LAMBDA_BYTES];
    hs_zero_bytes(u_low, p->lambda_bytes);
    for (size_t i = 0; i < p->tau; i++) {
      const size_t d_i = faest_get_depth(p, i);
      const uint32_t residue =
          hs_extract_bits(proof->small_voles.u + i * p->ell_hat_bytes, p->ell + m * p->d_0, d_i);
      hs_xor_bits(u_low, faest_get_start(p, i), residue, d_i);
    }
    const uint32_t u_hi = hs_extract_bits(all_u_hi, m * p->w_grind, p->w_grind);
    hs_gf2_multiply_vector_matrix(u_bar, proof->tables.W_crt_columns, u_low, p->n_Delta,
                                  p->lambda_bytes);
    hs_gf2_multiply_vector_matrix(u_bar, proof->tables.M_tree_multiples, (const uint8_t *)&u_hi,
                                  p->w_grind, p->lambda_bytes);
  }
}

/* VOLECommit, lines 10 to 32: computes the correlations V[j] + X u[j] and v_bar[m] + X u_bar[m],
 * and writes c_mult[m, e] = h_e^0[m] + h_e^1[m] + f_e(u_bar[m]). */
static void commit_correlations(faest_proof *proof, uint8_t *c_mult) {
  const faest_params *p = &proof->p;
  const faest_vole_polys correlations = proof->circuit.correlations;
  uint8_t *u_bar = faest_get_coeffs(correlations, 1) + p->ell * p->lambda_bytes;
  hs_zero_bytes(faest_get_coeffs(correlations, 1), correlations.stride);
  hs_faest_add_constant_bits(&proof->circuit.qs, correlations, proof->small_voles.u, p->ell);
  derive_masks(proof, u_bar);
  hs_faest_lift_witness_rows(&proof->vole, correlations.coeffs);
  hs_faest_recombine_mask_shares(&proof->vole, correlations.coeffs + p->ell * p->lambda_bytes);
  hs_copy_bytes(c_mult, proof->vole.gate_shares, FAEST_N_MASK * p->n_mult / 8);
  hs_faest_add_one_label_hashes(&proof->vole, c_mult, proof->small_voles.u);
  for (size_t m = 0; m < FAEST_N_MASK; m++) {
    hs_gf2_multiply_matrix_vector(c_mult, m * p->n_mult, proof->tables.F,
                                  u_bar + m * p->lambda_bytes, p->n_mult, p->lambda_bytes);
  }
}

/* Sign, lines 6 to 19: VOLEHash and ZK.OWFProve. Writes u_tilde and a_tilde_1 ... a_tilde_6 to
 * `signature`, and returns a_tilde_0. */
static const uint8_t *prove_owf(faest_proof *proof, uint8_t *signature) {
  const faest_params *p = &proof->p;
  HS_DECLASSIFY(signature, p->layout.u_tilde); /* c, c_mult and d are part of the signature. */
  HS_DECLASSIFY(signature + p->layout.d, p->ell_bytes);
  hs_faest_set_delta(&proof->circuit.qs, nullptr);
  const faest_vole_polys vole_hash = hs_faest_compute_vole_hash(proof, signature);
  hs_copy_bytes(signature + p->layout.u_tilde, faest_get_coeffs(vole_hash, 1),
                FAEST_VOLE_HASH_OUTPUTS * p->lambda_bytes);
  /* u_tilde is masked and part of the signature, and the verifier recomputes V_tilde from
   * u_tilde. */
  HS_DECLASSIFY(signature + p->layout.u_tilde, FAEST_VOLE_HASH_OUTPUTS * p->lambda_bytes);
  HS_DECLASSIFY(vole_hash.coeffs, FAEST_VOLE_HASH_OUTPUTS * p->lambda_bytes);
  const faest_vole_polys a_tilde = hs_faest_run_quicksilver(proof, signature, vole_hash.coeffs);
  /* a_tilde_1 ... a_tilde_6 are masked and part of the signature, and determine a_tilde_0. */
  HS_DECLASSIFY(a_tilde.coeffs, FAEST_D_ZK * p->lambda_bytes);
  hs_copy_bytes(signature + p->layout.a_tilde, faest_get_coeffs(a_tilde, 1),
                (FAEST_D_ZK - 1) * p->lambda_bytes);
  return a_tilde.coeffs;
}

/* Sign, lines 20 to 28: writes to `signature` the least ctr whose chall_3 has w_grind upper zero
 * bits and requires at most T_open nodes. Every back end must choose the same ctr, because opening
 * one tree at two challenges reveals the witness. */
static void grind_chall_3(faest_proof *proof, uint8_t *signature, const uint8_t *a_tilde_0) {
  constexpr size_t BATCH_SIZE = 8;
  const faest_params *p = &proof->p;
  uint8_t suffixes[BATCH_SIZE][FAEST_CTR_BYTES + 1]; /* ctr and the domain-separation byte */
  uint8_t chall_3[BATCH_SIZE][FAEST_MAX_LAMBDA_BYTES];
  hs_sponge prefix;
  hs_faest_init_chall_3_hash(&prefix, proof, a_tilde_0, signature);
  const hs_keccak_batch batch = {.prefix = &prefix,
                                 .parts = {{suffixes[0], sizeof suffixes[0], sizeof suffixes[0]}},
                                 .out = {chall_3[0], sizeof chall_3[0], p->lambda_bytes},
                                 .count = BATCH_SIZE};
  for (uint32_t ctr = 0;;) {
    for (size_t i = 0; i < BATCH_SIZE; i++) {
      hs_store32(suffixes[i], ctr++);
      suffixes[i][FAEST_CTR_BYTES] = FAEST_H2_3;
    }
    hs_hash_batch(&batch, p->field.flags);
    for (size_t i = 0; i < BATCH_SIZE; i++) {
      if (hs_faest_decode_all_chall_3(&proof->opening, p, chall_3[i])) {
        hs_copy_bytes(signature + p->layout.chall_3, chall_3[i], p->lambda_bytes);
        hs_copy_bytes(signature + p->layout.ctr, suffixes[i], FAEST_CTR_BYTES);
        return;
      }
    }
  }
}

headsign_status hs_faest_sign(hs_call *call, uint8_t *signature, size_t *signature_bytes,
                              const uint8_t *secret_key, hs_bytes message, const uint8_t *rho) {
  faest_proof *proof = hs_arena_alloc(&call->arena, sizeof *proof);
  hs_faest_allocate_proof(proof, call, true);
  const faest_params *p = &proof->p;
  const uint8_t *k = secret_key + p->Nst_bytes; /* secret_key = x || k */
  if (!hs_faest_extend_witness(proof->trace, p, secret_key, k)) {
    return HEADSIGN_INVALID_KEY;
  }
  if (!hs_faest_load_tables(proof, call)) {
    return HEADSIGN_INVALID_ARGUMENT;
  }
  proof->circuit.pk = proof->trace->pk;
  proof->circuit.w = proof->trace->w;
  hs_faest_derive_mu(proof, proof->trace->pk, message);
  /* The next three calls implement FAEST.VOLECommit. */
  commit_small_voles(proof, signature, k, rho);
  write_corrections(proof, signature);
  commit_correlations(proof, signature + p->layout.c_mult);
  grind_chall_3(proof, signature, prove_owf(proof, signature));
  hs_faest_bavc_open(&proof->bavc, &proof->opening, signature + p->layout.hidden_coms,
                     signature + p->layout.revealed_nodes);
  HS_DECLASSIFY(signature, p->layout.signature_bytes); /* decom_I is part of the signature. */
  *signature_bytes = p->layout.signature_bytes;
  return HEADSIGN_OK;
}
