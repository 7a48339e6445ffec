#include "core/bytes.h"

void hs_copy_bytes(uint8_t *destination, const uint8_t *source, size_t length) {
  if (length < sizeof(uint64_t)) {
    for (size_t i = 0; i < length; i++) {
      destination[i] = source[i];
    }
    return;
  }
  if (length < sizeof(hs_block)) {
    hs_store64(destination, hs_load64(source));
    hs_store64(destination + length - sizeof(uint64_t),
               hs_load64(source + length - sizeof(uint64_t)));
    return;
  }
  const size_t last_offset = length - sizeof(hs_block);
  for (size_t i = 0; i < last_offset; i += sizeof(hs_block)) {
    *(hs_block *)(destination + i) = *(const hs_block *)(source + i);
  }
  *(hs_block *)(destination + last_offset) = *(const hs_block *)(source + last_offset);
}

void hs_xor_bytes(uint8_t *destination, const uint8_t *source, size_t length) {
  size_t i = 0;
  for (; i + sizeof(hs_block) <= length; i += sizeof(hs_block)) {
    *(hs_block *)(destination + i) ^= *(const hs_block *)(source + i);
  }
  for (; i + 4 <= length; i += 4) {
    hs_store32(destination + i, hs_load32(destination + i) ^ hs_load32(source + i));
  }
  for (; i < length; i++) {
    destination[i] ^= source[i];
  }
}

void hs_zero_bytes(uint8_t *destination, size_t length) {
  enum { MEMSET_THRESHOLD_BYTES = 512 };
  if (length >= MEMSET_THRESHOLD_BYTES) {
    __builtin_memset(destination, 0, length);
    return;
  }
  size_t i = 0;
  for (; i + sizeof(hs_block) <= length; i += sizeof(hs_block)) {
    *(hs_block *)(destination + i) = (hs_block){0};
  }
  for (; i < length; i++) {
    destination[i] = 0;
  }
}

static bool declassify_is_zero(uint32_t byte) {
  bool is_zero = (byte - 1) >> 31;
  /* `is_zero` is public, because it determines whether the caller accepts or rejects its input. */
  HS_DECLASSIFY(&is_zero, sizeof is_zero);
  return is_zero;
}

bool hs_ct_equal(const uint8_t *a, const uint8_t *b, size_t length) {
  uint8_t difference = 0;
  for (size_t i = 0; i < length; i++) {
    difference |= a[i] ^ b[i];
  }
  return declassify_is_zero(difference);
}

bool hs_ct_is_zero(const uint8_t *bytes, size_t length) {
  uint8_t set_bits = 0;
  for (size_t i = 0; i < length; i++) {
    set_bits |= bytes[i];
  }
  return declassify_is_zero(set_bits);
}

#ifdef __wasm__
[[gnu::noinline]] void hs_declassify_bytes(const void *pointer, size_t bytes) {
  __asm__ volatile("" : : "r"(pointer), "r"(bytes) : "memory");
}
#endif
