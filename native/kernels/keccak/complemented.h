/* The lane complementing transform for chi: some state words are stored complemented, so that most
 * AND-NOT operations become AND or OR. WebAssembly has no AND-NOT for 64-bit words, and V8's vector
 * AND-NOT overwrites an operand, which requires an extra register move.
 *
 * All indices are constants, so every condition here is resolved at compile time. */
#ifndef HEADSIGN_KERNELS_KECCAK_COMPLEMENTED_H
#define HEADSIGN_KERNELS_KECCAK_COMPLEMENTED_H

#include "core/bytes.h"

/* Bit i is set if word i is stored complemented. Any mask is correct; this value was selected by a
 * search to reduce the number of NOT operations. */
enum { KECCAK_COMPLEMENTED = 0x114121 };

HS_INLINE bool keccak_is_complemented(size_t i) { return KECCAK_COMPLEMENTED >> i & 1; }

/* Returns whether word `i` is complemented after theta has added the two adjacent columns'
 * parities. */
HS_INLINE bool keccak_is_complemented_after_theta(size_t i) {
  const unsigned column_mask = 0x108421;
  const unsigned term_mask = 1U << i | column_mask << (i + 1) % 5 | column_mask << (i + 4) % 5;
  return __builtin_parity(KECCAK_COMPLEMENTED & term_mask);
}

/* Computes ~p & q from operands that may be stored complemented. The result is complemented if and
 * only if `is_q_complemented` is true and `is_p_complemented` is false. */
#define KECCAK_AND_NOT(p, q, is_p_complemented, is_q_complemented)                                 \
  ((is_p_complemented) ? ((is_q_complemented) ? (p) & ~(q) : (p) & (q))                            \
                       : ((is_q_complemented) ? (p) | (q) : ~(p) & (q)))

/* Declares `chi` as output word (x, y), computed from the row `b`. b[i] derives from state word
 * sources[i]. */
// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name to declare
#define KECCAK_CHI(chi, b, sources, x, y)                                                          \
  const bool is_x_complemented = keccak_is_complemented_after_theta((sources)[x]);                 \
  const bool is_p_complemented = keccak_is_complemented_after_theta((sources)[((x) + 1) % 5]);     \
  const bool is_q_complemented = keccak_is_complemented_after_theta((sources)[((x) + 2) % 5]);     \
  const bool needs_not = is_x_complemented ^ (!is_p_complemented && is_q_complemented) ^           \
                         keccak_is_complemented((size_t)5 * (y) + (x));                            \
  const typeof((b)[0]) chi = (b)[x] ^                                                              \
                             KECCAK_AND_NOT((b)[((x) + 1) % 5], (b)[((x) + 2) % 5],                \
                                            is_p_complemented, is_q_complemented) ^                \
                             -(int)needs_not
// NOLINTEND(bugprone-macro-parentheses)

#endif
