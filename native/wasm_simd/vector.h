/* Implements kernels/vectors.h with WebAssembly SIMD. */
#ifndef HEADSIGN_VECTOR_H
#define HEADSIGN_VECTOR_H

#include <wasm_simd128.h>

#include "core/bytes.h"

typedef uint8_t vec __attribute__((vector_size(16)));

HS_INLINE vec vec_lookup(const uint8_t table[16], vec nibbles) {
  return (vec)wasm_i8x16_swizzle(wasm_v128_load(table), (v128_t)nibbles);
}

HS_INLINE vec vec_zip_low(vec a, vec b) {
  return __builtin_shufflevector(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

HS_INLINE vec vec_zip_high(vec a, vec b) {
  return __builtin_shufflevector(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15,
                                 31);
}

HS_INLINE vec vec_load_lanes(const uint8_t *first, [[maybe_unused]] const uint8_t *second) {
  return (vec)wasm_v128_load(first);
}

HS_INLINE void vec_store_lanes(uint8_t *first, [[maybe_unused]] size_t stride, vec v) {
  wasm_v128_store(first, (v128_t)v);
}

#endif
