#include "wasm_simd/bitsliced_batch.h"

#include "wasm_simd/bitslicing.h"

enum {
  MIN_ITEMS = 28, /* below this item count, the 2-way implementation is faster */
  KECCAK_WORD_BYTES = sizeof(uint64_t),
  ROW_BYTES = 5 * KECCAK_WORD_BYTES
};

typedef struct bitsliced_sponge {
  bitsliced_state states[2];
  word_batch word; /* transposition buffer for input and output */
  size_t item_indices[BITSLICED_STATES];
  uint8_t *item_pointers[BITSLICED_STATES]; /* each item's input or output */
  uint64_t partial_words[BITSLICED_STATES]; /* buffers for a last word of fewer than 8 bytes */
  uint8_t *partial_word_pointers[BITSLICED_STATES];
  size_t rate, position;
} bitsliced_sponge;

/* Returns the address of the eight slices of state byte `position`. */
HS_INLINE slices *get_state_byte(bitsliced_sponge *sponge, size_t position) {
  return pointer_barrier(sponge->states[0].words[position / KECCAK_WORD_BYTES] +
                         position % KECCAK_WORD_BYTES * 2);
}

[[gnu::noinline]] static void add_padding(bitsliced_sponge *sponge, size_t position,
                                          uint8_t padding) {
  slices *byte = get_state_byte(sponge, position);
  byte[0] ^= nibble_slices[padding & 15];
  byte[1] ^= nibble_slices[padding >> 4];
}

/* Initializes every state from `prefix`. The prefix may be secret, so its bits are broadcast by
 * shifts, and do not index `nibble_slices`. */
[[gnu::noinline]] static void init_sponge(bitsliced_sponge *sponge, const hs_sponge *prefix) {
  typedef int32_t signed_slices __attribute__((vector_size(sizeof(slices))));
  slices shifts = {8, 4, 2, 1};
  ORDERING_BARRIER(shifts);
  const uint8_t *bytes = (const uint8_t *)&prefix->state;
  for (size_t i = 0; i < HS_KECCAK_WORDS; i++) {
    slices *word = pointer_barrier(sponge->states[0].words[i]);
    const uint32_t complement_mask = -(uint32_t)keccak_is_complemented(i);
    UNROLLED(half, 2) {
      slices remaining_bits =
          (hs_load32(bytes + KECCAK_WORD_BYTES * i + 4 * half) ^ complement_mask) * shifts;
      UNROLLED(k, 8) {
        word[8 * half + 7 - k] = (slices)((signed_slices)remaining_bits >> 31);
        remaining_bits <<= 4;
        ORDERING_BARRIER(remaining_bits);
      }
    }
  }
  sponge->rate = prefix->rate;
  sponge->position = prefix->position;
}

[[gnu::noinline]] static void set_item_pointers(bitsliced_sponge *sponge, const uint8_t *bytes,
                                                size_t stride) {
  for (size_t i = 0; i < BITSLICED_STATES; i++) {
    sponge->item_pointers[i] = (uint8_t *)bytes + sponge->item_indices[i] * stride;
  }
}

/* Copies `length` < 8 bytes for each state. */
[[gnu::noinline]] static void copy_partial_words(uint8_t *const *destination,
                                                 size_t destination_offset, uint8_t *const *source,
                                                 size_t source_offset, size_t length) {
  if (length >= 4) {
    for (size_t i = 0; i < BITSLICED_STATES; i++) {
      hs_store32(destination[i] + destination_offset, hs_load32(source[i] + source_offset));
    }
  }
  for (size_t k = length & 4; k < length; k++) {
    for (size_t i = 0; i < BITSLICED_STATES; i++) {
      destination[i][destination_offset + k] = source[i][source_offset + k];
    }
  }
}

