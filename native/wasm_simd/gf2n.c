/* GF(2^n) for WebAssembly, which has no carry-less multiplication. A single product uses integer
 * multiplication, or a table if one factor is public. Batches use byte shuffles. */
#include "kernels/gf2n/integers.h"
#include "kernels/gf2n/shuffles.h"

/* The narrow fields use the method of kernels/gf2n/masked_multiply.h, with the four parts of a sum
 * in two vectors. */
typedef uint64_t u64x2 __attribute__((vector_size(16), aligned(8), may_alias));
typedef uint32_t u32x4 __attribute__((vector_size(16)));

HS_INLINE void add_product(product_accumulator *sum, uint32_t a, uint32_t b) {
  const u32x4 masks = {0x11111111, 0x22222222, 0x44444444, 0x88888888};
  const v128_t x = (v128_t)(a & masks);
  const v128_t y = (v128_t)(b & masks);
  u64x2 *halves = (u64x2 *)sum->parts;
#define ADD_PART(i)                                                                                \
  {                                                                                                \
    const v128_t part = wasm_i32x4_shuffle(x, x, i, i, i, i);                                      \
    const v128_t rotated_parts =                                                                   \
        wasm_i32x4_shuffle(y, y, -(i) & 3, (1 - (i)) & 3, (2 - (i)) & 3, 3 - (i));                 \
    halves[0] ^= (u64x2)wasm_u64x2_extmul_low_u32x4(part, rotated_parts);                          \
    halves[1] ^= (u64x2)wasm_u64x2_extmul_high_u32x4(part, rotated_parts);                         \
  }
  ADD_PART(0)
  ADD_PART(1)
  ADD_PART(2)
  ADD_PART(3)
}

HS_INLINE uint64_t clear_carry_bits(const product_accumulator *sum) {
  const v128_t masks = wasm_u64x2_const(0x1111111111111111, 0x2222222222222222);
  const u64x2 *halves = (const u64x2 *)sum->parts;
  const v128_t bits = ((v128_t)halves[0] & masks) | ((v128_t)halves[1] & wasm_i64x2_shl(masks, 2));
  return wasm_u64x2_extract_lane(bits, 0) | wasm_u64x2_extract_lane(bits, 1);
}

/* Returns four products of 16-bit polynomials. Fewer than eight set bits are added at any position,
 * so three parts, each with every third bit, suffice. */
HS_INLINE u32x4 multiply_half_words(u32x4 a, u32x4 b) {
  const uint32_t m0 = 0x49249249;
  const uint32_t m1 = m0 << 1;
  const uint32_t m2 = m0 << 2;
  return (((a & m0) * (b & m0) ^ (a & m1) * (b & m2) ^ (a & m2) * (b & m1)) & m0) |
         (((a & m0) * (b & m1) ^ (a & m1) * (b & m0) ^ (a & m2) * (b & m2)) & m1) |
         (((a & m0) * (b & m2) ^ (a & m1) * (b & m1) ^ (a & m2) * (b & m0)) & m2);
}

/* Adds the product of the four words `a` and the element `b` to `product`, by Karatsuba's method on
 * the halves of each word. */
HS_INLINE void add_rows(uint32_t *product, u32x4 a, const uint8_t *b, size_t bytes) {
  const u32x4 a_low = a & 0xFFFF;
  const u32x4 a_high = a >> 16;
  u32x4 window = {0};
  for (const uint8_t *end = b + bytes; b != end; b += 4) {
    const u32x4 word = (u32x4)wasm_v128_load32_splat(b);
    const u32x4 low = multiply_half_words(a_low, word & 0xFFFF);
    const u32x4 high = multiply_half_words(a_high, word >> 16);
    const u32x4 middle =
        multiply_half_words(a_low ^ a_high, (word & 0xFFFF) ^ word >> 16) ^ low ^ high;
    window ^= low ^ middle << 16;
    *product++ ^= window[0];
    window = __builtin_shufflevector(window, (u32x4){0}, 1, 2, 3, 4) ^ high ^ middle >> 16;
  }
#pragma GCC unroll 4
  for (size_t i = 0; i < 4; i++) {
    product[i] ^= window[i];
  }
}

/* Reduces `product` into `out`.
 * Requires: `modulus` is a compile-time constant with the taps of the field. */
