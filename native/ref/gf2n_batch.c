/* Bitsliced GF(2^n) products on the `word` type of aes_word.h. */
#include "kernels/gf2n_batch/bitsliced.h"

size_t hs_gf2n_batch_init(hs_gf2n_batch *batch, hs_gf2n_field field) {
  *batch = (hs_gf2n_batch){.impl = &bitsliced_impl, .field = field};
  return get_bitsliced_workspace_bytes(&field);
}
