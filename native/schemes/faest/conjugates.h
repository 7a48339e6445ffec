/* VOLE commitments to bytes, and their Galois conjugates in GF(2^lambda): ByteCombine (Fig. 3.4),
 * ZK.ByteCombine (Fig. 7.4), and SquareBits, SquareAndCombine and F256/F2.Conjugates (Fig. 7.5). */
#ifndef HEADSIGN_SCHEMES_FAEST_CONJUGATES_H
#define HEADSIGN_SCHEMES_FAEST_CONJUGATES_H

#include "schemes/faest/quicksilver.h"

/* Eight degree-1 commitments, where bit i is tags[i] + X value[i]. `tags` and `value` are stored
 * separately until the conjugates are computed, so that GF(2)-linear maps require no product with
 * Delta. Adding a public byte to `value` is therefore ConstantToVOLE, for the signer and the
 * verifier alike. */
typedef struct faest_vole_byte {
  uint8_t tags[8 * FAEST_MAX_LAMBDA_BYTES];
  uint8_t value;
} faest_vole_byte;

/* An array of committed bytes. A null `tags` or `values` represents zeros. */
typedef struct faest_vole_bytes {
  const uint8_t *tags, *values;
} faest_vole_bytes;

/* Constants of the subfield GF(2^8) of GF(2^lambda). They depend only on lambda and Delta. */
typedef struct faest_subfield {
  uint8_t basis[8 * FAEST_MAX_LAMBDA_BYTES]; /* alpha_8^i for i < 8 */
  uint8_t twiddles[7 * FAEST_MAX_LAMBDA_BYTES];
  /* For each slot and i < 8, the conjugate of alpha_8^i, which the verifier multiplies by Delta. */
  uint8_t basis_conjugates[8][8 * FAEST_MAX_LAMBDA_BYTES];
} faest_subfield;

/* The conjugates x^(2^j), j < 8, of `byte_count` bytes x. `polys` has eight slots of `byte_count`
 * commitments. The FFT stores conjugate j in the slot whose index is j with its 3 bits reversed. */
typedef struct faest_conjugates {
  faest_vole_polys polys;
  size_t byte_count;
  uint8_t *values;
} faest_conjugates;

constexpr size_t FAEST_SQUARE_SLOT = 4; /* the slot of x^2 */

/* Requires: hs_faest_set_delta() has been called on `qs`. */
void hs_faest_init_subfield(faest_subfield *subfield, const faest_quicksilver *qs);

/* out = ByteCombine(byte), its embedding in GF(2^lambda). */
void hs_faest_byte_combine(uint8_t *out, const faest_subfield *subfield, uint8_t byte,
                           size_t lambda_bytes);

void hs_faest_clear_byte(faest_vole_byte *byte, size_t lambda_bytes);

/* out += bytes[index] */
void hs_faest_add_byte(faest_vole_byte *out, faest_vole_bytes bytes, size_t index,
                       size_t lambda_bytes);

/* out = f(in), for the public GF(2)-linear map f that maps bit i to images[i]. */
void hs_faest_map_byte(faest_vole_byte *out, const faest_vole_byte *in, const uint8_t images[8],
                       size_t lambda_bytes);

/* Allocates 8 degree-1 commitments and 1 element for each of `byte_count` bytes from the stack of
 * `qs`. */
faest_conjugates hs_faest_allocate_conjugates(faest_quicksilver *qs, size_t byte_count);

/* Sets input `index` of hs_faest_compute_conjugates() to `byte`. Call this function once for each
 * `index`. */
void hs_faest_set_conjugates_input(const faest_conjugates *conjugates, size_t index,
                                   const faest_vole_byte *byte, size_t lambda_bytes);

/* F256/F2.Conjugates. Only the first `slot_count` slots are valid afterwards.
 * Pass has_tags = false to skip the FFT if all input bytes are public. */
void hs_faest_compute_conjugates(const faest_quicksilver *qs, const faest_subfield *subfield,
                                 const faest_conjugates *conjugates, size_t slot_count,
                                 bool has_tags);

HS_INLINE faest_vole_polys faest_get_slots(const faest_quicksilver *qs,
                                           const faest_conjugates *conjugates, size_t first_slot,
                                           size_t slot_count) {
  return faest_slice_polys(qs, conjugates->polys, first_slot * conjugates->byte_count,
                           slot_count * conjugates->byte_count);
}

#endif
