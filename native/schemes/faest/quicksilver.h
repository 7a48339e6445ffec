/* QuickSilver: the VOLE-ZK operations (Figs. 7.1 and 7.3) on arrays of commitments.
 *
 * The signer stores a commitment as a polynomial in X over GF(2^lambda), whose leading coefficient
 * is the committed value. The verifier stores that polynomial's value at X = Delta. These functions
 * abstract over both representations, so the constraints are written only once.
 *
 * Each operation adds its result to `out`. The signer discards the coefficients of
 * degree >= out.coeff_count. This omits a constraint's leading coefficient, which is zero for a
 * valid witness. */
#ifndef HEADSIGN_SCHEMES_FAEST_QUICKSILVER_H
#define HEADSIGN_SCHEMES_FAEST_QUICKSILVER_H

#include "schemes/faest/params.h"

/* `count` polynomials of `coeff_count` coefficients; the verifier's coeff_count is 1. The
 * coefficients of X^k are `count` consecutive elements at coeffs + k * stride. */
typedef struct faest_vole_polys {
  uint8_t *coeffs;
  size_t count, coeff_count, stride;
} faest_vole_polys;

constexpr size_t FAEST_MAX_HASH_POINTS = 1 + FAEST_VOLE_HASH_OUTPUTS;

/* Horner's rule is split into at most 2^7 interleaved chains, so that its products fill a batch. */
constexpr size_t FAEST_MAX_LOG_CHAINS = 7;

HS_INLINE size_t faest_get_log_chains(const faest_params *p) {
  return p->low_memory ? 4 : FAEST_MAX_LOG_CHAINS;
}

typedef struct faest_quicksilver {
  const faest_params *p;
  hs_gf2n_batch *batch;
  bool is_signer;
  uint8_t *Delta_powers; /* Delta^k for k < d_zk; all are 1 for the signer */
  uint8_t
      *hash_points;   /* the evaluation points of the polynomial hash, and their repeated squares */
  uint8_t *stack_top; /* a stack allocator; restore an earlier value to free later allocations */
} faest_quicksilver;

/* `stack_elements` is the peak stack use in field elements, excluding the polynomial hash's
 * buffers. */
void hs_faest_allocate_quicksilver(faest_quicksilver *qs, hs_arena *arena, size_t stack_elements);

/* Computes qs->Delta_powers. The signer passes a null `Delta`. */
void hs_faest_set_delta(const faest_quicksilver *qs, const uint8_t *Delta);

/* Allocates `count` zero polynomials from the stack. The verifier ignores `coeff_count`. */
faest_vole_polys hs_faest_allocate_polys(faest_quicksilver *qs, size_t count, size_t coeff_count);

/* Returns the array of the coefficients of X^k. */
HS_INLINE uint8_t *faest_get_coeffs(faest_vole_polys polys, size_t k) {
  return polys.coeffs + k * polys.stride;
}

/* Returns the coefficients of X^k as constant polynomials, without copying. */
HS_INLINE faest_vole_polys faest_slice_coeffs(faest_vole_polys polys, size_t k) {
  return (faest_vole_polys){faest_get_coeffs(polys, k), polys.count, 1, 0};
}

/* Returns polys[first_index..first_index + count), without copying. */
HS_INLINE faest_vole_polys faest_slice_polys(const faest_quicksilver *qs, faest_vole_polys polys,
                                             size_t first_index, size_t count) {
  return (faest_vole_polys){polys.coeffs + first_index * qs->p->lambda_bytes, count,
                            polys.coeff_count, polys.stride};
}

/* Returns the signer's coefficients of X, or the verifier's evaluations at Delta. Adding
 * c Delta_powers[1] to an element of the result adds c X to that element's polynomial. */
HS_INLINE uint8_t *faest_get_linear_coeffs(const faest_quicksilver *qs, faest_vole_polys polys) {
  return faest_get_coeffs(polys, qs->is_signer);
}

/* Add and DegLift: out[i] += X^degree_shift in[i]. */
void hs_faest_add_polys(const faest_quicksilver *qs, faest_vole_polys out, faest_vole_polys in,
                        size_t degree_shift);

/* out[i] += ConstantToVOLE(bits[i]) = X bits[i], for i < bit_count. Only the verifier branches on
 * `bits`, so `bits` may be secret in the signer. */
void hs_faest_add_constant_bits(const faest_quicksilver *qs, faest_vole_polys out,
                                const uint8_t *bits, size_t bit_count);

/* out[i] += scalar in[i], for a public `scalar`. `out` is valid after faest_flush_products(). */
void hs_faest_scale_polys(const faest_quicksilver *qs, faest_vole_polys out, faest_vole_polys in,
                          const uint8_t *scalar);

HS_INLINE void faest_flush_products(const faest_quicksilver *qs) {
  qs->batch->impl->flush(qs->batch);
}

/* Multiply: out[i] += x[i] y[i]. Temporarily allocates x.count m^2 elements from the stack, where m
 * is the smaller of x.coeff_count and y.coeff_count. */
void hs_faest_multiply_polys(faest_quicksilver *qs, faest_vole_polys out, faest_vole_polys x,
                             faest_vole_polys y);

#endif
