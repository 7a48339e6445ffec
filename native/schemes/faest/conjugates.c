/* F256/F2.Conjugates is computed with an additive FFT, which uses 12 multiplications for each byte,
 * whereas eight calls of ZK.ByteCombine use 56 multiplications.
 *
 * GF(2^8) has the tower basis {1, g_0} x {1, g_1} x {1, g_2}, where g_s is in GF(2^(2^(s+1))) and
 * g_s^(2^(2^s)) = g_s + 1. With a byte written in that basis, FFT stage s evaluates u + g_s v at
 * each conjugate of g_s. The results form pairs that differ by v, so a pair costs one product. */
#include "schemes/faest/conjugates.h"

#include "core/mask.h"
#include "schemes/faest/small_fields.h"
#include "vole/bit_matrix.h"

/* alpha_8^i in the tower basis. Bits 2, 1 and 0 of a coordinate's index select g_0, g_1 and g_2. */
static const uint8_t tower_coordinates[8] = {0x01, 0x59, 0x2D, 0x7D, 0x5B, 0x92, 0x0F, 0x89};

/* The twiddle factors of the three stages: g_0; g_1, g_1^2; g_2, g_2^4, g_2^2, g_2^8. */
static const uint8_t twiddles[7] = {0xBC, 0x5C, 0xE0, 0x12, 0x4E, 0x1F, 0xFF};

/* The generator alpha_8 (Appendix A.1) for lambda = 128, 192 and 256, in 2, 3 and 4 words. */
static const uint64_t alpha_8_words[] = {
    0xA13FE8AC5560CE0D, 0x053D8555A9979A1C, 0xCCC8A3D56F389763,
    0xE665D76C966EBDEA, 0x310BC8140E6B3662, 0x969788420BDEFEE7,
    0xBED68D38A0474E67, 0xDF229845F8F1E16A, 0x04C9A8CF20C95833};

void hs_faest_byte_combine(uint8_t *out, const faest_subfield *subfield, uint8_t byte,
                           size_t lambda_bytes) {
  hs_zero_bytes(out, lambda_bytes);
  hs_gf2_multiply_vector_matrix(out, subfield->basis, &byte, 8, lambda_bytes);
}

/* out[i] = factor alpha_8^i, for i < 8. */
static void compute_scaled_basis(uint8_t *out, const faest_params *p, const uint8_t *factor) {
  const size_t lambda_bytes = p->lambda_bytes;
  const uint8_t *alpha_8 = (const uint8_t *)(alpha_8_words + (lambda_bytes == 16   ? 0
                                                              : lambda_bytes == 24 ? 2
                                                                                   : 5));
  hs_copy_bytes(out, factor, lambda_bytes);
  for (size_t i = 1; i < 8; i++) {
    hs_gf2n_compute_dot_product(&p->field, out + i * lambda_bytes, out + (i - 1) * lambda_bytes,
                                alpha_8, 1);
  }
}

void hs_faest_init_subfield(faest_subfield *subfield, const faest_quicksilver *qs) {
  const size_t lambda_bytes = qs->p->lambda_bytes;
  compute_scaled_basis(subfield->basis, qs->p, qs->Delta_powers);
  for (size_t i = 0; i < sizeof twiddles; i++) {
    hs_faest_byte_combine(subfield->twiddles + i * lambda_bytes, subfield, twiddles[i],
                          lambda_bytes);
  }
  hs_zero_bytes(subfield->basis_conjugates[0], sizeof subfield->basis_conjugates);
  compute_scaled_basis(subfield->basis_conjugates[0], qs->p, qs->Delta_powers + lambda_bytes);
  uint64_t powers = UINT64_C(0x8040201008040201); /* byte i is (x^i)^(2^j) in GF(2^8) */
  for (size_t j = 1; j < 8; j++) {
    powers = hs_faest_gf256_multiply(powers, powers);
    uint8_t *slot = subfield->basis_conjugates[(j & 1) << 2 | (j & 2) | j >> 2];
    for (size_t i = 0; i < 8; i++) {
      hs_gf2_multiply_vector_matrix(slot + i * lambda_bytes, subfield->basis_conjugates[0],
                                    (const uint8_t *)&powers + i, 8, lambda_bytes);
    }
  }
}

