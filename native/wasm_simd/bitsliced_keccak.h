/* Bitsliced Keccak-f[1600] on 32 states. WebAssembly has no vector rotation, so shifts are nearly
 * half of the work in the 2-way permutation. Here a rotation is only an address offset.
 *
 * A slice is one bit of one word in all 32 states. A word is its 64 slices in order, complemented
 * as in complemented.h, and a vector contains four slices. */
#ifndef HEADSIGN_WASM_SIMD_BITSLICED_KECCAK_H
#define HEADSIGN_WASM_SIMD_BITSLICED_KECCAK_H

#include "kernels/keccak/complemented.h"
#include "kernels/keccak/keccak.h"
#include "kernels/keccak/tables.h"
#include "kernels/unrolled.h"

typedef uint32_t slices __attribute__((vector_size(16), aligned(4), may_alias));

enum {
  BITSLICED_STATES = 32,
  WORD_VECTORS = 16,
  WORD_BYTES = WORD_VECTORS * sizeof(slices),
  /* Each word is followed by a copy of its first slices, so that a load need not wrap around. A
   * longer copy reduces the number of pointers that a round requires. */
  WRAP_VECTORS = 2,
  WRAP_SLICES = 4 * WRAP_VECTORS,
  THETA_ROW = 5 /* an extra row that stores theta's addend for each column */
};

typedef slices bitsliced_word[WORD_VECTORS + WRAP_VECTORS];
typedef bitsliced_word bitsliced_row[5];

/* With this alignment, the address bit of value WORD_BYTES is set when a pointer passes the end of
 * the first word. */
typedef struct bitsliced_state {
  alignas(2 * WORD_BYTES) bitsliced_word words[5 * (THETA_ROW + 1)];
} bitsliced_state;

#define BIT(nibble, i) (0U - ((nibble) >> (i) & 1))
#define NIBBLE(n) {BIT(n, 0), BIT(n, 1), BIT(n, 2), BIT(n, 3)}
#define NIBBLES(n) NIBBLE(n), NIBBLE((n) + 1), NIBBLE((n) + 2), NIBBLE((n) + 3)

/* nibble_slices[n] is the four bits of n, broadcast to every state. The index n is always
 * public. */
static const slices nibble_slices[16] = {NIBBLES(0U), NIBBLES(4U), NIBBLES(8U), NIBBLES(12U)};

/* Given the `position` of four slices in word (0, 0), returns the same slices of word (x, y). The
 * result is volatile to prevent the compiler from reordering accesses. */
HS_INLINE volatile slices *get_word_slices(const void *position, size_t x, size_t y) {
  return ((bitsliced_row *)position)[y][x];
}

/* Forces the compiler to compute `value` at this point, and makes `value` opaque to the
 * optimizer. */
#define ORDERING_BARRIER(value) __asm__ volatile("" : "+r"(value))

// NOLINTBEGIN(performance-no-int-to-ptr): addresses are masked; see bitsliced_state

/* Returns the address, in word (0, 0), of the slices that a left rotation by `rotation` bits moves
 * to `position`. */
HS_INLINE const uint32_t *get_rotation_source(const slices *position, size_t rotation) {
  const size_t slice_offset = -rotation & 63;
  const uintptr_t unwrapped = (uintptr_t)(position + slice_offset / WRAP_SLICES * WRAP_VECTORS);
  const uint32_t *wrapped = pointer_barrier((const void *)(unwrapped & ~(uintptr_t)WORD_BYTES));
  return wrapped + slice_offset % WRAP_SLICES;
}

/* Computes output row `y`: theta, rho and pi, then chi, and iota if y = 0. The branches on
 * `row_count` also stop older versions of V8 from delaying the parities and spilling their
 * operands. */
#define BITSLICED_ROW(y, i0, r0, i1, r1, i2, r2, i3, r3, i4, r4)                                   \
  ORDERING_BARRIER(row_count);                                                                     \
  if ((y) != 0 && (y) == row_count) {                                                              \
    return;                                                                                        \
  }                                                                                                \
  {                                                                                                \
    const size_t sources[5] = {i0, i1, i2, i3, i4};                                                \
    const size_t rotation[5] = {r0, r1, r2, r3, r4};                                               \
    slices b[5];                                                                                   \
    ORDERING_BARRIER(to);                                                                          \
    UNROLLED(x, 5) {                                                                               \
      const uint32_t *position = get_rotation_source(from, rotation[x]);                           \
      b[x] = *get_word_slices(position, sources[x] % 5, x) ^                                       \
             *get_word_slices(position, sources[x] % 5, THETA_ROW);                                \
      ORDERING_BARRIER(b[x]);                                                                      \
    }                                                                                              \
    UNROLLED(x, 5) {                                                                               \
      KECCAK_CHI(chi, b, sources, x, y);                                                           \
      const slices result = (y) == 0 && x == 0 ? chi ^ nibble_slices[round_constant & 15] : chi;   \
      *get_word_slices(to, x, y) = result;                                                         \
      parity[x] = (y) == 0 ? result : parity[x] ^ result;                                          \
      ORDERING_BARRIER(parity[x]);                                                                 \
    }                                                                                              \
  }

