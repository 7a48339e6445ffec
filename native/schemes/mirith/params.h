/* MiRitH's parameter sets and the sizes derived from them. docs/formats/mirith.md specifies the
 * byte format. */
#ifndef HEADSIGN_MIRITH_PARAMS_H
#define HEADSIGN_MIRITH_PARAMS_H

#include "core/scheme.h"

constexpr size_t MIRITH_MAX_DIGEST_BYTES = 64;
constexpr size_t MIRITH_MAX_RANK = 8;
constexpr size_t MIRITH_MAX_MATRIX_BYTES = 242; /* the packed size of the largest matrix, 22 x 22 */

typedef struct mirith_parameter_set {
  headsign_algorithm algorithm;
  bool hypercube;
  uint8_t seed_bytes, n, k, r, s, D, tau;
} mirith_parameter_set;

/* The dimensions of a packed matrix: column-major, with two entries per byte. */
typedef struct mirith_shape {
  size_t rows, columns;
  size_t column_bytes; /* ceil(rows / 2) */
  size_t bytes;
  bool is_public; /* true if no matrix of this shape is secret */
} mirith_shape;

typedef struct mirith_params {
  bool hypercube;
  size_t seed_bytes, digest_bytes; /* lambda / 8 and lambda / 4 */
  size_t tau, N;                   /* number of repetitions, and of leaves per repetition */
  unsigned D;                      /* log2(N): the tree depth and the hypercube dimension */
  mirith_shape M, M_R;             /* n x n; n x r, also the shape of E_R */
  mirith_shape R, RM;              /* s x n: the first challenge R, and R [M] */
  mirith_shape alpha, K;           /* k x 1, and r x (n - r) */
  mirith_shape A, C;               /* s x r, also for S; s x (n - r), also for V */
  size_t share_bytes;     /* A || alpha || C || K, rounded up to a multiple of sizeof(hs_block) */
  size_t aux_bytes;       /* alpha || K || C */
  size_t opening_bytes;   /* one commitment and a sibling path of D seeds */
  size_t response_offset; /* byte offset of the nibble stream in a signature */
  size_t public_key_bytes;
} mirith_params;

const headsign_algorithm *hs_mirith_get_algorithm(size_t index);
void hs_mirith_init_params(mirith_params *p, const headsign_algorithm *algorithm);

/* Returns the length of a signature's nibble stream when `aux_count` repetitions include aux. */
size_t hs_mirith_count_response_nibbles(const mirith_params *p, size_t aux_count);

#endif
