/* FAEST 3.0 (Baum, Beullens, Braun, Delpech de Saint Guilhem, Klooß, Majenz, Mukherjee, Orsini,
 * Ramacher, Rechberger, Roy, Scholl): a VOLE-in-the-head proof of knowledge of an AES key. Symbols,
 * figures and tables in this directory refer to "FAEST v3: Algorithm Specifications", version 3.0
 * of September 1, 2026. docs/formats/faest.md describes the byte format. */
#include "schemes/faest/proof.h"

static headsign_info get_info(const headsign_algorithm *algorithm) {
  faest_params p;
  faest_crt_tables tables;
  hs_faest_derive_params(&p, algorithm, 0);
  return (headsign_info){
      .id = algorithm->id,
      .family = "faest",
      .category = (unsigned)p.lambda_bytes / 4 - 3,
      .seed_bytes = p.lambda_bytes + p.Nst_bytes,
      .coins_bytes = p.lambda_bytes,
      .public_key_bytes = p.pk_bytes,
      .secret_key_bytes = p.Nst_bytes + p.lambda_bytes,
      .max_signature_bytes = p.layout.signature_bytes,
      .expanded_key_bytes = hs_faest_locate_tables(&tables, &p, nullptr),
      .shares_expansion = true,
  };
}

static faest_owf_trace *allocate_trace(faest_params *p, hs_call *call) {
  hs_faest_derive_params(p, call->algorithm, call->flags);
  return hs_arena_alloc(&call->arena, sizeof(faest_owf_trace));
}

static uint8_t *allocate_tables_scratch(faest_params *p, hs_call *call) {
  hs_faest_derive_params(p, call->algorithm, call->flags);
  return hs_arena_alloc(&call->arena, hs_faest_get_tables_scratch_bytes(p));
}

static void compute_workspace_size(hs_call *call, headsign_operation operation) {
  faest_proof proof;
  if (operation == HEADSIGN_SIGN || operation == HEADSIGN_VERIFY) {
    hs_arena_alloc(&call->arena, sizeof proof);
    hs_faest_allocate_proof(&proof, call, operation == HEADSIGN_SIGN);
  } else {
    /* The tables' scratch buffer is larger than a faest_owf_trace, so its size also suffices for
     * the key operations. */
    allocate_tables_scratch(&proof.p, call);
  }
}

/* FAEST.KeyGen (Fig. 8.1) for `seed` = k || x. Writes x || y to `public_key` and x || k to
 * `secret_key`. Returns HEADSIGN_SEED_REJECTED for an excluded k, and the caller then retries with
 * a new `seed`. */
[[nodiscard]] static headsign_status generate_key_pair(hs_call *call, uint8_t *public_key,
                                                       uint8_t *secret_key, const uint8_t *seed) {
  faest_params p;
  faest_owf_trace *trace = allocate_trace(&p, call);
  if (!hs_faest_extend_witness(trace, &p, seed + p.lambda_bytes, seed)) {
    return HEADSIGN_SEED_REJECTED;
  }
  hs_copy_bytes(public_key, trace->pk, p.pk_bytes);
  hs_copy_bytes(secret_key, trace->pk, p.Nst_bytes);
  hs_copy_bytes(secret_key + p.Nst_bytes, trace->w, p.lambda_bytes);
  return HEADSIGN_OK;
}

[[nodiscard]] static headsign_status derive_public_key(hs_call *call, uint8_t *public_key,
                                                       const uint8_t *secret_key) {
  faest_params p;
  faest_owf_trace *trace = allocate_trace(&p, call);
  if (!hs_faest_extend_witness(trace, &p, secret_key, secret_key + p.Nst_bytes)) {
    return HEADSIGN_INVALID_KEY;
  }
  hs_copy_bytes(public_key, trace->pk, p.pk_bytes);
  return HEADSIGN_OK;
}

/* The expanded key is the CRT tables, which depend only on the parameter set. */
[[nodiscard]] static headsign_status expand_key(hs_call *call, uint8_t *expanded_key,
                                                [[maybe_unused]] const uint8_t *public_key) {
  faest_params p;
  faest_crt_tables tables;
  uint8_t *scratch = allocate_tables_scratch(&p, call);
  hs_faest_locate_tables(&tables, &p, expanded_key);
  hs_faest_derive_tables(&tables, &p, scratch);
  return HEADSIGN_OK;
}

const hs_scheme hs_faest = {
    .get_algorithm = hs_faest_get_algorithm,
    .get_info = get_info,
    .compute_workspace_size = compute_workspace_size,
    .keygen = generate_key_pair,
    .derive_public_key = derive_public_key,
    .expand_key = expand_key,
    .sign = hs_faest_sign,
    .verify = hs_faest_verify,
};
