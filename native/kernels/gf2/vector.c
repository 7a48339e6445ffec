/* GF(2) matrix-vector products with byte shuffles, vectorized across the items. The matrix is
 * partitioned into tiles; a tile is the 16 byte maps from four input bytes to four output bytes. */
#include "kernels/gf2/gf2.h"

#include "kernels/gf2/planes.h"

enum { MAX_GROUPS = 256 / VECTOR_BYTES /* groups per load or computation of a tile */ };

void hs_load_planes(vec planes[LANE_BYTES], const hs_strided_input *in, size_t offset,
                    size_t first_item, size_t count) {
  const size_t stride = in->stride;
  const size_t last_offset = (count - 1) * stride;
  const uint8_t *bytes = in->bytes + offset;
  vec interleaved[LANE_BYTES];
  size_t start = first_item * stride;
  for (vec *destination = interleaved; destination != interleaved + LANE_BYTES;
       destination += QUAD, start += stride) {
    vec rows[QUAD];
    UNROLLED(k, QUAD) {
      const size_t row = start + QUAD * k * stride;
      rows[k] = vec_load_lanes(bytes + hs_min(row, last_offset),
                               bytes + hs_min(row + LANE_BYTES * stride, last_offset));
    }
    vec_interleave(pointer_barrier(destination), rows);
  }
  vec_half_transpose(planes, interleaved);
}

/* XORs `length` bytes of each row into its item at `destination`. Requires: `length` is a
 * compile-time constant, so that each item requires one load and one store. */
HS_INLINE void xor_rows(uint8_t *destination, size_t stride, const uint8_t *rows, size_t item_count,
                        size_t length) {
  for (size_t i = 0; i < item_count; i++, destination += stride) {
    const uint8_t *row = rows + (VECTOR_BYTES == LANE_BYTES
                                     ? i * LANE_BYTES
                                     : i % LANE_BYTES * VECTOR_BYTES + i / LANE_BYTES * LANE_BYTES);
    if (length == LANE_BYTES) {
      *(hs_block *)destination ^= *(const hs_block *)row;
    } else if (length == 4) {
      hs_store32(destination, hs_load32(destination) ^ hs_load32(row));
    } else {
      *destination ^= *row;
    }
  }
}

void hs_add_planes(const vec *planes, const hs_strided_output *out, size_t first_item,
                   size_t count) {
  const size_t item_count = hs_min(VECTOR_BYTES, count - first_item);
  const size_t stride = out->stride;
  const size_t length = out->length;
  uint8_t *destination = out->bytes + first_item * stride;
  vec interleaved[LANE_BYTES];
  vec rows[LANE_BYTES];
  for (size_t offset = 0; offset < length;) {
    if (offset % LANE_BYTES == 0) {
      vec_half_transpose(interleaved, planes + offset);
      vec_half_transpose(rows, interleaved);
    }
    const uint8_t *source = (const uint8_t *)rows + offset % LANE_BYTES;
    if (HS_WIDE_FIELDS && length - offset >= LANE_BYTES) {
      xor_rows(destination + offset, stride, source, item_count, LANE_BYTES);
      offset += LANE_BYTES;
    } else if (length - offset >= 4) {
      xor_rows(destination + offset, stride, source, item_count, 4);
      offset += 4;
    } else {
      xor_rows(destination + offset, stride, source, item_count, 1);
      offset++;
    }
  }
}

HS_INLINE vec zip_half(vec a, vec b, size_t half) {
  return value_barrier(half ? vec_zip_high(a, b) : vec_zip_low(a, b));
}

/* Partially built tables: `entries` contains the computed entries, and `images` contains the images
 * of the remaining bits, replicated to the same layout. */
typedef struct partial_tables {
  vec entries, images[4];
} partial_tables;

/* Doubles the size of one `half` of `source`, by interleaving each entry with that entry plus the
 * image of `bit`. */
HS_INLINE partial_tables double_table_size(partial_tables source, size_t bit, size_t half) {
  partial_tables destination = source;
  destination.entries = zip_half(source.entries, source.entries ^ source.images[bit], half);
  UNROLLED(b, 3) {
    if (b < bit) {
      destination.images[b] = zip_half(source.images[b], source.images[b], half);
    }
  }
  return destination;
}

/* With 32-byte vectors, one iteration builds the tables of both nibbles. */
[[gnu::noinline]] void hs_build_byte_tables(byte_tables tables[LANE_BYTES], const table images[8]) {
  for (size_t nibble = 0; nibble < sizeof *tables; nibble += VECTOR_BYTES) {
    const uint8_t *source = pointer_barrier((const uint8_t *)images + 4 * nibble);
    uint8_t *destination = pointer_barrier((uint8_t *)tables + nibble);
    partial_tables size_1 = {0};
    UNROLLED(b, 4) {
      size_1.images[b] = vec_load_lanes(source + b * LANE_BYTES, source + (4 + b) * LANE_BYTES);
    }
    UNROLLED(i, 2) {
      const partial_tables size_2 = double_table_size(size_1, 3, i);
      UNROLLED(j, 2) {
        const partial_tables size_4 = double_table_size(size_2, 2, j);
        UNROLLED(k, 2) {
          const partial_tables size_8 = double_table_size(size_4, 1, k);
          UNROLLED(l, 2) {
            vec_store_lanes(destination + (8 * i + 4 * j + 2 * k + l) * sizeof *tables, LANE_BYTES,
                            double_table_size(size_8, 0, l).entries);
          }
        }
      }
    }
  }
}

