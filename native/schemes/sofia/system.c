#include "schemes/sofia/system.h"

#include "schemes/sofia/params.h"

constexpr size_t BLOCKS_PER_SIDE = SOFIA_N / 8; /* also the bytes in a vector's bit plane */
constexpr size_t EQUATIONS_PER_STREAM = 32;
constexpr size_t LOW_MEMORY_EQUATIONS_PER_CHUNK = 8;

/* In the cSHAKE128 output, an equation is its linear coefficients, then the rows Q_0 to Q_64.
 * docs/formats/sofia.md maps each range of rows to monomials. */
constexpr size_t FIRST_ROTATED_ROW = 8;
constexpr size_t FIRST_SHIFTED_ROW = 56;
constexpr size_t HALF_ROW = 64;
constexpr size_t EQUATION_STREAM_BYTES =
    (1 + HALF_ROW) * SOFIA_VECTOR_BYTES + SOFIA_VECTOR_BYTES / 2;

/* An expanded key is S_F || the equations. */
size_t hs_sofia_get_expanded_key_bytes(void) {
  return SOFIA_SEED_BYTES + SOFIA_N * hs_quadratic_get_equation_bytes(SOFIA_N);
}

/* Returns the mask of the bits of an 8 x 8 block for which (column - row) mod 8 = `d`. */
HS_INLINE uint64_t get_diagonal_mask(unsigned d) {
  constexpr uint64_t main_diagonal = 0x8040201008040201;
  return main_diagonal >> 8 * d | main_diagonal << (-8 * d & 63);
}

HS_INLINE hs_gf4_planes broadcast_masked_row(const uint8_t *Q, size_t row, uint64_t mask) {
  return hs_gf4_broadcast_row(Q[row * SOFIA_VECTOR_BYTES],
                              Q[row * SOFIA_VECTOR_BYTES + BLOCKS_PER_SIDE]) &
         mask;
}

/* Returns the block of coefficients whose columns are eight variables and whose rows are the eight
 * variables 8 `u` indices earlier, cyclically. `Q` points to the column variables' byte of Q_0.
 * Each row of Q supplies one diagonal of the block. */
static hs_gf4_planes gather_block(const uint8_t *Q, size_t u) {
  constexpr uint64_t left_half = 0x0F0F0F0F0F0F0F0F;
  hs_gf4_planes block = {0};
#pragma GCC unroll 3
  for (unsigned d = 1; d <= 3; d++) {
    block |= broadcast_masked_row(Q, FIRST_ROTATED_ROW + BLOCKS_PER_SIDE * (d - 1) + u,
                                  get_diagonal_mask(d));
  }
  if (u < 8) {
    block |= broadcast_masked_row(Q, u, get_diagonal_mask(0)) |
             broadcast_masked_row(Q, FIRST_SHIFTED_ROW + u, get_diagonal_mask(4) & ~left_half);
  }
  /* Q_56 to Q_63 shift by 4 across byte boundaries, so columns 0 to 3 come from row u - 1. */
  if (u >= 1 && u <= 8) {
    block |= broadcast_masked_row(Q, FIRST_SHIFTED_ROW + u - 1, get_diagonal_mask(4) & left_half);
  }
  return block;
}

HS_INLINE hs_gf4_planes *get_block(uint8_t *equation, size_t row, size_t column) {
  return (hs_gf4_planes *)(equation + hs_quadratic_get_block_offset(row, column));
}

static void convert_equation(uint8_t *equation, const uint8_t *stream_output) {
  const uint8_t *Q = stream_output + SOFIA_VECTOR_BYTES;
  for (size_t row = 0; row < BLOCKS_PER_SIDE; row++) {
    for (size_t column = 0; column < row; column++) {
      *get_block(equation, row, column) =
          gather_block(Q + column, BLOCKS_PER_SIDE + column - row) ^
          hs_gf4_transpose_block(gather_block(Q + row, row - column));
    }
    *get_block(equation, row, row) = gather_block(Q + row, 0);
  }
  const uint8_t *half_row = Q + HALF_ROW * SOFIA_VECTOR_BYTES;
  for (size_t column = 0; column < BLOCKS_PER_SIDE / 2; column++) {
    *get_block(equation, BLOCKS_PER_SIDE / 2 + column, column) ^=
        hs_gf4_broadcast_row(half_row[column], half_row[BLOCKS_PER_SIDE / 2 + column]) &
        get_diagonal_mask(0);
  }
  hs_copy_bytes(equation + hs_quadratic_get_linear_offset(SOFIA_N), stream_output,
                SOFIA_VECTOR_BYTES);
}

/* Samples `count` equations, starting at index `first`, into `destination`.
 * Requires: `first` is 0 or follows the last equation sampled, because `F->stream` is
 * sequential. */
static void sample_equations(sofia_system *F, uint8_t *destination, size_t first, size_t count) {
  for (size_t k = first; k < first + count;
       k++, destination += hs_quadratic_get_equation_bytes(SOFIA_N)) {
    if (k % EQUATIONS_PER_STREAM == 0) {
      const uint8_t customization[] = {(uint8_t)(k / EQUATIONS_PER_STREAM), 0};
      hs_cshake_init(&F->stream, 128, customization, sizeof customization);
      hs_sponge_absorb(&F->stream, F->seed, SOFIA_SEED_BYTES);
    }
    hs_sponge_squeeze(&F->stream, F->stream_output, EQUATION_STREAM_BYTES);
    convert_equation(destination, F->stream_output);
  }
}

void hs_sofia_allocate_system(sofia_system *F, hs_call *call) {
  F->expanded_key = call->expanded_key;
  F->equations_per_chunk =
      call->flags & HEADSIGN_LOW_MEMORY ? LOW_MEMORY_EQUATIONS_PER_CHUNK : EQUATIONS_PER_STREAM;
  F->stream_output = hs_arena_alloc(&call->arena, EQUATION_STREAM_BYTES);
  F->chunk_buffer = hs_arena_alloc(
      &call->arena,
      F->expanded_key ? 0 : F->equations_per_chunk * hs_quadratic_get_equation_bytes(SOFIA_N));
}

bool hs_sofia_init_system(sofia_system *F, const uint8_t *seed) {
  F->seed = seed;
  F->chunk = (hs_quadratic_map){.n = SOFIA_N};
  return !F->expanded_key || hs_ct_equal(F->expanded_key, seed, SOFIA_SEED_BYTES);
}

bool hs_sofia_load_next_chunk(sofia_system *F) {
  hs_quadratic_map *chunk = &F->chunk;
  chunk->first_equation += chunk->equation_count;
  if (chunk->first_equation == SOFIA_N) {
    return false;
  }
  if (F->expanded_key) {
    chunk->bytes = F->expanded_key + SOFIA_SEED_BYTES;
    chunk->equation_count = SOFIA_N;
  } else {
    chunk->bytes = F->chunk_buffer;
    chunk->equation_count = F->equations_per_chunk;
    sample_equations(F, F->chunk_buffer, chunk->first_equation, chunk->equation_count);
  }
  return true;
}

headsign_status hs_sofia_expand_key(hs_call *call, uint8_t *expanded_key,
                                    const uint8_t *public_key) {
  sofia_system F;
  hs_sofia_allocate_system(&F, call);
  (void)hs_sofia_init_system(&F, public_key); /* Cannot fail: `call` has no expanded key. */
  hs_copy_bytes(expanded_key, public_key, SOFIA_SEED_BYTES);
  sample_equations(&F, expanded_key + SOFIA_SEED_BYTES, 0, SOFIA_N);
  return HEADSIGN_OK;
}