HS_INLINE void reduce_by_modulus(hs_gf2n_modulus modulus, size_t bytes, uint8_t *out,
                                 const uint8_t *product) {
  const hs_gf2n_field taps = hs_gf2n_make_field(modulus, 0);
  const uint8_t *high = product + bytes;
  /* The overflow of the top limb's reduction is reduced together with the first limb. */
  uint64_t top_overflow = hs_gf2n_reduce_high_word(&taps, hs_load32(high + bytes - 4)) >> 32;
  uint64_t carry = 0;
  for (size_t offset = 0; offset < bytes; offset += 8, top_overflow = 0) {
    const uint64_t limb = hs_load64(high + offset) ^ top_overflow;
    hs_store64(out + offset,
               hs_load64(product + offset) ^ hs_gf2n_reduce_high_word(&taps, limb) ^ carry);
    carry = hs_gf2n_reduce_high_word(&taps, limb >> 32) >> 32;
  }
}

/* Reduces `product`, of 2 * bytes bytes, in a wide field. GF(2^192) has the same taps as
 * GF(2^128). */
static void reduce_product(size_t bytes, uint8_t *out, const void *product) {
  if (bytes == 32) {
    reduce_by_modulus((hs_gf2n_modulus)HS_GF2_256, bytes, out, product);
  } else {
    reduce_by_modulus((hs_gf2n_modulus)HS_GF2_128, bytes, out, product);
  }
}

/* Loads min(remaining_bytes, 16) bytes of a wide element. The loads are 64 bits wide, because a
 * wider load of recently stored limbs would defeat store forwarding. */
HS_INLINE v128_t load_block(const uint8_t *source, size_t remaining_bytes) {
  const v128_t low = wasm_v128_load64_zero(source);
  return remaining_bytes >= 16 ? wasm_v128_load64_lane(pointer_barrier(source + 8), low, 1) : low;
}

void hs_gf2n_compute_dot_product(const hs_gf2n_field *field, uint8_t *out, const uint8_t *a,
                                 const uint8_t *b, size_t term_count) {
  if (is_narrow(field->bytes)) {
    compute_narrow_dot_product(field, out, a, b, term_count);
    return;
  }
  const size_t bytes = field->bytes;
  uint32_t product[2 * MAX_WORDS];
  /* An initializer would compile to memory.fill, a call into the engine's runtime. */
  hs_zero_bytes((uint8_t *)product, sizeof product);
  for (; term_count > 0; term_count--, a += bytes, b += bytes) {
    for (size_t offset = 0; offset < bytes; offset += 16) {
      add_rows(product + offset / 4, (u32x4)load_block(a + offset, bytes - offset), b, bytes);
    }
  }
  reduce_product(bytes, out, product);
}

/* Returns one block of a polynomial times x^bits, from `block` and the next lower block
 * `previous`. */
HS_INLINE v128_t shift_block_left(v128_t previous, v128_t block, unsigned bits) {
  return wasm_i64x2_shl(block, bits) |
         wasm_u64x2_shr(wasm_i64x2_shuffle(previous, block, 1, 2), 64 - bits);
}

enum { MAX_BLOCKS = HS_GF2N_MAX_BYTES / 16 };

/* Writes the products of `a` with all 16 nibbles to `multiples`, `stride` bytes apart. Each product
 * is one block longer than `a`, so it ends with at least 15 zero bytes. */
HS_INLINE void write_multiples(uint8_t *multiples, size_t stride, const uint8_t *a, size_t bytes) {
  v128_t previous = {0};
  for (size_t offset = 0; offset < stride; offset += 16) {
    const v128_t block = offset < bytes ? load_block(a + offset, bytes - offset) : (v128_t){0};
    const v128_t powers[4] = {block, shift_block_left(previous, block, 1),
                              shift_block_left(previous, block, 2),
                              shift_block_left(previous, block, 3)};
    uint8_t *destination = pointer_barrier(multiples + offset);
    v128_t sum = {0};
    /* `k` enumerates the nibbles in Gray code order. */
    UNROLLED(k, 16) {
      wasm_v128_store(destination + (k ^ k >> 1) * stride, sum);
      sum ^= powers[__builtin_ctz((unsigned)k + 1) % 4];
    }
    previous = block;
  }
}

/* Adds to `product` the product of the factor in `multiples` and the at most 16 bytes in [c, end),
 * by the comb method. Each public nibble selects a multiple, and an unaligned load shifts that
 * multiple to the nibble's byte offset. */
