/* One Keccak state in the standard layout, permuted by XKCP. */
#include "kernels/keccak/keccak.h"

#include "KeccakP-1600-SnP.h"
#include "kernels/keccak/standard_layout.h"

static_assert(sizeof(KeccakP1600_state) == sizeof(hs_keccak), "hs_keccak must match XKCP's state");

void hs_keccak_permute(hs_keccak *state) {
  KeccakP1600_Permute_24rounds((KeccakP1600_state *)state);
}