/* Computes one round for four slices of each word, and their column `parity`. */
HS_INLINE void compute_round_slices(slices *to, slices parity[5], const slices *from,
                                    uint64_t round_constant,
                                    size_t row_count){KECCAK_EACH_ROW(BITSLICED_ROW)}

/* Returns `parity` rotated by one bit for theta; the last slice of `previous` is shifted in. */
HS_INLINE slices rotate_parity(slices previous, slices parity) {
  return __builtin_shufflevector(previous, parity, 3, 4, 5, 6);
}

/* Writes theta's addends at `position`. `previous_parity` contains the preceding four slices'
 * parities, and is updated to `parity`. */
HS_INLINE void write_theta(slices *position, const slices parity[5], slices previous_parity[5]) {
  ORDERING_BARRIER(position);
  UNROLLED(x, 5) {
    const size_t next = (x + 1) % 5;
    *get_word_slices(position, x, THETA_ROW) =
        parity[(x + 4) % 5] ^ rotate_parity(previous_parity[next], parity[next]);
    previous_parity[next] = parity[next];
  }
}

HS_INLINE void compute_initial_theta(slices *state, slices previous_parity[5]) {
  for (slices *position = state; position != state + WORD_VECTORS; position++) {
    slices parity[5] = {0};
    for (size_t y = 0; y < 5; y++) {
      const slices *row = pointer_barrier((bitsliced_row *)position + y);
      UNROLLED(x, 5) { parity[x] ^= *get_word_slices(row, x, 0); }
    }
    write_theta(position, parity, previous_parity);
  }
}

/* Copies the first vectors of `word` past its end, covering the range that the loads for `rotation`
 * read. */
HS_INLINE void copy_wraparound(volatile slices *word, size_t rotation) {
  UNROLLED(i, WRAP_VECTORS) {
    if (4 * i < -rotation % WRAP_SLICES) {
      word[WORD_VECTORS + i] = word[i];
    }
  }
}

#define COPY_WRAPAROUND_ROW(y, i0, r0, i1, r1, i2, r2, i3, r3, i4, r4)                             \
  {                                                                                                \
    const size_t sources[5] = {i0, i1, i2, i3, i4};                                                \
    const size_t rotation[5] = {r0, r1, r2, r3, r4};                                               \
    UNROLLED(x, 5) { copy_wraparound(get_word_slices(state, sources[x] % 5, x), rotation[x]); }    \
  }

/* Completes the cyclic rotations: adds the last slice's parity to theta's first slice, clears
 * `previous_parity`, and copies the start of each word past its end. */
HS_INLINE void complete_wraparound(slices *state, slices previous_parity[5]) {
  state = pointer_barrier(state);
  UNROLLED(x, 5) {
    *get_word_slices(state, x, THETA_ROW) ^=
        rotate_parity(previous_parity[(x + 1) % 5], (slices){0});
    /* A `rotation` of 1 selects the longest copy, which covers every rotation. */
    copy_wraparound(get_word_slices(state, x, THETA_ROW), 1);
    previous_parity[(x + 1) % 5] = (slices){0};
  }
  KECCAK_EACH_ROW(COPY_WRAPAROUND_ROW)
}

/* Permutes states[0], with states[1] as the second buffer. Only the first `output_rows` rows are
 * defined afterwards, so the last round can stop early. */
[[gnu::noinline, maybe_unused]] static void permute_bitsliced_state(bitsliced_state states[2],
                                                                    size_t output_rows) {
  const uintptr_t address_toggle = (uintptr_t)&states[0] ^ (uintptr_t)&states[1];
  slices *state = states[0].words[0];
  slices previous_parity[5] = {0};
  compute_initial_theta(state, previous_parity);
  for (size_t round = 0; round < KECCAK_ROUNDS; round++) {
    const size_t row_count = round + 1 == KECCAK_ROUNDS ? output_rows : 5;
    uint64_t round_constant = keccak_round_constants[round];
    complete_wraparound(state, previous_parity);
    for (const slices *from = state; ((uintptr_t)from & WORD_BYTES) == 0;
         from++, round_constant >>= 4) {
      slices parity[5];
      from = pointer_barrier(from);
      slices *to = (slices *)((uintptr_t)from ^ address_toggle);
      compute_round_slices(to, parity, from, round_constant, row_count);
      write_theta(to, parity, previous_parity);
    }
    state = (slices *)((uintptr_t)state ^ address_toggle);
  }
}

// NOLINTEND(performance-no-int-to-ptr)

#endif
