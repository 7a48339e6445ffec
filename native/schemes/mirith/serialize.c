/* A serialized matrix is the full bytes of each column, followed by the last row if the row count
 * is odd. If the matrix starts at a high nibble, its last entry is moved to that nibble, so that
 * the remaining entries are byte-aligned. */
#include "schemes/mirith/serialize.h"

/* Sets nibble `index` to `value`. An even `index` also zeroes the high nibble of that byte. */
static void append_nibble(uint8_t *bytes, size_t index, uint8_t value) {
  bytes[index / 2] = index % 2 ? (uint8_t)((bytes[index / 2] & 15) | value << 4) : value;
}

void hs_mirith_write_matrix(mirith_nibble_stream *stream, mirith_matrix A) {
  const mirith_shape shape = *A.shape;
  const size_t full_bytes = shape.rows / 2;
  size_t count = shape.rows * shape.columns;
  if (shape.columns == 0) {
    return;
  }
  uint8_t entries[MIRITH_MAX_MATRIX_BYTES];
  if (shape.rows % 2 == 0) {
    hs_copy_bytes(entries, A.bytes, shape.bytes);
  } else {
    for (size_t column = 0; column < shape.columns; column++) {
      for (size_t i = 0; i < full_bytes; i++) {
        entries[column * full_bytes + i] = A.bytes[column * shape.column_bytes + i];
      }
      append_nibble(entries + shape.columns * full_bytes, column,
                    A.bytes[column * shape.column_bytes + full_bytes] & 15);
    }
  }
  if (stream->nibble_count % 2) {
    append_nibble(stream->bytes, stream->nibble_count++, mirith_get_nibble(entries, --count));
  }
  hs_copy_bytes(stream->bytes + stream->nibble_count / 2, entries, count / 2);
  stream->nibble_count += count;
  if (count % 2) {
    append_nibble(stream->bytes, stream->nibble_count - 1, mirith_get_nibble(entries, count - 1));
  }
}

void hs_mirith_read_matrix(mirith_nibble_stream *stream, mirith_matrix A) {
  const mirith_shape shape = *A.shape;
  const size_t full_bytes = shape.rows / 2;
  const size_t count = shape.rows * shape.columns;
  const size_t leading_nibbles = stream->nibble_count % 2;
  uint8_t entries[MIRITH_MAX_MATRIX_BYTES];
  hs_copy_bytes(entries, stream->bytes + (stream->nibble_count + 1) / 2,
                (count - leading_nibbles + 1) / 2);
  if (leading_nibbles) {
    append_nibble(entries, count - 1, mirith_get_nibble(stream->bytes, stream->nibble_count));
  }
  stream->nibble_count += count;
  if (shape.rows % 2 == 0) {
    hs_copy_bytes(A.bytes, entries, shape.bytes);
    return;
  }
  for (size_t column = 0; column < shape.columns; column++) {
    for (size_t i = 0; i < full_bytes; i++) {
      A.bytes[column * shape.column_bytes + i] = entries[column * full_bytes + i];
    }
    A.bytes[column * shape.column_bytes + full_bytes] =
        mirith_get_nibble(entries + shape.columns * full_bytes, column);
  }
}
