/* Strided buffers, the operands of the batch kernels. */
#ifndef HEADSIGN_CORE_STRIDED_H
#define HEADSIGN_CORE_STRIDED_H

#include <stddef.h>
#include <stdint.h>

/* Item i of a batch has `length` bytes at bytes + i * stride. If `stride` is 0, all items share one
 * buffer. */
typedef struct hs_strided_input {
  const uint8_t *bytes;
  size_t stride, length;
} hs_strided_input;

typedef struct hs_strided_output {
  uint8_t *bytes;
  size_t stride, length;
} hs_strided_output;

#endif