typedef struct tile {
  byte_tables maps[QUAD][QUAD]; /* indexed by input byte, then by output byte */
} tile;

static size_t count_quads(size_t bytes) { return (bytes + QUAD - 1) / QUAD; }

/* Builds the tiles for the four input bytes from `offset`. Entries outside the matrix are zero. */
[[gnu::noinline]] static void build_matrix_tiles(tile *tiles, const uint8_t *columns, size_t offset,
                                                 size_t input_bytes, size_t column_bytes) {
  typedef uint32_t words __attribute__((vector_size(LANE_BYTES)));
  const size_t valid_bytes = hs_min(QUAD, input_bytes - offset);
  const words valid_mask = (words)((words){0, 1, 2, 3} < (uint32_t)valid_bytes);
  const uint8_t *source[QUAD];
  UNROLLED(u, QUAD) {
    // NOLINTNEXTLINE(clang-analyzer-core.NullPointerArithm): callers pass `columns` or `tiles`
    source[u] = columns + 8 * (offset + hs_min(u, valid_bytes - 1)) * column_bytes;
  }
  for (size_t v = 0; v < column_bytes; v += QUAD, tiles++) {
    const size_t start = hs_min(v, column_bytes - QUAD);
    table images[8];
    for (size_t b = 0, i = start; b < 8; b++, i += column_bytes) {
      const words image = {hs_load32(source[0] + i), hs_load32(source[1] + i),
                           hs_load32(source[2] + i), hs_load32(source[3] + i)};
      images[b] = (table)(image >> (8 * (v - start)) & valid_mask);
    }
    hs_build_byte_tables((byte_tables *)tiles, images);
  }
}

[[gnu::noinline]] static void add_images(vec *sums, const vec planes[QUAD], const tile *tiles,
                                         size_t tile_count) {
  nibbles input[QUAD];
  UNROLLED(u, QUAD) { input[u] = split_nibbles(planes[u]); }
  for (const tile *end = tiles + tile_count; tiles != end; tiles++, sums += QUAD) {
    const tile *current_tile = pointer_barrier(tiles);
    vec *destination = pointer_barrier(sums);
    UNROLLED(v, QUAD) {
      vec sum = destination[v];
      UNROLLED(u, QUAD) { sum ^= apply_byte_map(&current_tile->maps[u][v], input[u]); }
      destination[v] = sum;
    }
  }
}

/* Uses the precomputed `tiles`, or builds each tile from `columns` if `tiles` is nullptr. */
[[gnu::noinline]] static void apply_tiles(const uint8_t *columns, const tile *tiles,
                                          const hs_strided_input *in, const hs_strided_output *out,
                                          size_t count) {
  const size_t column_tiles = count_quads(out->length);
  const size_t plane_count = QUAD * column_tiles;
  tile local_tiles[HS_GF2_MAX_COLUMN_BYTES / QUAD];
  vec inputs[MAX_GROUPS][LANE_BYTES];
  vec sums[MAX_GROUPS * HS_GF2_MAX_COLUMN_BYTES];
  for (size_t first_item = 0; first_item < count; first_item += (size_t)MAX_GROUPS * VECTOR_BYTES) {
    const size_t group_count =
        hs_min(MAX_GROUPS, (count - first_item + VECTOR_BYTES - 1) / VECTOR_BYTES);
    hs_zero_bytes((uint8_t *)sums, group_count * plane_count * VECTOR_BYTES);
    for (size_t offset = 0; offset < in->length; offset += QUAD) {
      if (!tiles) {
        build_matrix_tiles(local_tiles, columns, offset, in->length, out->length);
      }
      for (size_t group = 0; group < group_count; group++) {
        if (offset % LANE_BYTES == 0) {
          hs_load_planes(inputs[group], in, offset, first_item + group * VECTOR_BYTES, count);
        }
        add_images(sums + group * plane_count, &inputs[group][offset % LANE_BYTES],
                   tiles ? tiles + offset / QUAD * column_tiles : local_tiles, column_tiles);
      }
    }
    for (size_t group = 0; group < group_count; group++) {
      hs_add_planes(sums + group * plane_count, out, first_item + group * VECTOR_BYTES, count);
    }
  }
}

void hs_gf2_apply_matrix(const uint8_t *columns, hs_strided_input in, hs_strided_output out,
                         size_t count) {
  apply_tiles(columns, nullptr, &in, &out, count);
}

size_t hs_gf2_get_tables_bytes(size_t input_bytes, size_t column_bytes) {
  return count_quads(input_bytes) * count_quads(column_bytes) * sizeof(tile);
}

void hs_gf2_precompute_tables(void *tables, const uint8_t *columns, size_t input_bytes,
                              size_t column_bytes) {
  for (size_t offset = 0; offset < input_bytes; offset += QUAD) {
    build_matrix_tiles((tile *)tables + offset / QUAD * count_quads(column_bytes), columns, offset,
                       input_bytes, column_bytes);
  }
}

void hs_gf2_apply_tables(const void *tables, hs_strided_input in, hs_strided_output out,
                         size_t count) {
  apply_tiles(nullptr, tables, &in, &out, count);
}
