/* 2-way batched hashing. With only two lanes the overhead around the permutation is significant, so
 * this file replaces kernels/keccak_batch/lanes.h: a pair of hashes updates only the state words
 * that its input covers. bitsliced_batch.c handles most items of a large batch. */
#include "kernels/keccak_batch/keccak_batch.h"

#include "kernels/keccak/wasm_permutation.h"
#include "wasm_simd/bitsliced_batch.h"

enum { LANES = 2, WORD_BYTES = sizeof(uint64_t) };

typedef uint64_t lane_words __attribute__((vector_size(LANES * WORD_BYTES)));
typedef uint64_t word_pair __attribute__((vector_size(2 * WORD_BYTES), aligned(1), may_alias));

#define COMPLEMENT_MASK(i) (-(uint64_t)(KECCAK_COMPLEMENTED >> (i) & 1))
#define COMPLEMENT_ROW(y)                                                                          \
  COMPLEMENT_MASK(5 * (y)), COMPLEMENT_MASK(5 * (y) + 1), COMPLEMENT_MASK(5 * (y) + 2),            \
      COMPLEMENT_MASK(5 * (y) + 3), COMPLEMENT_MASK(5 * (y) + 4)

/* XOR masks that convert each word to and from the representation of complemented.h. */
static const uint64_t complement_masks[HS_KECCAK_WORDS] = {
    COMPLEMENT_ROW(0), COMPLEMENT_ROW(1), COMPLEMENT_ROW(2), COMPLEMENT_ROW(3), COMPLEMENT_ROW(4)};

typedef struct lane_sponge {
  lane_words prefix_state[HS_KECCAK_WORDS]; /* the state before the items' input is absorbed */
  /* The state with the first input block added, overwritten for each pair of items. */
  lane_words first_block_state[HS_KECCAK_WORDS];
  lane_words state[HS_KECCAK_WORDS];        /* the state after a permutation */
  uint8_t blocks[LANES][sizeof(hs_keccak)]; /* buffered input of each lane */
} lane_sponge;

[[gnu::noinline]] static void permute_pair(lane_words *output, const lane_words *input,
                                           size_t output_bytes) {
  PERMUTE_WORDS(lane_words, output, input, output_bytes);
}

static void init_pair(lane_sponge *sponge, const hs_keccak *a, const hs_keccak *b) {
  for (size_t i = 0; i < HS_KECCAK_WORDS; i++) {
    sponge->prefix_state[i] = sponge->first_block_state[i] =
        (lane_words){a->words[i], b->words[i]} ^ complement_masks[i];
  }
}

/* Copies `length` bytes of `a` and `b` to the two lanes' blocks, starting at `destination` in lane
 * 0's block. The last copy may overlap the previous copy. */
HS_INLINE void buffer_inputs(uint8_t *destination, const uint8_t *a, const uint8_t *b,
                             size_t length) {
#define BUFFER_BOTH(type, offset)                                                                  \
  *(type *)(destination + (offset)) = *(const type *)(a + (offset)),                               \
                          *(type *)((uint8_t *)pointer_barrier(destination + (offset)) +           \
                                    sizeof(hs_keccak)) = *(const type *)(b + (offset))
  if (length >= sizeof(word_pair)) {
    const size_t last_offset = length - sizeof(word_pair);
    for (size_t offset = 0; offset < last_offset; offset += sizeof(word_pair)) {
      BUFFER_BOTH(word_pair, offset);
    }
    BUFFER_BOTH(word_pair, last_offset);
  } else if (length >= WORD_BYTES) {
    BUFFER_BOTH(hs_unaligned64, 0);
    BUFFER_BOTH(hs_unaligned64, length - WORD_BYTES);
  } else if (length >= WORD_BYTES / 2) {
    BUFFER_BOTH(hs_unaligned32, 0);
    BUFFER_BOTH(hs_unaligned32, length - WORD_BYTES / 2);
  } else {
    for (size_t offset = 0; offset < length; offset++) {
      BUFFER_BOTH(uint8_t, offset);
    }
  }
}

HS_INLINE void buffer_word(lane_sponge *sponge, size_t offset, uint64_t word) {
  uint8_t *destination = pointer_barrier(sponge->blocks[0] + offset);
  hs_store64(destination, word);
  hs_store64(destination + sizeof(hs_keccak), word);
}

/* Sets `destination` to `source` XOR the buffered blocks, in the words `first_word` to `last_word`
 * inclusive. */
HS_INLINE void add_blocks(const lane_sponge *sponge, lane_words *destination,
                          const lane_words *source, size_t first_word, size_t last_word) {
  const uint8_t *block = sponge->blocks[0] + first_word * WORD_BYTES;
  size_t i = first_word;
  do {
    block = pointer_barrier(block);
    destination[i] =
        source[i] ^ (lane_words) { hs_load64(block), hs_load64(block + sizeof(hs_keccak)) };
    block += WORD_BYTES;
  } while (i++ != last_word);
}

