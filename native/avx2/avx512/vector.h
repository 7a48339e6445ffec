/* Defines only `vec`: Keccak, the only AVX-512 kernel, uses no shuffle of kernels/vectors.h. */
#ifndef HEADSIGN_AVX2_AVX512_VECTOR_H
#define HEADSIGN_AVX2_AVX512_VECTOR_H

#include <stdint.h>

typedef uint8_t vec __attribute__((vector_size(64)));

#endif