HS_INLINE void multiply_comb(v128_t *product, const uint8_t *multiples, size_t block_count,
                             const uint8_t *c, const uint8_t *end) {
  v128_t low[MAX_BLOCKS + 1];
  v128_t high[MAX_BLOCKS + 1];
  UNROLLED(i, block_count) { low[i] = high[i] = (v128_t){0}; }
  for (; c != end; c += 4, multiples -= 4) {
    const uint32_t word = hs_load32(c);
    UNROLLED(k, 4) {
      const uint8_t *low_multiple =
          pointer_barrier(multiples - 3 + (word >> 8 * k & 15) * 16 * block_count);
      const uint8_t *high_multiple =
          pointer_barrier(multiples - 3 + (word >> 8 * k & 0xF0) * block_count);
      UNROLLED(i, block_count) {
        low[i] ^= wasm_v128_load(low_multiple + 3 - k + 16 * i);
        high[i] ^= wasm_v128_load(high_multiple + 3 - k + 16 * i);
      }
    }
  }
  UNROLLED(i, block_count) {
    product[i] ^= low[i] ^ shift_block_left(i == 0 ? (v128_t){0} : high[i - 1], high[i], 4);
  }
}

/* Multiplies `a` by the one-word `c` with a shift for each set bit, which is faster than building
 * the multiples. */
HS_INLINE void multiply_by_word(v128_t *product, const uint8_t *a, size_t bytes, uint32_t c) {
  for (size_t offset = 0; offset < bytes; offset += 16, product++) {
    const v128_t block = load_block(a + offset, bytes - offset);
    const v128_t high_words = wasm_u64x2_shr(block, 32);
    v128_t low = {0};
    v128_t high = {0};
    for (uint32_t bits = c; bits != 0; bits &= bits - 1) {
      low ^= wasm_i64x2_shl(block, __builtin_ctz(bits));
      high ^= wasm_i64x2_shl(high_words, __builtin_ctz(bits));
    }
    high = wasm_u64x2_shr(high, 32);
    product[0] ^= low ^ wasm_i64x2_shuffle((v128_t){0}, high, 1, 2);
    product[1] = wasm_i64x2_shuffle(high, (v128_t){0}, 1, 2);
  }
}

void hs_gf2n_multiply_by_public(const hs_gf2n_field *field, uint8_t *out, const uint8_t *a,
                                const uint8_t *c) {
  const size_t bytes = field->bytes;
  if (is_narrow(bytes)) {
    compute_narrow_dot_product(field, out, a, c, 1);
    return;
  }
  v128_t multiples_buffer[1 + 16 * (MAX_BLOCKS + 1)];
  uint8_t *multiples = (uint8_t *)(multiples_buffer + 1);
  multiples_buffer[0] = (v128_t){0};
  size_t c_bytes = bytes;
  while (c_bytes != 0 && hs_load32(c + c_bytes - 4) == 0) {
    c_bytes -= 4;
  }
  v128_t product[2 * MAX_BLOCKS];
  UNROLLED(i, 2 * MAX_BLOCKS) { product[i] = (v128_t){0}; }
  if (c_bytes <= 4) {
    multiply_by_word(product, a, bytes, hs_load32(c));
  } else if (bytes == 16) {
    write_multiples(multiples, 32, a, 16);
    multiply_comb(product, multiples, 2, c, c + c_bytes);
  } else {
    write_multiples(multiples, 48, a, bytes);
    for (size_t offset = 0; offset < c_bytes; offset += 16) {
      multiply_comb(product + offset / 16, multiples, 3, c + offset,
                    c + hs_min(offset + 16, c_bytes));
    }
  }
  reduce_product(bytes, out, product);
}

/* Squaring over GF(2) moves bit i to bit 2i. */
void hs_gf2n_square(const hs_gf2n_field *field, uint8_t *elements, size_t count) {
  static const uint8_t squares[16] = {0, 1, 4, 5, 16, 17, 20, 21, 64, 65, 68, 69, 80, 81, 84, 85};
  const size_t bytes = field->bytes;
  for (; count > 0; count--, elements += bytes) {
    if (is_narrow(bytes)) {
      compute_narrow_dot_product(field, elements, elements, elements, 1);
      continue;
    }
    vec product[2 * MAX_BLOCKS];
    for (size_t offset = 0; offset < bytes; offset += 8) {
      const nibbles n = split_nibbles((vec)wasm_v128_load64_zero(elements + offset));
      product[offset / 8] = vec_lookup(squares, vec_zip_low(n.low, n.high));
    }
    reduce_product(bytes, elements, product);
  }
}

void hs_gf2n_add_dot_products(const hs_gf2n_field *field, const uint8_t *weights,
                              hs_strided_input in, hs_strided_output out, size_t count) {
  add_dot_products_with_shuffles(field, weights, &in, &out, count);
}
