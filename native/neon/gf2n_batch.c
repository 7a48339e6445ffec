/* Batched GF(2^n) products with PMULL if the CPU supports it, and otherwise bitsliced on 128
 * lanes. */
#include "core/cpu.h"
#include "kernels/gf2n_batch/bitsliced.h"
#include "kernels/gf2n_batch/dispatch.h"

size_t hs_gf2n_batch_init(hs_gf2n_batch *batch, hs_gf2n_field field) {
  const bool has_pmull = hs_cpu_has_feature(field.flags, HS_CPU_PMULL);
  *batch = (hs_gf2n_batch){.impl = has_pmull ? &hs_gf2n_batch_pmull_impl : &bitsliced_impl,
                           .field = field};
  /* The PMULL implementation reports the bitsliced size too, because the workspace size must not
   * depend on the CPU. */
  return get_bitsliced_workspace_bytes(&field);
}