void hs_faest_clear_byte(faest_vole_byte *byte, size_t lambda_bytes) {
  hs_zero_bytes(byte->tags, 8 * lambda_bytes);
  byte->value = 0;
}

void hs_faest_add_byte(faest_vole_byte *out, faest_vole_bytes bytes, size_t index,
                       size_t lambda_bytes) {
  if (bytes.tags) {
    hs_xor_bytes(out->tags, bytes.tags + 8 * index * lambda_bytes, 8 * lambda_bytes);
  }
  if (bytes.values) {
    out->value ^= bytes.values[index];
  }
}

/* Applies the linear map `images` to eight `tags`, and adds result j at out + j * stride. */
static void map_tags(uint8_t *out, size_t stride, const uint8_t *tags, const uint8_t images[8],
                     size_t lambda_bytes) {
  for (size_t i = 0; i < 8; i++, tags += lambda_bytes) {
    for (unsigned image = images[i]; image != 0; image &= image - 1) {
      hs_xor_element(out + (size_t)__builtin_ctz(image) * stride, tags, lambda_bytes);
    }
  }
}

void hs_faest_map_byte(faest_vole_byte *out, const faest_vole_byte *in, const uint8_t images[8],
                       size_t lambda_bytes) {
  hs_faest_clear_byte(out, lambda_bytes);
  map_tags(out->tags, lambda_bytes, in->tags, images, lambda_bytes);
  for (size_t i = 0; i < 8; i++) {
    out->value ^= images[i] & (uint8_t)hs_ct_mask_from_bit(hs_get_bit(&in->value, i));
  }
}

faest_conjugates hs_faest_allocate_conjugates(faest_quicksilver *qs, size_t byte_count) {
  const faest_vole_polys polys = hs_faest_allocate_polys(qs, 8 * byte_count, 2);
  return (faest_conjugates){polys, byte_count, hs_faest_allocate_polys(qs, byte_count, 1).coeffs};
}

void hs_faest_set_conjugates_input(const faest_conjugates *conjugates, size_t index,
                                   const faest_vole_byte *byte, size_t lambda_bytes) {
  map_tags(conjugates->polys.coeffs + index * lambda_bytes, conjugates->byte_count * lambda_bytes,
           byte->tags, tower_coordinates, lambda_bytes);
  conjugates->values[index] = byte->value;
}

void hs_faest_compute_conjugates(const faest_quicksilver *qs, const faest_subfield *subfield,
                                 const faest_conjugates *conjugates, size_t slot_count,
                                 bool has_tags) {
  const size_t lambda_bytes = qs->p->lambda_bytes;
  const size_t slot_bytes = conjugates->byte_count * lambda_bytes;
  for (size_t distance = 4; has_tags && distance > 0; distance /= 2) {
    const uint8_t *twiddle = subfield->twiddles + (4 / distance - 1) * lambda_bytes;
    for (size_t slot = 0; slot < slot_count; slot += 2 * distance, twiddle += lambda_bytes) {
      qs->batch->impl->multiply_by_public(qs->batch, conjugates->polys.coeffs + slot * slot_bytes,
                                          conjugates->polys.coeffs + (slot + distance) * slot_bytes,
                                          twiddle, distance * conjugates->byte_count);
    }
    faest_flush_products(qs);
    for (size_t slot = 0; slot + distance < slot_count; slot += 2 * distance) {
      hs_xor_bytes(conjugates->polys.coeffs + (slot + distance) * slot_bytes,
                   conjugates->polys.coeffs + slot * slot_bytes, distance * slot_bytes);
    }
  }
  /* Adds X times each value's conjugate. The verifier skips zero values, which are public. */
  for (size_t i = 0; i < conjugates->byte_count; i++) {
    for (size_t slot = 0; slot < slot_count && (qs->is_signer || conjugates->values[i] != 0);
         slot++) {
      hs_gf2_multiply_vector_matrix(
          faest_get_linear_coeffs(qs, conjugates->polys) + slot * slot_bytes + i * lambda_bytes,
          subfield->basis_conjugates[slot], conjugates->values + i, 8, lambda_bytes);
    }
  }
}
