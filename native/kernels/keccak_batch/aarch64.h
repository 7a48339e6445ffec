/* Keccak-f[1600] on two states, which fit in the 32 vector registers of AArch64. */
#ifndef HEADSIGN_KERNELS_KECCAK_BATCH_AARCH64_H
#define HEADSIGN_KERNELS_KECCAK_BATCH_AARCH64_H

#include <arm_neon.h>

#include "kernels/keccak/tables.h"
#include "kernels/keccak_batch/lanes.h"

/* The four instructions of the SHA3 extension, or their equivalents in baseline NEON. */
#ifdef __ARM_FEATURE_SHA3
#define XOR3(a, b, c) veor3q_u64(a, b, c)
#define XOR_ROTATED(a, b) vrax1q_u64(a, b)
#define ROTATE_XOR(a, b, bits) vxarq_u64(a, b, 64 - (bits))
#define CHI(a, b, c) vbcaxq_u64(a, c, b)
#else
#define ROTATE(x, bits) vsriq_n_u64(vshlq_n_u64(x, bits), x, 64 - (bits))
#define XOR3(a, b, c) ((a) ^ (b) ^ (c))
#define XOR_ROTATED(a, b) ((a) ^ ROTATE(b, 1))
#define ROTATE_XOR(a, b, bits) ROTATE((a) ^ (b), bits)
#define CHI(a, b, c) ((a) ^ vbicq_u64(c, b))
#endif

#define THETA_RHO(i, bits)                                                                         \
  ((bits) == 0 ? a[i] ^ d[(i) % 5] : ROTATE_XOR(a[i], d[(i) % 5], (bits) == 0 ? 1 : (bits)))
#define ROW(y, i0, r0, i1, r1, i2, r2, i3, r3, i4, r4)                                             \
  b[y][0] = THETA_RHO(i0, r0);                                                                     \
  b[y][1] = THETA_RHO(i1, r1);                                                                     \
  b[y][2] = THETA_RHO(i2, r2);                                                                     \
  b[y][3] = THETA_RHO(i3, r3);                                                                     \
  b[y][4] = THETA_RHO(i4, r4);

static void permute_lanes(lane_words state[HS_KECCAK_WORDS], [[maybe_unused]] size_t output_bytes) {
  uint64x2_t a[HS_KECCAK_WORDS];
#pragma GCC unroll 25
  for (size_t i = 0; i < HS_KECCAK_WORDS; i++) {
    a[i] = (uint64x2_t)state[i];
  }
  for (size_t round = 0; round < KECCAK_ROUNDS; round++) {
    uint64x2_t b[5][5], c[5], d[5];
#pragma GCC unroll 5
    for (size_t x = 0; x < 5; x++) {
      c[x] = XOR3(XOR3(a[x], a[x + 5], a[x + 10]), a[x + 15], a[x + 20]);
    }
#pragma GCC unroll 5
    for (size_t x = 0; x < 5; x++) {
      d[x] = XOR_ROTATED(c[(x + 4) % 5], c[(x + 1) % 5]);
    }
    KECCAK_EACH_ROW(ROW)
#pragma GCC unroll 25
    for (size_t i = 0; i < HS_KECCAK_WORDS; i++) {
      a[i] = CHI(b[i / 5][i % 5], b[i / 5][(i + 1) % 5], b[i / 5][(i + 2) % 5]);
    }
    a[0] ^= keccak_round_constants[round];
  }
#pragma GCC unroll 25
  for (size_t i = 0; i < HS_KECCAK_WORDS; i++) {
    state[i] = (lane_words)a[i];
  }
}

#endif
