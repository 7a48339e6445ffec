#include "schemes/rainier_banquet/field.h"

void hs_mpc_set_element(const hs_gf2n_field *field, uint8_t *out, uint8_t value) {
  hs_zero_bytes(out, field->bytes);
  out[0] = value;
}

/* Itoh-Tsujii inversion: 1 / a = (a^(2^(n-1) - 1))^2. The loop maintains out = a^(2^k - 1), where k
 * consists of the bits of n - 1 processed so far. */
void hs_mpc_invert_element(const hs_gf2n_field *field, uint8_t *out, const uint8_t *a) {
  const unsigned n_minus_1 = 8 * (unsigned)field->bytes - 1;
  hs_copy_bytes(out, a, field->bytes);
  for (unsigned bit = 31 - (unsigned)__builtin_clz(n_minus_1); bit-- > 0;) {
    mpc_element power;
    hs_copy_bytes(power, out, field->bytes);
    for (unsigned k = n_minus_1 >> (bit + 1); k > 0; k--) {
      hs_gf2n_square(field, power, 1);
    }
    mpc_multiply_elements(field, out, out, power);
    if (n_minus_1 >> bit & 1) {
      hs_gf2n_square(field, out, 1);
      mpc_multiply_elements(field, out, out, a);
    }
  }
  hs_gf2n_square(field, out, 1);
}

void hs_mpc_add_rows(uint8_t *sum, hs_strided_input rows, size_t count) {
  size_t offset = 0;
  for (; offset + sizeof(hs_block) <= rows.length; offset += sizeof(hs_block)) {
    hs_block block = *(const hs_block *)(sum + offset);
    for (size_t i = 0; i < count; i++) {
      block ^= *(const hs_block *)(rows.bytes + i * rows.stride + offset);
    }
    *(hs_block *)(sum + offset) = block;
  }
  for (size_t i = 0; offset < rows.length && i < count; i++) {
    hs_xor_bytes(sum + offset, rows.bytes + i * rows.stride + offset, rows.length - offset);
  }
}

bool hs_mpc_contains_zero(const uint8_t *elements, size_t element_bytes, size_t count) {
  uint8_t has_zero = 0;
  for (size_t i = 0; i < count; i++) {
    uint32_t bits = 0;
    for (size_t k = 0; k < element_bytes; k++) {
      bits |= elements[i * element_bytes + k];
    }
    has_zero |= (uint8_t)((bits - 1) >> 31);
  }
  return !hs_ct_is_zero(&has_zero, 1);
}