[[gnu::noinline]] static void absorb_items(bitsliced_sponge *sponge, const hs_strided_input *in) {
  size_t position = sponge->position;
  set_item_pointers(sponge, in->bytes, in->stride);
  for (size_t offset = 0; offset < in->length; offset += KECCAK_WORD_BYTES) {
    const size_t length = hs_min(in->length - offset, KECCAK_WORD_BYTES);
    if (length < KECCAK_WORD_BYTES) {
      copy_partial_words(sponge->partial_word_pointers, 0, sponge->item_pointers, offset, length);
    }
    bitslice_words(&sponge->word,
                   length < KECCAK_WORD_BYTES ? sponge->partial_word_pointers
                                              : sponge->item_pointers,
                   length < KECCAK_WORD_BYTES ? 0 : offset);
    for (size_t i = 0; i < length; i++) {
      const slices *source = get_byte_slices(&sponge->word, i);
      slices *destination = get_state_byte(sponge, position);
      destination[0] ^= source[0];
      destination[1] ^= source[4];
      if (++position == sponge->rate) {
        permute_bitsliced_state(sponge->states, 5);
        position = 0;
      }
    }
  }
  sponge->position = position;
}

[[gnu::noinline]] static void squeeze_items(bitsliced_sponge *sponge,
                                            const hs_strided_output *out) {
  size_t word_index = 0;
  set_item_pointers(sponge, out->bytes, out->stride);
  for (size_t offset = 0; offset < out->length; offset += KECCAK_WORD_BYTES) {
    const size_t remaining_bytes = out->length - offset;
    if (word_index == 0) {
      permute_bitsliced_state(sponge->states, remaining_bytes > sponge->rate
                                                  ? 5
                                                  : (remaining_bytes - 1) / ROW_BYTES + 1);
    }
    unbitslice_words(
        remaining_bytes < KECCAK_WORD_BYTES ? sponge->partial_word_pointers : sponge->item_pointers,
        remaining_bytes < KECCAK_WORD_BYTES ? 0 : offset, &sponge->word,
        sponge->states[0].words[word_index], -(uint32_t)keccak_is_complemented(word_index));
    if (remaining_bytes < KECCAK_WORD_BYTES) {
      copy_partial_words(sponge->item_pointers, offset, sponge->partial_word_pointers, 0,
                         remaining_bytes);
    }
    if (++word_index * KECCAK_WORD_BYTES == sponge->rate) {
      word_index = 0;
    }
  }
}

/* XORs into `prefix` the parts with stride 0 that end within its current block, so that these parts
 * require no transposition. Returns a mask with bit k set if part k was added. */
HS_INLINE unsigned add_shared_parts(hs_sponge *prefix, const hs_keccak_batch *batch) {
  unsigned added_mask = 0;
  size_t position = prefix->position;
  for (const hs_strided_input *in = batch->parts; has_part(batch, in); position += in++->length) {
    if (in->stride == 0 && position + in->length < prefix->rate) {
      hs_keccak_add_bytes(&prefix->state, position, in->bytes, in->length);
      added_mask |= 1U << (in - batch->parts);
    }
  }
  return added_mask;
}

[[gnu::noinline]] size_t hs_hash_batch_bitsliced(const hs_keccak_batch *batch, size_t first_index,
                                                 size_t min_count) {
  if (batch->count - first_index < MIN_ITEMS) {
    return first_index;
  }
  bitsliced_sponge sponge;
  for (size_t i = 0; i < BITSLICED_STATES; i++) {
    sponge.partial_word_pointers[i] = (uint8_t *)&sponge.partial_words[i];
  }
  hs_sponge prefix;
  hs_copy_bytes((uint8_t *)&prefix, (const uint8_t *)batch->prefix, sizeof prefix);
  const unsigned shared_mask = add_shared_parts(&prefix, batch);
  while (first_index < min_count) {
    size_t next_index = first_index;
    size_t count = 0;
    for (; next_index < batch->count && count < BITSLICED_STATES; next_index++) {
      sponge.item_indices[count] = next_index;
      count += !batch->skip || !batch->skip[next_index];
    }
    if (count < MIN_ITEMS) {
      break;
    }
    /* Unused states repeat the first item, whose output is then written more than once. */
    for (; count < BITSLICED_STATES; count++) {
      sponge.item_indices[count] = sponge.item_indices[0];
    }

    init_sponge(&sponge, &prefix);
    for (const hs_strided_input *in = batch->parts; has_part(batch, in); in++) {
      if (shared_mask >> (in - batch->parts) & 1) {
        sponge.position += in->length;
      } else {
        absorb_items(&sponge, in);
      }
    }
    add_padding(&sponge, sponge.position, prefix.suffix);
    add_padding(&sponge, sponge.rate - 1, HS_SPONGE_FINAL_PADDING);
    squeeze_items(&sponge, &batch->out);
    first_index = next_index;
  }
  return first_index;
}
