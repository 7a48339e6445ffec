/* Keccak-f[1600] for WebAssembly, on 64-bit words or on vectors of two words.
 *
 * An engine on x86-64 has at most 15 registers for the 25 words, and its register allocator
 * generates many spills. So each round reads one array and writes a second array, with volatile
 * accesses that prevent reordering. This implementation is faster than XKCP even for a single
 * state. */
#ifndef HEADSIGN_KERNELS_KECCAK_WASM_PERMUTATION_H
#define HEADSIGN_KERNELS_KECCAK_WASM_PERMUTATION_H

#include "kernels/keccak/complemented.h"
#include "kernels/keccak/keccak.h"
#include "kernels/keccak/tables.h"
#include "kernels/unrolled.h"

/* V8 delays an XOR chain until its result is stored, and spills the operands until then. So
 * the first REREAD_ROWS rows are loaded again for the column parities. Scalar code has fewer
 * registers, so it also stores the parities, in words that the round then overwrites. Vector code
 * sums the first two rows separately, which shortens the dependency chain on the last row. */
#define IS_SCALAR (sizeof(word) == sizeof(uint64_t))
#define REREAD_ROWS (IS_SCALAR ? 4 : 2)

/* The mask reduces both shift counts to 0 if `rotation` is 0. */
#define ROTATE(x, rotation) ((x) << (rotation) | (x) >> (-(rotation) & 63))

/* Computes output row `y`: theta, rho and pi, then chi, and iota if y = 0. */
#define ROW(y, i0, r0, i1, r1, i2, r2, i3, r3, i4, r4)                                             \
  if ((y) == 1 && round_constant == truncated_round) {                                             \
    break;                                                                                         \
  }                                                                                                \
  {                                                                                                \
    const size_t sources[5] = {i0, i1, i2, i3, i4};                                                \
    const size_t rotation[5] = {r0, r1, r2, r3, r4};                                               \
    volatile word *const row = to + (size_t)5 * (y);                                               \
    word b[5];                                                                                     \
    UNROLLED(x, 5) {                                                                               \
      const word sum = from[sources[x]] ^ d[sources[x] % 5];                                       \
      b[x] = ROTATE(sum, rotation[x]);                                                             \
    }                                                                                              \
    UNROLLED(x, 5) {                                                                               \
      KECCAK_CHI(chi, b, sources, x, y);                                                           \
      const word result = (y) == 0 && x == 0 ? chi ^ *round_constant : chi;                        \
      row[x] = result;                                                                             \
      parity[x] = (y) <= REREAD_ROWS ? result : parity[x] ^ result;                                \
    }                                                                                              \
  }

// NOLINTBEGIN(performance-no-int-to-ptr): an XOR toggles `to` between the two arrays
/* Permutes 25 words of `type`, complemented as in complemented.h. `input` may equal `output`. Only
 * the first `output_bytes` of each state are defined afterwards: a digest or a pair of seeds fits
 * in the first row, so the last round can skip the other four rows. */
#define PERMUTE_WORDS(type, output, input, output_bytes)                                           \
  do {                                                                                             \
    typedef type word;                                                                             \
    const uint64_t *const end = keccak_round_constants + KECCAK_ROUNDS;                            \
    const uint64_t *const truncated_round =                                                        \
        (output_bytes) <= 5 * sizeof(uint64_t) ? end - 1 : nullptr;                                \
    word second_state[HS_KECCAK_WORDS];                                                            \
    const uintptr_t address_toggle = (uintptr_t)(output) ^ (uintptr_t)second_state;                \
    const volatile word *from = (input);                                                           \
    volatile word *to = second_state;                                                              \
    word parity[5];                                                                                \
    UNROLLED(x, 5) {                                                                               \
      parity[x] = from[x + 20];                                                                    \
      UNROLLED(y, 4 - REREAD_ROWS) { parity[x] ^= from[5 * (3 - y) + x]; }                         \
    }                                                                                              \
    for (const uint64_t *round_constant = keccak_round_constants; round_constant != end;           \
         round_constant++) {                                                                       \
      round_constant = pointer_barrier(round_constant);                                            \
      UNROLLED(x, 5) {                                                                             \
        if (IS_SCALAR) {                                                                           \
          UNROLLED(y, REREAD_ROWS) { parity[x] ^= from[5 * y + x]; }                               \
          to[x] = parity[x];                                                                       \
        } else {                                                                                   \
          word first_rows_parity = from[x] ^ from[5 + x];                                          \
          __asm__("" : "+r"(first_rows_parity));                                                   \
          parity[x] ^= first_rows_parity;                                                          \
        }                                                                                          \
      }                                                                                            \
      word d[5];                                                                                   \
      UNROLLED(x, 5) { d[x] = parity[(x + 4) % 5] ^ ROTATE(parity[(x + 1) % 5], 1); }              \
      KECCAK_EACH_ROW(ROW)                                                                         \
      from = to;                                                                                   \
      to = (word *)((uintptr_t)to ^ address_toggle);                                               \
    }                                                                                              \
  } while (0)
// NOLINTEND(performance-no-int-to-ptr)

#endif
