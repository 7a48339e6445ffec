/* Implements gf2n_batch.h with carry-less multiplication. No product is deferred. */
#ifndef HEADSIGN_KERNELS_GF2N_BATCH_CARRYLESS_H
#define HEADSIGN_KERNELS_GF2N_BATCH_CARRYLESS_H

#include "kernels/gf2n_batch/gf2n_batch.h"
#include "kernels/unrolled.h"

typedef uint64_t limb_pair __attribute__((vector_size(16), aligned(1), may_alias));

/* The including file defines the carry-less products of the low limbs, and of the high limbs, of
 * `a` and `b`. */
HS_INLINE limb_pair multiply_low_limbs(limb_pair a, limb_pair b);
HS_INLINE limb_pair multiply_high_limbs(limb_pair a, limb_pair b);

HS_INLINE limb_pair broadcast_limb(uint64_t limb) { return (limb_pair){limb, limb}; }

/* out += a b, where `a` has `a_limb_count` limbs, and `b` and `out` have `limb_count` limbs.
 * sums[i] is the coefficient of x^(64 i). */
HS_INLINE void add_product(uint8_t *out, const uint8_t *a, size_t a_limb_count, const uint8_t *b,
                           size_t limb_count, limb_pair taps) {
  limb_pair sums[16];
  UNROLLED(i, a_limb_count + limb_count) { sums[i] = broadcast_limb(0); }
  UNROLLED(i, a_limb_count) {
    const limb_pair factor = broadcast_limb(hs_load64(a + 8 * i));
    UNROLLED(pair, limb_count / 2) {
      const limb_pair b_limbs = *(const limb_pair *)(b + 16 * pair);
      sums[i + 2 * pair] ^= multiply_low_limbs(factor, b_limbs);
      sums[i + 2 * pair + 1] ^= multiply_high_limbs(factor, b_limbs);
    }
    if (limb_count % 2 != 0) {
      sums[i + limb_count - 1] ^=
          multiply_low_limbs(factor, broadcast_limb(hs_load64(b + 8 * (limb_count - 1))));
    }
  }
  UNROLLED(i, a_limb_count - 1) {
    sums[i] ^= multiply_low_limbs(sums[limb_count + i], taps);
    sums[i + 1] ^= multiply_high_limbs(sums[limb_count + i], taps);
  }
  sums[0] ^= multiply_high_limbs(sums[limb_count - 1], taps);
  UNROLLED(pair, limb_count / 2) {
    const limb_pair previous = pair == 0 ? broadcast_limb(0) : sums[2 * pair - 1];
    *(limb_pair *)(out + 16 * pair) ^=
        sums[2 * pair] ^ __builtin_shufflevector(previous, sums[2 * pair + 1], 1, 2);
  }
  if (limb_count % 2 != 0) {
    uint8_t *last = out + 8 * (limb_count - 1);
    hs_store64(last, hs_load64(last) ^ sums[limb_count - 1][0] ^ sums[limb_count - 2][1]);
  }
}

HS_INLINE void add_products(uint8_t *restrict out, const uint8_t *a, size_t a_limb_count,
                            const uint8_t *b, size_t b_stride, size_t limb_count, limb_pair taps,
                            size_t count) {
  for (; count > 0; count--, out += 8 * limb_count, a += 8 * a_limb_count, b += b_stride) {
    add_product(out, a, a_limb_count, b, limb_count, taps);
  }
}

/* Calls add_products() with compile-time limb counts. `field` is the field of `out` and `b`, whose
 * elements are `size_ratio` times as long as the elements of `a`. */
HS_INLINE void dispatch_field_size(const hs_gf2n_field *field, size_t size_ratio, uint8_t *out,
                                   const uint8_t *a, const uint8_t *b, size_t b_stride,
                                   size_t count) {
  const limb_pair taps = broadcast_limb(hs_gf2n_reduce_high_word(field, 1));
  if (field->bytes == 16 * size_ratio) {
    add_products(out, a, 2, b, b_stride, 2 * size_ratio, taps, count);
  } else if (field->bytes == 24 * size_ratio) {
    add_products(out, a, 3, b, b_stride, 3 * size_ratio, taps, count);
  } else {
    add_products(out, a, 4, b, b_stride, 4 * size_ratio, taps, count);
  }
}

static void multiply_elements(hs_gf2n_batch *batch, uint8_t *out, const uint8_t *a,
                              const uint8_t *b, size_t count) {
  dispatch_field_size(&batch->field, 1, out, a, b, batch->field.bytes, count);
}

static void multiply_by_public(hs_gf2n_batch *batch, uint8_t *out, const uint8_t *a,
                               const uint8_t *c, size_t count) {
  dispatch_field_size(&batch->field, 1, out, a, c, 0, count);
}

static void multiply_by_public_wide([[maybe_unused]] hs_gf2n_batch *batch,
                                    const hs_gf2n_field *wide, uint8_t *out, const uint8_t *a,
                                    const uint8_t *c, size_t count) {
  dispatch_field_size(wide, 3, out, a, c, 0, count);
}

static void flush_pending_products(hs_gf2n_batch *batch) { (void)batch; }

#endif
