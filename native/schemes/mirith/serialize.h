/* The layout of a signature, and the serialization of matrices in signatures and public keys. */
#ifndef HEADSIGN_MIRITH_SERIALIZE_H
#define HEADSIGN_MIRITH_SERIALIZE_H

#include "schemes/mirith/matrix.h"

/* A sequence of matrices without padding. `nibble_count` nibbles have been read or written. */
typedef struct mirith_nibble_stream {
  uint8_t *bytes;
  size_t nibble_count;
} mirith_nibble_stream;

/* hs_mirith_write_matrix() pads a half-filled last byte with a zero nibble. */
void hs_mirith_write_matrix(mirith_nibble_stream *stream, mirith_matrix A);
void hs_mirith_read_matrix(mirith_nibble_stream *stream, mirith_matrix A);

/* Returns false if `nibble_count` is odd and the padding nibble after the stream is not zero. */
[[nodiscard]] static inline bool mirith_has_zero_padding(const uint8_t *bytes,
                                                         size_t nibble_count) {
  return nibble_count % 2 == 0 || mirith_get_nibble(bytes, nibble_count) == 0;
}

/* Pointers to the fields of a signature. Only the signer may write through these pointers. */
typedef struct mirith_signature {
  uint8_t *salt, *h1, *h2, *openings;
} mirith_signature;

HS_INLINE mirith_signature mirith_parse_signature(const uint8_t *bytes, const mirith_params *p) {
  uint8_t *salt = (uint8_t *)bytes;
  const size_t digest_bytes = p->digest_bytes;
  return (mirith_signature){salt, salt + digest_bytes, salt + 2 * digest_bytes,
                            salt + 3 * digest_bytes};
}

/* Returns the stream that follows the openings. For each repetition the stream contains aux, unless
 * the last leaf is hidden, and then the hidden leaf's [S]. */
HS_INLINE mirith_nibble_stream mirith_open_response_stream(mirith_signature signature,
                                                           const mirith_params *p) {
  return (mirith_nibble_stream){signature.salt + p->response_offset, 0};
}

/* The hidden leaf's commitment, and its sibling path from the root to the leaf. */
typedef struct mirith_opening {
  uint8_t *commitment, *siblings;
} mirith_opening;

HS_INLINE mirith_opening mirith_get_opening(uint8_t *openings, size_t l, const mirith_params *p) {
  uint8_t *commitment = openings + l * p->opening_bytes;
  return (mirith_opening){commitment, commitment + p->digest_bytes};
}

#endif