HS_INLINE void extract_pair(uint8_t *a, uint8_t *b, const lane_words *words, size_t length) {
  size_t offset = 0;
  for (; offset + sizeof(word_pair) <= length; offset += sizeof(word_pair), words += 2) {
    words = pointer_barrier(words);
    const word_pair complement_mask =
        *(const word_pair *)((const uint8_t *)complement_masks + offset);
    *(word_pair *)(a + offset) =
        __builtin_shufflevector(words[0], words[1], 0, 2) ^ complement_mask;
    *(word_pair *)(b + offset) =
        __builtin_shufflevector(words[0], words[1], 1, 3) ^ complement_mask;
  }
  if (offset + WORD_BYTES <= length) {
    const lane_words word = *words++ ^ complement_masks[offset / WORD_BYTES];
    hs_store64(a + offset, word[0]);
    hs_store64(b + offset, word[1]);
    offset += WORD_BYTES;
  }
  if (offset < length) {
    for (lane_words word = *words ^ complement_masks[offset / WORD_BYTES]; offset < length;
         offset++, word >>= 8) {
      a[offset] = (uint8_t)word[0];
      b[offset] = (uint8_t)word[1];
    }
  }
}

/* Absorbs items `i` and `j` of `batch`, starting from `prefix_state`, and pads them unless
 * batch->out.length is 0. Returns the resulting state. */
[[gnu::noinline]] static const lane_words *
absorb_pair(lane_sponge *sponge, const hs_keccak_batch *batch, size_t i, size_t j) {
  const size_t rate = batch->prefix->rate;
  const size_t last_word = rate / WORD_BYTES - 1;
  size_t position = batch->prefix->position;
  size_t first_word = position / WORD_BYTES;
  const lane_words *source = sponge->prefix_state;
  lane_words *destination = sponge->first_block_state;
  buffer_word(sponge, first_word * WORD_BYTES, 0);
  for (const hs_strided_input *in = batch->parts; has_part(batch, in); in++) {
    for (size_t offset = 0; offset < in->length;) {
      const size_t chunk_bytes = hs_min(in->length - offset, rate - position);
      buffer_inputs(sponge->blocks[0] + position, in->bytes + i * in->stride + offset,
                    in->bytes + j * in->stride + offset, chunk_bytes);
      offset += chunk_bytes;
      position += chunk_bytes;
      if (position == rate) {
        add_blocks(sponge, destination, source, first_word, last_word);
        permute_pair(sponge->state, destination, sizeof(hs_keccak));
        source = destination = sponge->state;
        first_word = position = 0;
      }
    }
  }

  const hs_strided_output *out = &batch->out;
  buffer_word(sponge, position, out->length != 0 ? batch->prefix->suffix : 0);
  destination[last_word] = source[last_word];
  add_blocks(sponge, destination, source, first_word, position / WORD_BYTES);
  if (out->length != 0) {
    destination[last_word] ^= (uint64_t)HS_SPONGE_FINAL_PADDING << 56;
  }
  return destination;
}

/* Hashes items `i` and `j`, and returns the final state. If batch->out.length is 0, the input is
 * absorbed but not padded or squeezed. */
[[gnu::noinline]] static const lane_words *
hash_pair(lane_sponge *sponge, const hs_keccak_batch *batch, size_t i, size_t j) {
  const lane_words *state = absorb_pair(sponge, batch, i, j);
  const hs_strided_output *out = &batch->out;
  for (size_t offset = 0; offset < out->length; offset += batch->prefix->rate) {
    permute_pair(sponge->state, state, out->length - offset);
    state = sponge->state;
    extract_pair(out->bytes + i * out->stride + offset, out->bytes + j * out->stride + offset,
                 state, hs_min(out->length - offset, batch->prefix->rate));
  }
  return state;
}

/* Hashes the items of `batch` from `first_index` up to at least `min_count`, and returns the index
 * of the first unprocessed item. An unpaired item runs in both lanes, so its output is written
 * twice. */
static size_t hash_items(const hs_keccak_batch *batch, size_t first_index, size_t min_count) {
  first_index = hs_hash_batch_bitsliced(batch, first_index, min_count);
  if (first_index >= min_count) {
    return first_index;
  }
  lane_sponge sponge;
  const uint8_t *skip = batch->skip;
  size_t unpaired_index = SIZE_MAX;
  init_pair(&sponge, &batch->prefix->state, &batch->prefix->state);
  for (size_t i = first_index; i < min_count; i++) {
    if (skip && skip[i]) {
      continue;
    }
    if (unpaired_index == SIZE_MAX) {
      unpaired_index = i;
    } else {
      hash_pair(&sponge, batch, unpaired_index, i);
      unpaired_index = SIZE_MAX;
    }
  }
  if (unpaired_index != SIZE_MAX) {
    hash_pair(&sponge, batch, unpaired_index, unpaired_index);
  }
  return min_count;
}

