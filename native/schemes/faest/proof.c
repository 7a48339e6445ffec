#include "schemes/faest/proof.h"

#include "schemes/faest/hashing.h"
#include "schemes/faest/poly_hash.h"

/* Each phase allocates from its own copy of `arena`, so the buffers of the three phases overlap. */
static void allocate_phases(faest_proof *proof, hs_arena *arena) {
  hs_arena tables_arena = *arena;
  hs_arena vole_arena = *arena;
  proof->tables_scratch =
      hs_arena_alloc(&tables_arena, hs_faest_get_tables_scratch_bytes(&proof->p));
  hs_faest_allocate_small_voles(&proof->small_voles, &proof->bavc, &vole_arena);
  hs_faest_allocate_vole(&proof->vole, &vole_arena);
  hs_faest_allocate_circuit(&proof->circuit, arena);
  arena->used_bytes =
      hs_max(arena->used_bytes, hs_max(tables_arena.used_bytes, vole_arena.used_bytes));
}

void hs_faest_allocate_proof(faest_proof *proof, hs_call *call, bool is_signer) {
  hs_arena *arena = &call->arena;
  faest_params *p = &proof->p;
  hs_faest_derive_params(p, call->algorithm, call->flags);
  const uint8_t *tables = call->expanded_key;
  if (!tables) {
    tables = hs_arena_alloc(arena, hs_faest_locate_tables(&proof->tables, p, nullptr));
  }
  hs_faest_locate_tables(&proof->tables, p, tables);
  const size_t batch_workspace_bytes = hs_gf2n_batch_init(&proof->batch, p->field);
  proof->batch.workspace = hs_arena_alloc(arena, batch_workspace_bytes);
  proof->bavc = (faest_bavc){.p = p, .batch = &proof->batch, .prg = &proof->prg};
  hs_faest_allocate_bavc(&proof->bavc, arena);
  proof->opening.node_indices = hs_arena_alloc(arena, p->T_open * sizeof(uint32_t));
  proof->transcript = hs_arena_alloc(arena, sizeof *proof->transcript);
  proof->trace = is_signer ? hs_arena_alloc(arena, sizeof *proof->trace) : nullptr;

  faest_vole_polys correlations = {nullptr, p->ell + FAEST_N_MASK, is_signer ? 2 : 1,
                                   (p->ell + FAEST_N_MASK) * p->lambda_bytes};
  correlations.coeffs = hs_arena_alloc(arena, correlations.coeff_count * correlations.stride);
  proof->vole = (faest_vole){.p = p, .tables = &proof->tables};
  proof->circuit = (faest_circuit){.qs = {.p = p, .batch = &proof->batch, .is_signer = is_signer},
                                   .correlations = correlations};
  allocate_phases(proof, arena);
  proof->vole.columns = proof->small_voles.columns;
}

bool hs_faest_load_tables(faest_proof *proof, const hs_call *call) {
  if (!call->expanded_key) {
    hs_faest_derive_tables(&proof->tables, &proof->p, proof->tables_scratch);
  }
  return hs_faest_tables_match(&proof->tables, &proof->p);
}

void hs_faest_derive_mu(const faest_proof *proof, const uint8_t *public_key, hs_bytes message) {
  hs_sponge sponge;
  hs_faest_hash_init(&sponge, &proof->p, public_key, proof->p.pk_bytes);
  hs_sponge_absorb(&sponge, message.bytes, message.length);
  hs_faest_hash_final(&sponge, FAEST_H2_0, proof->transcript->mu, 2 * proof->p.lambda_bytes);
}

void hs_faest_derive_iv(faest_proof *proof, const uint8_t *iv_pre) {
  hs_sponge sponge;
  hs_faest_hash_init(&sponge, &proof->p, iv_pre, FAEST_IV_BYTES);
  hs_sponge_absorb(&sponge, proof->transcript->mu, 2 * proof->p.lambda_bytes);
  hs_faest_hash_final(&sponge, FAEST_H4, proof->transcript->iv, FAEST_IV_BYTES);
  proof->vole.iv = proof->transcript->iv;
}

