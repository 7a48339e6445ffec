#include "schemes/mqom/field.h"

/* Three shift-and-mask steps that unpack `input_bits` bits of F elements into 8 bytes. Each element
 * of F is written to the low bits of one element of K. */
typedef struct unpack_steps {
  uint8_t input_bits, shifts[3];
  uint64_t masks[3];
} unpack_steps;

static const unpack_steps *get_unpack_steps(const mqom_params *p) {
  static const unpack_steps gf16_to_gf256 = {
      32, {16, 8, 4}, {0x0000FFFF0000FFFF, 0x00FF00FF00FF00FF, 0x0F0F0F0F0F0F0F0F}};
  static const unpack_steps gf16_to_gf65536 = {
      16, {0, 24, 12}, {0xFFFF, 0x000000FF000000FF, 0x000F000F000F000F}};
  static const unpack_steps gf2_to_gf65536 = {
      4, {0, 30, 15}, {0xF, 0x0000000300000003, 0x0001000100010001}};
  if (p->element_bytes == 1) {
    return &gf16_to_gf256;
  }
  return p->n == 2 * p->x_bytes ? &gf16_to_gf65536 : &gf2_to_gf65536;
}

void hs_mqom_lift_share(const mqom_params *p, uint8_t *lifted, const uint8_t *share) {
  const unpack_steps steps = *get_unpack_steps(p);
  constexpr uint64_t low_bits = 0x0101010101010101;
  for (size_t bit = 0, end = 8 * p->x_bytes; bit < end; bit += steps.input_bits, lifted += 8) {
    uint64_t word = hs_load32(share + bit / 8) >> bit % 8;
    word = (word | word << steps.shifts[0]) & steps.masks[0];
    word = (word | word << steps.shifts[1]) & steps.masks[1];
    word = (word | word << steps.shifts[2]) & steps.masks[2];
    /* The embedding of GF(16) in GF(256) maps bits 0 to 3 to 0x01, 0xE0, 0x5D and 0xB0. */
    hs_store64(lifted, (word & low_bits) ^ (word >> 1 & low_bits) * 0xE0 ^
                           (word >> 2 & low_bits) * 0x5D ^ (word >> 3 & low_bits) * 0xB0);
  }
  hs_copy_bytes(lifted, share + p->x_bytes, p->lambda_bytes);
}

void hs_mqom_add_linear_combination(const mqom_params *p, uint8_t *sum, const uint8_t *vectors,
                                    size_t vector_bytes, const uint8_t *scalars, size_t count) {
  hs_gf256_add_linear_combination(p->element_bytes, sum,
                                  &(hs_strided_input){vectors, vector_bytes, vector_bytes}, scalars,
                                  count);
}