void hs_hash_batch(const hs_keccak_batch *batch, [[maybe_unused]] unsigned flags) {
  hash_items(batch, 0, batch->count);
}

/* Hashes item `i` in lane 0, whose buffer is already padded, while lane 1 absorbs `block` of `rate`
 * bytes. */
HS_INLINE void hash_item_interleaved(lane_sponge *sponge, const hs_keccak_batch *batch, size_t i,
                                     const uint8_t *block, size_t rate) {
  uint8_t *destination = sponge->blocks[0] + batch->prefix->position;
  for (const hs_strided_input *in = batch->parts; has_part(batch, in);
       destination += in++->length) {
    buffer_inputs(destination, in->bytes + i * in->stride, in->bytes + i * in->stride, in->length);
  }
  hs_copy_bytes(sponge->blocks[1], block, rate);
  for (size_t first_word = 0; first_word < HS_KECCAK_WORDS; first_word += 5) {
    const uint8_t *words = pointer_barrier(sponge->blocks[0] + first_word * WORD_BYTES);
    const lane_words *prefix_state = pointer_barrier(sponge->prefix_state + first_word);
    lane_words *state = pointer_barrier(sponge->state + first_word);
    UNROLLED(k, 5) {
      const lane_words input = {hs_load64(words + k * WORD_BYTES),
                                hs_load64(words + sizeof(hs_keccak) + k * WORD_BYTES)};
      state[k] = __builtin_shufflevector(prefix_state[k], state[k], 0, 3) ^ input;
    }
  }
  permute_pair(sponge->state, sponge->state, sizeof(hs_keccak));
  extract_pair(batch->out.bytes + i * batch->out.stride, (uint8_t *)sponge->first_block_state,
               sponge->state, batch->out.length);
}

/* Items are interleaved only if each item requires one permutation, and its input is shorter than
 * the rate of `interleaved_sponge`. */
size_t hs_hash_batch_interleaved(const hs_keccak_batch *batch, size_t min_count,
                                 hs_sponge *interleaved_sponge, const uint8_t *bytes, size_t length,
                                 [[maybe_unused]] unsigned flags) {
  const hs_sponge *prefix = batch->prefix;
  const size_t rate = interleaved_sponge->rate;
  size_t end_position = prefix->position;
  for (const hs_strided_input *in = batch->parts; has_part(batch, in); in++) {
    end_position += in->length;
  }
  size_t offset =
      hs_min(length, interleaved_sponge->position != 0 ? rate - interleaved_sponge->position : 0);
  size_t i = 0;
  hs_sponge_absorb(interleaved_sponge, bytes, offset);
  if (length - offset >= rate && end_position < hs_min(prefix->rate, rate) &&
      batch->out.length <= prefix->rate) {
    lane_sponge sponge;
    init_pair(&sponge, &prefix->state, &interleaved_sponge->state);
    hs_copy_bytes((uint8_t *)sponge.state, (const uint8_t *)sponge.prefix_state,
                  sizeof sponge.state);
    hs_zero_bytes(sponge.blocks[0], sizeof sponge.blocks);
    sponge.blocks[0][end_position] = prefix->suffix;
    sponge.blocks[0][prefix->rate - 1] ^= HS_SPONGE_FINAL_PADDING;
    for (; i < batch->count && length - offset >= rate; i++) {
      if (!batch->skip || !batch->skip[i]) {
        hash_item_interleaved(&sponge, batch, i, bytes + offset, rate);
        offset += rate;
      }
    }
    extract_pair((uint8_t *)sponge.first_block_state, (uint8_t *)&interleaved_sponge->state,
                 sponge.state, sizeof(hs_keccak));
  }
  hs_sponge_absorb(interleaved_sponge, bytes + offset, length - offset);
  return hash_items(batch, i, min_count);
}

void hs_absorb_squeeze_batch(hs_sponge *sponges, size_t count, hs_strided_input in,
                             hs_strided_output out, [[maybe_unused]] unsigned flags) {
  lane_sponge sponge;
  hs_keccak_batch batch;
  batch.parts[0] = in;
  batch.parts[1].length = 0;
  batch.out = out;
  for (size_t i = 0; i < count; i += LANES) {
    const size_t j = hs_min(i + 1, count - 1);
    batch.prefix = &sponges[i];
    init_pair(&sponge, &sponges[i].state, &sponges[j].state);
    const lane_words *state = hash_pair(&sponge, &batch, i, j);
    if (out.length == 0) {
      extract_pair((uint8_t *)&sponges[i].state, (uint8_t *)&sponges[j].state, state,
                   sizeof(hs_keccak));
      sponges[i].position = sponges[j].position =
          (uint8_t)((sponges[i].position + in.length) % sponges[i].rate);
    }
  }
}
