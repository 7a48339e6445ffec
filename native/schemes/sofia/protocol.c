#include "schemes/sofia/protocol.h"

#include "core/bytes.h"

void hs_sofia_hash_init(hs_sponge *sponge, const uint8_t *bytes, size_t length) {
  hs_shake_init(sponge, 128);
  hs_sponge_absorb(sponge, bytes, length);
}

void hs_sofia_hash_batch(hs_keccak_batch batch, unsigned flags) {
  hs_sponge empty;
  hs_shake_init(&empty, 128);
  batch.prefix = &empty;
  hs_hash_batch(&batch, flags);
}

typedef struct bit_stream {
  hs_sponge sponge;
  uint8_t byte;
  unsigned remaining_bits;
} bit_stream;

/* Reads `count` bits from `stream`, least significant first. Requires: the bits do not cross a byte
 * boundary, which is guaranteed because all 2-bit reads precede the 1-bit reads. */
static uint8_t read_bits(bit_stream *stream, unsigned count) {
  if (stream->remaining_bits == 0) {
    hs_sponge_squeeze(&stream->sponge, &stream->byte, 1);
    stream->remaining_bits = 8;
  }
  const uint8_t bits = stream->byte & ((1U << count) - 1);
  stream->byte >>= count;
  stream->remaining_bits -= count;
  return bits;
}

void hs_sofia_derive_challenges(sofia_challenge challenges[SOFIA_ROUND_COUNT],
                                const uint8_t *digest) {
  bit_stream stream;
  stream.remaining_bits = 0;
  hs_sofia_hash_init(&stream.sponge, digest, SOFIA_DIGEST_BYTES);
  for (size_t j = 0; j < SOFIA_ROUND_COUNT;) {
    challenges[j].alpha = read_bits(&stream, 2);
    j += challenges[j].alpha < SOFIA_ALPHA_COUNT;
  }
  for (size_t j = 0; j < SOFIA_ROUND_COUNT; j++) {
    challenges[j].b = read_bits(&stream, 1);
  }
}

void hs_sofia_add_multiple(uint8_t *sum, unsigned alpha, const uint8_t *x) {
  static_assert(SOFIA_VECTOR_BYTES == 2 * sizeof(hs_block), "a bit plane must be one hs_block");
  const hs_block low = ((const hs_block *)x)[0];
  const hs_block high = ((const hs_block *)x)[1];
  const uint32_t constant_mask = 0U - (alpha & 1);
  const uint32_t w_mask = 0U - (alpha >> 1);
  ((hs_block *)sum)[0] ^= (low & constant_mask) ^ (high & w_mask);
  ((hs_block *)sum)[1] ^= (high & constant_mask) ^ ((low ^ high) & w_mask);
}