/* chall_1 = H_2^1(mu || com || c_1 || ... || c_(tau-1) || c_mult || iv_pre) */
static void derive_chall_1(const faest_proof *proof, const uint8_t *signature) {
  const faest_params *p = &proof->p;
  hs_sponge sponge;
  hs_faest_hash_init(&sponge, p, proof->transcript->mu, 2 * p->lambda_bytes);
  hs_sponge_absorb(&sponge, proof->transcript->com, 2 * p->lambda_bytes);
  hs_sponge_absorb(&sponge, signature, p->layout.u_tilde); /* c and c_mult precede u_tilde */
  hs_sponge_absorb(&sponge, signature + p->layout.iv_pre, FAEST_IV_BYTES);
  hs_faest_hash_final(&sponge, FAEST_H2_1, proof->transcript->chall_1, 8 * p->lambda_bytes + 8);
}

/* chall_1 = r_0 ... r_3 || s_0 ... s_4, and h_j = r_j y_0 + y_(j+1) + x_1[j], where y_j is the
 * polynomial hash of x_0 at s_j. x_1 is the last four correlations, and x_0 is all preceding
 * correlations. */
faest_vole_polys hs_faest_compute_vole_hash(faest_proof *proof, const uint8_t *signature) {
  faest_quicksilver *qs = &proof->circuit.qs;
  const size_t lambda_bytes = proof->p.lambda_bytes;
  const faest_vole_polys x = proof->circuit.correlations;
  const uint8_t *r = proof->transcript->chall_1;
  const faest_vole_polys y = hs_faest_allocate_polys(qs, 1 + FAEST_VOLE_HASH_OUTPUTS, 2);
  const faest_vole_polys h = faest_slice_polys(qs, y, 1, FAEST_VOLE_HASH_OUTPUTS);
  derive_chall_1(proof, signature);
  hs_faest_set_hash_points(qs, r + FAEST_VOLE_HASH_OUTPUTS * lambda_bytes, y.count);
  hs_faest_compute_poly_hash_of_bits(
      qs, y, faest_slice_polys(qs, x, 0, x.count - FAEST_VOLE_HASH_OUTPUTS), proof->p.ell);
  hs_faest_add_polys(
      qs, h, faest_slice_polys(qs, x, x.count - FAEST_VOLE_HASH_OUTPUTS, FAEST_VOLE_HASH_OUTPUTS),
      0);
  for (size_t j = 0; j < FAEST_VOLE_HASH_OUTPUTS; j++) {
    hs_faest_scale_polys(qs, faest_slice_polys(qs, h, j, 1), faest_slice_polys(qs, y, 0, 1),
                         r + j * lambda_bytes);
  }
  faest_flush_products(qs);
  return h;
}

/* chall_2 = H_2^2(chall_1 || u_tilde || V_tilde || d) */
static void derive_chall_2(const faest_proof *proof, const uint8_t *signature,
                           const uint8_t *V_tilde) {
  const faest_params *p = &proof->p;
  hs_sponge sponge;
  hs_faest_hash_init(&sponge, p, proof->transcript->chall_1, 8 * p->lambda_bytes + 8);
  hs_sponge_absorb(&sponge, signature + p->layout.u_tilde,
                   FAEST_VOLE_HASH_OUTPUTS * p->lambda_bytes);
  hs_sponge_absorb(&sponge, V_tilde, FAEST_VOLE_HASH_OUTPUTS * p->lambda_bytes);
  hs_sponge_absorb(&sponge, signature + p->layout.d, p->ell_bytes);
  hs_faest_hash_final(&sponge, FAEST_H2_2, proof->transcript->chall_2, 3 * p->lambda_bytes + 8);
}

faest_vole_polys hs_faest_run_quicksilver(faest_proof *proof, const uint8_t *signature,
                                          const uint8_t *V_tilde) {
  faest_circuit *circuit = &proof->circuit;
  derive_chall_2(proof, signature, V_tilde);
  /* The first ell correlations commit to u. Adding d = w + u converts them to commitments to w. */
  hs_faest_add_constant_bits(&circuit->qs, circuit->correlations, signature + proof->p.layout.d,
                             proof->p.ell);
  return hs_faest_compute_zk_hash(circuit, proof->transcript->chall_2);
}

void hs_faest_init_chall_3_hash(hs_sponge *sponge, const faest_proof *proof,
                                const uint8_t *a_tilde_0, const uint8_t *signature) {
  const faest_params *p = &proof->p;
  hs_faest_hash_init(sponge, p, proof->transcript->chall_2, 3 * p->lambda_bytes + 8);
  hs_sponge_absorb(sponge, a_tilde_0, p->lambda_bytes);
  hs_sponge_absorb(sponge, signature + p->layout.a_tilde, (FAEST_D_ZK - 1) * p->lambda_bytes);
}
