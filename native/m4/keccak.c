/* One Keccak state in the bit-interleaved form of XKCP's ARMv7-M assembly. */
#include "kernels/keccak/keccak.h"

#include "KeccakP-1600-SnP.h"

static_assert(sizeof(KeccakP1600_state) == sizeof(hs_keccak), "hs_keccak must match XKCP's state");

void hs_keccak_permute(hs_keccak *state) {
  KeccakP1600_Permute_24rounds((KeccakP1600_state *)state);
}

void hs_keccak_add_bytes(hs_keccak *state, size_t offset, const uint8_t *bytes, size_t length) {
  KeccakP1600_AddBytes((KeccakP1600_state *)state, bytes, offset, length);
}

void hs_keccak_extract_bytes(const hs_keccak *state, size_t offset, uint8_t *bytes, size_t length) {
  KeccakP1600_ExtractBytes((const KeccakP1600_state *)state, bytes, offset, length);
}
