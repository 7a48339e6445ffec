/* GF(2) matrix-vector products, in which a constant-time mask selects each column. */
#include "kernels/gf2/gf2.h"

#include "core/mask.h"

/* Computes `word_count` 32-bit words of the product, and writes them at `offset` in `sum`. */
HS_INLINE void sum_columns(uint8_t *sum, const uint8_t *columns, size_t column_bytes, size_t offset,
                           size_t word_count, const uint8_t *in, size_t input_bytes) {
  uint32_t sums[4] = {0};
  for (size_t u = 0; u < input_bytes; u++) {
    uint32_t bits = in[u];
#pragma GCC unroll 2
    for (unsigned b = 0; b < 8; b++, bits >>= 1, columns += column_bytes) {
      const uint32_t mask = (uint32_t)hs_ct_mask_from_bit(bits);
#pragma GCC unroll 4
      for (size_t k = 0; k < word_count; k++) {
        sums[k] ^= hs_load32(columns + offset + 4 * k) & mask;
      }
    }
  }
#pragma GCC unroll 4
  for (size_t k = 0; k < word_count; k++) {
    hs_store32(sum + offset + 4 * k, sums[k]);
  }
}

void hs_gf2_apply_matrix(const uint8_t *columns, hs_strided_input in, hs_strided_output out,
                         size_t count) {
  const size_t column_bytes = out.length;
  for (size_t i = 0; i < count; i++) {
    const uint8_t *bits = in.bytes + i * in.stride;
    uint8_t sum[HS_GF2_MAX_COLUMN_BYTES];
    /* The last chunk may overlap the previous chunk. */
    if (HS_WIDE_FIELDS && column_bytes >= 16) {
      for (size_t offset = 0; offset < column_bytes; offset += 16) {
        sum_columns(sum, columns, column_bytes, hs_min(offset, column_bytes - 16), 4, bits,
                    in.length);
      }
    } else {
      for (size_t offset = 0; offset < column_bytes; offset += 4) {
        sum_columns(sum, columns, column_bytes, hs_min(offset, column_bytes - 4), 1, bits,
                    in.length);
      }
    }
    hs_xor_bytes(out.bytes + i * out.stride, sum, column_bytes);
  }
}

/* This implementation performs no precomputation, so `tables` is a copy of `columns`. */
size_t hs_gf2_get_tables_bytes(size_t input_bytes, size_t column_bytes) {
  return 8 * input_bytes * column_bytes;
}

void hs_gf2_precompute_tables(void *tables, const uint8_t *columns, size_t input_bytes,
                              size_t column_bytes) {
  hs_copy_bytes(tables, columns, hs_gf2_get_tables_bytes(input_bytes, column_bytes));
}

void hs_gf2_apply_tables(const void *tables, hs_strided_input in, hs_strided_output out,
                         size_t count) {
  hs_gf2_apply_matrix(tables, in, out, count);
}
