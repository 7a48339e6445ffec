/* The sponge construction on interleaved Keccak states, for any number of SIMD lanes.
 *
 * A back end includes this template and defines permute_lanes(). The template defines
 * lanes_hash_batch() and lanes_absorb_squeeze_batch(), with the contracts of keccak_batch.h. */
#ifndef HEADSIGN_KERNELS_KECCAK_BATCH_LANES_H
#define HEADSIGN_KERNELS_KECCAK_BATCH_LANES_H

#include <vector.h>

#include "core/bytes.h"
#include "kernels/keccak_batch/keccak_batch.h"

enum { LANES = sizeof(vec) / sizeof(uint64_t) };
typedef uint64_t lane_words __attribute__((vector_size(sizeof(vec))));

/* Only the first `output_bytes` of each lane's `state` need to be defined afterwards. */
static void permute_lanes(lane_words state[HS_KECCAK_WORDS], size_t output_bytes);

// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a name to declare
#define EACH_LANE(lane) _Pragma("GCC unroll 8") for (size_t lane = 0; lane < LANES; lane++)

/* In a partial last group, the unused entries of `item_indices` repeat the first index, so that
 * item's output is written more than once. */
typedef struct lane_sponge {
  lane_words state[HS_KECCAK_WORDS];
  size_t item_indices[LANES];
  size_t rate, position;
} lane_sponge;

HS_INLINE lane_words gather_words(const uint8_t *const sources[LANES], size_t offset) {
  lane_words words = {0};
  EACH_LANE(lane) { words[lane] = hs_load64(sources[lane] + offset); }
  return words;
}

/* Loads `count` < 8 bytes at `offset` from each source, without reading outside its `length`
 * bytes. */
HS_INLINE lane_words gather_bytes(const uint8_t *const sources[LANES], size_t offset, size_t count,
                                  size_t length) {
  lane_words words = {0};
  if (length >= 8) {
    const size_t start = hs_min(offset, length - 8);
    words = gather_words(sources, start) >> (8 * (offset - start));
    return words & ((UINT64_C(1) << (8 * count)) - 1);
  }
  for (size_t i = 0; i < count; i++) {
    lane_words bytes = {0};
    EACH_LANE(lane) { bytes[lane] = sources[lane][offset + i]; }
    words |= bytes << (8 * i);
  }
  return words;
}

static void absorb_lanes(lane_sponge *sponge, const hs_strided_input *in) {
  const uint8_t *sources[LANES];
  EACH_LANE(lane) { sources[lane] = in->bytes + sponge->item_indices[lane] * in->stride; }
  const size_t length = in->length;
  const size_t rate = sponge->rate;
  size_t position = sponge->position;
  for (size_t offset = 0; offset < length;) {
    if (position % 8 == 0 && length - offset >= 8) {
      const size_t end = offset + hs_min((length - offset) & ~(size_t)7, rate - position);
      for (; offset < end; offset += 8, position += 8) {
        sponge->state[position / 8] ^= gather_words(sources, offset);
      }
    } else {
      const size_t count = hs_min(length - offset, 8 - position % 8);
      sponge->state[position / 8] ^= gather_bytes(sources, offset, count, length)
                                     << (position % 8 * 8);
      offset += count;
      position += count;
    }
    if (position == rate) {
      permute_lanes(sponge->state, sizeof(hs_keccak));
      position = 0;
    }
  }
  sponge->position = position;
}

static void squeeze_lanes(lane_sponge *sponge, uint8_t suffix, const hs_strided_output *out) {
  const size_t length = out->length;
  const size_t rate = sponge->rate;
  uint8_t *destinations[LANES];
  EACH_LANE(lane) { destinations[lane] = out->bytes + sponge->item_indices[lane] * out->stride; }
  sponge->state[sponge->position / 8] ^= (uint64_t)suffix << (sponge->position % 8 * 8);
  sponge->state[rate / 8 - 1] ^= (uint64_t)HS_SPONGE_FINAL_PADDING << 56;
  for (size_t offset = 0; offset < length;) {
    const size_t end = hs_min(length, offset + rate);
    const lane_words *words = sponge->state;
    permute_lanes(sponge->state, end == length ? end - offset : sizeof(hs_keccak));
    for (; offset + 8 <= end; offset += 8, words++) {
      EACH_LANE(lane) { hs_store64(destinations[lane] + offset, (*words)[lane]); }
    }
    for (unsigned shift = 0; offset < end; offset++, shift += 8) {
      EACH_LANE(lane) { destinations[lane][offset] = (uint8_t)((*words)[lane] >> shift); }
    }
  }
}

/* Assigns the next unskipped items, from *next_index, to the lanes of `sponge`. Returns false if no
 * item remains. */
HS_INLINE bool assign_next_items(lane_sponge *sponge, size_t *next_index, size_t count,
                                 const uint8_t *skip) {
  size_t assigned_count = 0;
  for (; assigned_count < LANES && *next_index < count; ++*next_index) {
    sponge->item_indices[assigned_count] = *next_index;
    assigned_count += !skip || !skip[*next_index];
  }
  for (size_t lane = assigned_count; assigned_count != 0 && lane < LANES; lane++) {
    sponge->item_indices[lane] = sponge->item_indices[0];
  }
  return assigned_count != 0;
}

static void lanes_hash_batch(const hs_keccak_batch *batch) {
  const hs_sponge *prefix = batch->prefix;
  lane_sponge sponge;
  sponge.rate = prefix->rate;
  for (size_t next_index = 0; assign_next_items(&sponge, &next_index, batch->count, batch->skip);) {
#pragma GCC unroll 25
    for (size_t i = 0; i < HS_KECCAK_WORDS; i++) {
      sponge.state[i] = (lane_words){0} + prefix->state.words[i];
    }
    sponge.position = prefix->position;
    for (size_t k = 0; k < HS_KECCAK_BATCH_MAX_PARTS && batch->parts[k].length != 0; k++) {
      absorb_lanes(&sponge, &batch->parts[k]);
    }
    squeeze_lanes(&sponge, prefix->suffix, &batch->out);
  }
}

static void lanes_absorb_squeeze_batch(hs_sponge *sponges, size_t count, const hs_strided_input *in,
                                       const hs_strided_output *out) {
  lane_sponge sponge;
  for (size_t next_index = 0; assign_next_items(&sponge, &next_index, count, nullptr);) {
    const hs_sponge *first_sponge = &sponges[sponge.item_indices[0]];
    const uint8_t *states[LANES];
    EACH_LANE(lane) {
      states[lane] = (const uint8_t *)sponges[sponge.item_indices[lane]].state.words;
    }
    for (size_t i = 0; i < HS_KECCAK_WORDS; i++) {
      sponge.state[i] = gather_words(states, 8 * i);
    }
    sponge.rate = first_sponge->rate;
    sponge.position = first_sponge->position;
    absorb_lanes(&sponge, in);
    if (out->length != 0) {
      squeeze_lanes(&sponge, first_sponge->suffix, out);
      continue;
    }
    for (size_t lane = 0; lane < LANES; lane++) {
      hs_sponge *item_sponge = &sponges[sponge.item_indices[lane]];
      for (size_t i = 0; i < HS_KECCAK_WORDS; i++) {
        item_sponge->state.words[i] = sponge.state[i][lane];
      }
      item_sponge->position = (uint8_t)sponge.position;
    }
  }
}

#endif
