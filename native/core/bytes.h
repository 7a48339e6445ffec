/* Constant-time operations on byte strings: branches and memory addresses depend only on lengths.
 * These functions replace <string.h>, whose call overhead in WebAssembly exceeds the cost of a
 * short copy. */
#ifndef HEADSIGN_CORE_BYTES_H
#define HEADSIGN_CORE_BYTES_H

#include <stddef.h>
#include <stdint.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "headsign requires a little-endian target"
#endif

/* Declassifies the `bytes` secret-derived bytes at `pointer`: marks them as public. Each use
 * requires a comment that states why the bytes are public. */
#ifdef HS_VALGRIND
#include <valgrind/memcheck.h>
#define HS_DECLASSIFY(pointer, bytes) ((void)VALGRIND_MAKE_MEM_DEFINED(pointer, bytes))
#elif defined(__wasm__)
/* A no-op that remains in the module, because the constant-time test locates its call sites. */
__attribute__((export_name("declassify"))) void hs_declassify_bytes(const void *pointer,
                                                                    size_t bytes);
#define HS_DECLASSIFY(pointer, bytes) hs_declassify_bytes(pointer, bytes)
#else
#define HS_DECLASSIFY(pointer, bytes) ((void)0)
#endif

#define HS_INLINE static inline __attribute__((always_inline))

/* 16 bytes at any alignment: one register on targets with SIMD. */
typedef uint32_t hs_block __attribute__((vector_size(16), aligned(1), may_alias));
typedef uint64_t hs_unaligned64 __attribute__((aligned(1), may_alias));
typedef uint32_t hs_unaligned32 __attribute__((aligned(1), may_alias));

HS_INLINE uint64_t hs_load64(const uint8_t *bytes) { return *(const hs_unaligned64 *)bytes; }
HS_INLINE uint32_t hs_load32(const uint8_t *bytes) { return *(const hs_unaligned32 *)bytes; }
HS_INLINE void hs_store64(uint8_t *bytes, uint64_t value) { *(hs_unaligned64 *)bytes = value; }
HS_INLINE void hs_store32(uint8_t *bytes, uint32_t value) { *(hs_unaligned32 *)bytes = value; }

HS_INLINE size_t hs_min(size_t a, size_t b) { return a < b ? a : b; }
HS_INLINE size_t hs_max(size_t a, size_t b) { return a > b ? a : b; }

/* Requires: 0 < value < 2^32. */
HS_INLINE unsigned hs_floor_log2(size_t value) {
  return 31 - (unsigned)__builtin_clz((unsigned)value);
}

/* Requires: `unit` is a power of two. */
HS_INLINE size_t hs_round_up(size_t value, size_t unit) { return (value + unit - 1) & ~(unit - 1); }

/* hs_copy_bytes() and hs_xor_bytes() require that `destination` and `source` do not overlap. */
void hs_copy_bytes(uint8_t *destination, const uint8_t *source, size_t length);
void hs_xor_bytes(uint8_t *destination, const uint8_t *source, size_t length);

void hs_zero_bytes(uint8_t *destination, size_t length);

/* hs_ct_equal() and hs_ct_is_zero() declassify their result; the input bytes remain secret. */
[[nodiscard]] bool hs_ct_equal(const uint8_t *a, const uint8_t *b, size_t length);
[[nodiscard]] bool hs_ct_is_zero(const uint8_t *bytes, size_t length);

#endif
