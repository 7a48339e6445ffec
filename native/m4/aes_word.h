/* Bitsliced AES uses 32 lanes, the register width, which also limits a block batch to 512 bytes. */
#ifndef HEADSIGN_M4_AES_WORD_H
#define HEADSIGN_M4_AES_WORD_H

#include <stdint.h>

typedef uint32_t limb;
typedef limb word __attribute__((may_alias));

#endif
