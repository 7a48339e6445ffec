#include "kernels/keccak/sponge.h"

#include "core/bytes.h"

static void init_sponge(hs_sponge *sponge, size_t capacity_bytes, uint8_t suffix) {
  hs_zero_bytes((uint8_t *)sponge, sizeof *sponge);
  sponge->rate = (uint8_t)(sizeof(hs_keccak) - capacity_bytes);
  sponge->suffix = suffix;
}

void hs_shake_init(hs_sponge *sponge, unsigned bits) { init_sponge(sponge, bits / 4, 0x1F); }

void hs_cshake_init(hs_sponge *sponge, unsigned bits, const uint8_t *customization, size_t length) {
  init_sponge(sponge, bits / 4, 0x04);
  /* left_encode of the rate, of the name's bit length (0) and of the customization's bit length. */
  const uint8_t header[] = {1, sponge->rate, 1, 0, 1, (uint8_t)(8 * length)};
  hs_keccak_add_bytes(&sponge->state, 0, header, sizeof header);
  hs_keccak_add_bytes(&sponge->state, sizeof header, customization, length);
  hs_keccak_permute(&sponge->state);
}

void hs_sha3_init(hs_sponge *sponge, size_t digest_bytes) {
  init_sponge(sponge, 2 * digest_bytes, 0x06);
}

void hs_sponge_absorb(hs_sponge *sponge, const uint8_t *bytes, size_t length) {
  for (size_t offset = 0; offset < length;) {
    const size_t chunk_bytes = hs_min(length - offset, (size_t)sponge->rate - sponge->position);
    hs_keccak_add_bytes(&sponge->state, sponge->position, bytes + offset, chunk_bytes);
    offset += chunk_bytes;
    sponge->position += (uint8_t)chunk_bytes;
    if (sponge->position == sponge->rate) {
      hs_keccak_permute(&sponge->state);
      sponge->position = 0;
    }
  }
}

void hs_sponge_squeeze(hs_sponge *sponge, uint8_t *bytes, size_t length) {
  if (sponge->suffix != 0) {
    const uint8_t final_padding = HS_SPONGE_FINAL_PADDING;
    hs_keccak_add_bytes(&sponge->state, sponge->position, &sponge->suffix, 1);
    hs_keccak_add_bytes(&sponge->state, sponge->rate - 1U, &final_padding, 1);
    sponge->suffix = 0;
    sponge->position = sponge->rate;
  }
  for (size_t offset = 0; offset < length;) {
    if (sponge->position == sponge->rate) {
      hs_keccak_permute(&sponge->state);
      sponge->position = 0;
    }
    const size_t chunk_bytes = hs_min(length - offset, (size_t)sponge->rate - sponge->position);
    hs_keccak_extract_bytes(&sponge->state, sponge->position, bytes + offset, chunk_bytes);
    offset += chunk_bytes;
    sponge->position += (uint8_t)chunk_bytes;
  }
}
