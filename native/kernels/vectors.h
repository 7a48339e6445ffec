/* The interface that a back end's vector.h implements. A back end with a vector.h uses each
 * kernel's vector.c. `vec` is a byte vector of one or two 16-byte lanes, and every shuffle operates
 * within a lane. */
#ifndef HEADSIGN_KERNELS_VECTORS_H
#define HEADSIGN_KERNELS_VECTORS_H

#include <vector.h>

enum { LANE_BYTES = 16, VECTOR_BYTES = sizeof(vec) };

typedef uint16_t vec_u16 __attribute__((vector_size(VECTOR_BYTES)));

/* NOLINTBEGIN(readability-redundant-declaration): these check the signatures in vector.h. */

/* Returns table[n] for each byte n of `nibbles`, with no memory address that depends on the
 * contents of `table` or `nibbles`. Requires: each n < 16. */
HS_INLINE vec vec_lookup(const uint8_t table[16], vec nibbles);

/* Interleave the bytes of `a` and `b` from the low or the high half of each lane. */
HS_INLINE vec vec_zip_low(vec a, vec b);
HS_INLINE vec vec_zip_high(vec a, vec b);

/* Lane 0 is at `first`, and lane 1, if `vec` has two lanes, at `second` or at first + stride. */
HS_INLINE vec vec_load_lanes(const uint8_t *first, const uint8_t *second);
HS_INLINE void vec_store_lanes(uint8_t *first, size_t stride, vec v);

/* NOLINTEND(readability-redundant-declaration) */

/* Returns `v`, opaque to the optimizer, which could otherwise combine the surrounding operations
 * into a WebAssembly operation that compiles to several machine instructions. */
HS_INLINE vec value_barrier(vec v) {
#ifdef __wasm__
  __asm__("" : "+r"(v));
#endif
  return v;
}

/* Without the barriers in vec_double() and vec_get_sign_mask(), the compiler emits byte shifts,
 * which x86 lacks. */
HS_INLINE vec vec_double(vec v) { return v + value_barrier(v); }

/* Returns all ones in each byte of `v` whose top bit is set, and 0 in every other byte. */
HS_INLINE vec vec_get_sign_mask(vec v) {
  typedef int8_t vec_i8 __attribute__((vector_size(VECTOR_BYTES)));
  return (vec)((vec_i8)v < (vec_i8)value_barrier((vec){0}));
}

#endif
