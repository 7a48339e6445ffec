/* Vectors over the extension field K, and the lift of serialized vectors from the base field F into
 * K. Every operand may be secret. */
#ifndef HEADSIGN_MQOM_FIELD_H
#define HEADSIGN_MQOM_FIELD_H

#include "kernels/gf256/gf256.h"
#include "schemes/mqom/params.h"

/* Returns the size of a lifted x || u, which has n + eta elements of K. */
HS_INLINE size_t mqom_get_lifted_bytes(const mqom_params *p) {
  return p->n * p->element_bytes + p->lambda_bytes;
}

/* Converts `share`, a vector over F of `x_bytes` bytes followed by eta elements of K, into n + eta
 * elements of K. */
void hs_mqom_lift_share(const mqom_params *p, uint8_t *lifted, const uint8_t *share);

/* sum += scalars[i] * vectors[i] for each i < `count`. The vectors are contiguous and have
 * `vector_bytes` bytes each. Up to HS_OVERREAD_PADDING bytes after the last vector may be read. */
void hs_mqom_add_linear_combination(const mqom_params *p, uint8_t *sum, const uint8_t *vectors,
                                    size_t vector_bytes, const uint8_t *scalars, size_t count);

/* Stores the element of K whose little-endian encoding is `value`. */
HS_INLINE void mqom_store_element(const mqom_params *p, uint8_t *element, size_t value) {
  element[p->element_bytes - 1] = (uint8_t)(value >> 8);
  element[0] = (uint8_t)value;
}

#endif
