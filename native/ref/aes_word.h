/* Bitsliced AES uses 64 lanes. */
#ifndef HEADSIGN_REF_AES_WORD_H
#define HEADSIGN_REF_AES_WORD_H

#include <stdint.h>

typedef uint64_t limb;
typedef limb word __attribute__((may_alias));

#endif
