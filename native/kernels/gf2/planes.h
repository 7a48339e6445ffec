/* GF(2)-linear maps with byte shuffles, for every back end that has a vector.h.
 *
 * A plane is a vector that contains the byte at one offset of each of VECTOR_BYTES items. A shuffle
 * uses the plane's nibbles as indices into a public table in a register, so no address depends on
 * an item. The nibbles of four planes fit in the registers. */
#ifndef HEADSIGN_KERNELS_GF2_PLANES_H
#define HEADSIGN_KERNELS_GF2_PLANES_H

#include "kernels/gf2/gf2.h"
#include "kernels/transpose.h"

typedef uint8_t table __attribute__((vector_size(LANE_BYTES)));

/* The contributions of an input byte's low and high nibble to one output byte. */
typedef struct byte_tables {
  table low, high;
} byte_tables;

/* kernels/gf2/vector.c defines the next three functions, which kernels/gf2n/shuffles.h also uses. A
 * group is the at most VECTOR_BYTES items with indices in [first_item, count). */

/* Loads bytes `offset` to `offset` + 15 of a group's items of `in` into `planes`. A partial group
 * repeats its last item. */
void hs_load_planes(vec planes[LANE_BYTES], const hs_strided_input *in, size_t offset,
                    size_t first_item, size_t count);

/* XORs `planes` into a group's items of `out`. Reads out->length planes, rounded up to a multiple
 * of 16. */
void hs_add_planes(const vec *planes, const hs_strided_output *out, size_t first_item,
                   size_t count);

/* Builds `tables` for 16 linear maps on bytes. Byte i of images[b] is the image of bit b under map
 * i. */
void hs_build_byte_tables(byte_tables tables[LANE_BYTES], const table images[8]);

typedef struct nibbles {
  vec low, high;
} nibbles;

HS_INLINE nibbles split_nibbles(vec plane) {
  return (nibbles){plane & 15, (vec)((vec_u16)plane >> 4) & 15};
}

HS_INLINE vec apply_byte_map(const byte_tables *tables, nibbles input) {
  return vec_lookup((const uint8_t *)&tables->low, input.low) ^
         vec_lookup((const uint8_t *)&tables->high, input.high);
}

#endif
