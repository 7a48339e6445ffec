/* The headsign_stream_* functions, which hash a message incrementally. */
#include "kernels/keccak/hasher.h"

/* Marks an open stream. An uninitialized stream is unlikely to contain this value. */
static constexpr uint64_t OPEN_MAGIC = 0x6D61657274736873;

/* The union reinterprets the caller's opaque words without violating strict aliasing. */
typedef union stream_state {
  headsign_stream stream;
  struct {
    uint64_t magic;
    hs_hasher hasher;
  };
} stream_state;
static_assert(sizeof(stream_state) == sizeof(headsign_stream));

static bool load_state(stream_state *state, const headsign_stream *stream) {
  if (!stream) {
    return false;
  }
  state->stream = *stream;
  return state->magic == OPEN_MAGIC;
}

static headsign_status close_stream(headsign_stream *stream, headsign_status status) {
  if (stream) {
    *stream = (headsign_stream){};
  }
  return status;
}

headsign_status headsign_stream_start(headsign_stream *stream, headsign_hash hash) {
  if (!stream || !hs_is_valid_hash(hash)) {
    return close_stream(stream, HEADSIGN_INVALID_ARGUMENT);
  }
  if (!headsign_kernels(0)) {
    return close_stream(stream, HEADSIGN_UNSUPPORTED);
  }
  stream_state state = {.stream = {}};
  state.magic = OPEN_MAGIC;
  hs_hasher_init(&state.hasher, hash);
  *stream = state.stream;
  return HEADSIGN_OK;
}

headsign_status headsign_stream_add(headsign_stream *stream, const uint8_t *chunk,
                                    size_t chunk_bytes) {
  stream_state state;
  if (!load_state(&state, stream) || (!chunk && chunk_bytes != 0)) {
    return close_stream(stream, HEADSIGN_INVALID_ARGUMENT);
  }
  if (chunk_bytes != 0) {
    hs_hasher_update(&state.hasher, chunk, chunk_bytes);
  }
  *stream = state.stream;
  return HEADSIGN_OK;
}

headsign_status headsign_stream_finish(headsign_stream *stream, headsign_digest *digest) {
  if (digest) {
    *digest = (headsign_digest){.hash = HEADSIGN_NO_HASH};
  }
  stream_state state;
  if (!load_state(&state, stream) || !digest) {
    return close_stream(stream, HEADSIGN_INVALID_ARGUMENT);
  }
  digest->hash = state.hasher.hash;
  hs_hasher_final(&state.hasher, digest->bytes, sizeof digest->bytes);
  return close_stream(stream, HEADSIGN_OK);
}
