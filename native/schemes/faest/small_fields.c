#include "schemes/faest/small_fields.h"

#include "core/mask.h"

uint32_t hs_faest_reduce_polynomial(uint32_t polynomial, size_t bit_count, uint32_t modulus) {
  const size_t degree = hs_floor_log2(modulus);
  for (size_t i = bit_count; i-- > degree;) {
    polynomial ^= modulus << (i - degree) & (uint32_t)hs_ct_mask_from_bit(polynomial >> i);
  }
  return polynomial;
}

uint64_t hs_faest_gf256_multiply(uint64_t a, uint64_t b) {
  constexpr uint64_t low_bits = UINT64_C(0x0101010101010101);
  uint64_t product = 0;
  for (size_t i = 0; i < 8; i++, b >>= 1) {
    const uint64_t carries = a >> 7 & low_bits;
    product ^= a & (((b & low_bits) << 8) - (b & low_bits));
    a = (a ^ carries << 7) << 1 ^ (((carries << 8) - carries) & 0x1B * low_bits);
  }
  return product;
}
