/* The aes_word.h of the back ends that have vectors: 128 lanes. */
#ifndef HEADSIGN_KERNELS_AES_VECTOR_WORD_H
#define HEADSIGN_KERNELS_AES_VECTOR_WORD_H

#include <stdint.h>

#define WORD_IS_VECTOR

typedef uint64_t limb;
typedef limb word __attribute__((vector_size(16), may_alias));

#endif
