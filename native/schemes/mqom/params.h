/* MQOM's parameter sets and the sizes derived from them. Identifiers in this directory follow the
 * authors' repository mqom/mqom-v3; docs/formats/mqom.md specifies the byte format. */
#ifndef HEADSIGN_MQOM_PARAMS_H
#define HEADSIGN_MQOM_PARAMS_H

#include "core/scheme.h"

/* Maxima over all parameter sets, for stack buffers. */
constexpr size_t MQOM_MAX_LAMBDA_BYTES = 32;
constexpr size_t MQOM_MAX_X_BYTES = 64;
constexpr size_t MQOM_MAX_LOG_N = 13;
constexpr size_t MQOM_MAX_TAU = 36;

/* A signature field that occurs once per execution e, at byte `offset + e * stride`. */
typedef struct mqom_signature_field {
  size_t offset, stride;
} mqom_signature_field;

typedef struct mqom_params {
  bool one_tree;         /* the OT variant of BLC; otherwise CT, with correlated trees */
  size_t lambda_bytes;   /* size of a seed, the salt, an Enc block, u and alpha; half a digest */
  size_t n;              /* number of variables */
  size_t x_bytes;        /* size of x serialized over the base field F, and also of y */
  size_t element_bytes;  /* size of an element of the extension field K */
  size_t m_hat;          /* number of equations over K: m / mu */
  size_t tau;            /* number of executions */
  size_t N;              /* number of leaves per execution */
  unsigned log_N;        /* log2(N) */
  unsigned w;            /* grinding parameter, in bits */
  size_t delta_x_bytes;  /* size of the part of Delta_x that a signature contains */
  size_t revealed_count; /* GGM nodes in a signature: T_open in OT, tau * log_N in CT */
  size_t public_key_bytes, signature_bytes;
  size_t path_length; /* GGM nodes that are contiguous in a signature: T_open in OT, log_N in CT */
  /* The fields of the BLC opening, which follows sig_id || salt || nonce. */
  mqom_signature_field path, ls_com, delta_x, alpha1;
} mqom_params;

const headsign_algorithm *hs_mqom_get_algorithm(size_t index);
void hs_mqom_init_params(mqom_params *p, const headsign_algorithm *algorithm);

HS_INLINE size_t mqom_get_field_offset(mqom_signature_field field, size_t e) {
  return field.offset + e * field.stride;
}

/* Returns the byte offset of the i-th revealed GGM node in a signature. */
HS_INLINE size_t mqom_get_node_offset(const mqom_params *p, size_t i) {
  return mqom_get_field_offset(p->path, i / p->path_length) + i % p->path_length * p->lambda_bytes;
}

#endif
