#include "schemes/faest/places.h"

#include "schemes/faest/small_fields.h"
#include "vole/bit_matrix.h"

/* The bilinear multiplication algorithm of each kind of place, as a zero-terminated list of gates.
 * A mask is the linear form that a gate applies to the residues of both operands. PAIR(f, g) is two
 * gates, with the forms (f, g) and (g, f). A short product computes only the low coefficients. */
#define PAIR(f, g) (0x8000 | (f)), g
static const uint16_t short_product_3[] = {2, 1, 3, PAIR(1, 4), 0};
static const uint16_t short_product_5[] = {8, 4, 0xC, 2, 1, 3, 0xA, 5, 0xF, PAIR(1, 0x10), 0};
static const uint16_t full_product_3[] = {4, 1, 7, 6, 5, 3, 0};
static const uint16_t full_product_4[] = {8, 4, 0xC, 2, 1, 3, 0xA, 5, 0xF, 0};
static const uint16_t full_product_5[] = {0x1F, 0x1D, 0x17, 0x1B, 0xD, 0x16, 0x18,
                                          3,    0x11, 0x10, 8,    2,   1,    0};
static const uint16_t full_product_7[] = {0x40, 1,    0x2A, 0x7F, 0x55, PAIR(0x7F, 0x4C),
                                          0x36, 0x6D, 0x5B, 0x74, 0x69, 0x27,
                                          0x4E, 0x1D, 0x53, 0x5C, 0x39, 0x17,
                                          0x2E, 0x65, 0x4B, 0};
static const uint16_t full_product_9[] = {0x80,  0x100, 0x180, PAIR(0x100, 0x40),
                                          2,     1,     3,     PAIR(1, 4),
                                          0xAA,  0x1FF, 0x155, PAIR(0x1FF, 0xCC),
                                          0x1B6, 0x16D, 0xDB,  0x74,
                                          0xE9,  0x1A7, 0x14E, 0x9D,
                                          0x1D3, 0x5C,  0xB9,  0x197,
                                          0x12E, 0xE5,  0x1CB, 0};

/* GF(2^6) or GF(2^8) as an extension GF(4)[z], the F4 tower of Appendix B.3. Bits 2j and 2j + 1 of
 * an element are its coefficient of z^j. */
typedef struct tower_field {
  uint8_t degree, reduction; /* z^degree = reduction */
  uint8_t forms[9]; /* the GF(4)-linear form of each GF(4) multiplication, zero-terminated */
} tower_field;

#define GF4_VECTOR(c0, c1, c2, c3) ((c0) | (c1) << 2 | (c2) << 4 | (c3) << 6)
static const tower_field tower_degree_6 = {3,
                                           GF4_VECTOR(1, 0, 1, 0),
                                           {GF4_VECTOR(1, 0, 0, 0), GF4_VECTOR(1, 1, 1, 0),
                                            GF4_VECTOR(1, 2, 3, 0), GF4_VECTOR(1, 3, 2, 0),
                                            GF4_VECTOR(0, 0, 1, 0)}};
static const tower_field tower_degree_8 = {4,
                                           GF4_VECTOR(1, 0, 1, 2),
                                           {GF4_VECTOR(1, 0, 0, 0), GF4_VECTOR(1, 1, 1, 1),
                                            GF4_VECTOR(1, 2, 3, 1), GF4_VECTOR(1, 3, 2, 1),
                                            GF4_VECTOR(0, 0, 0, 1), GF4_VECTOR(1, 0, 1, 2),
                                            GF4_VECTOR(0, 1, 2, 2), GF4_VECTOR(1, 1, 3, 0)}};

typedef struct gate_builder {
  const faest_params *p;
  const faest_crt_tables *tables;
  size_t gate_count;
  /* Entry i is the residue of x^i at the current place. */
  uint16_t monomial_residues[8 * FAEST_MAX_LAMBDA_BYTES];
} gate_builder;

/* Multiplies each GF(4) coefficient of `a` by the GF(4) element `scalar`. */
static uint32_t scale_gf4_vector(uint32_t a, uint32_t scalar) {
  const uint32_t high = a >> 1 & 0x55;
  return (scalar & 1 ? a : 0) ^ (scalar & 2 ? ((a & 0x55) ^ high) << 1 | high : 0);
}

static uint32_t multiply_in_tower(const tower_field *field, uint32_t a, uint32_t b) {
  const unsigned bit_count = 2U * field->degree;
  uint32_t product = 0;
  for (; b != 0; b >>= 2) {
    product ^= scale_gf4_vector(a, b & 3);
    a = (a << 2 & ((1U << bit_count) - 1)) ^
        scale_gf4_vector(field->reduction, a >> (bit_count - 2));
  }
  return product;
}

/* Returns the lexicographically first root of q in `field`, comparing the coefficients of z^0
 * first. */
static uint32_t find_first_root(const tower_field *field, uint32_t q) {
  for (uint32_t candidate_index = 0;; candidate_index++) {
    uint32_t root = 0;
    uint32_t value = 0;
    for (unsigned j = 0; j < field->degree; j++) {
      root = root << 2 | (candidate_index >> 2 * j & 3);
    }
    for (unsigned i = hs_floor_log2(q) + 1; i-- > 0;) {
      value = multiply_in_tower(field, value, root) ^ (q >> i & 1);
    }
    if (value == 0) {
      return root;
    }
  }
}

/* Returns whether q is irreducible and is not one of the tree moduli M_i. */
[[nodiscard]] static bool is_unused_irreducible(const gate_builder *builder, uint32_t q) {
  for (size_t i = 0; i < builder->p->tau; i++) {
    if (hs_load32(builder->tables->M + 4 * i) == q) {
      return false;
    }
  }
  for (uint32_t divisor = 2; 2 * hs_floor_log2(divisor) <= hs_floor_log2(q); divisor++) {
    if (hs_faest_reduce_polynomial(q, hs_floor_log2(q) + 1, divisor) == 0) {
      return false;
    }
  }
  return true;
}

/* Returns the least unused irreducible polynomial that is greater than q. */
static uint32_t find_next_irreducible(const gate_builder *builder, uint32_t q) {
  do {
    q = (q + 1) | 1;
  } while (!is_unused_irreducible(builder, q));
  return q;
}

/* Sets builder->monomial_residues[i] to x^i mod q, or to (x + 1)^i mod q if `shifted`, which maps
 * the place (x + 1)^e to x^e. */
static void set_monomial_residues(gate_builder *builder, uint32_t q, bool shifted) {
  uint32_t residue = 1;
  for (size_t i = 0; i < builder->p->lambda; i++) {
    builder->monomial_residues[i] = (uint16_t)residue;
    residue = residue << 1 ^ (shifted ? residue : 0);
    residue ^= residue >> hs_floor_log2(q) ? q : 0;
  }
}

/* Writes to `out` the linear form that applies `mask` to the residue of a `bit_count`-bit
 * polynomial at the current place. */
static void write_linear_form(const gate_builder *builder, uint8_t *out, uint32_t mask,
                              size_t bit_count) {
  for (size_t i = 0; i < bit_count; i++) {
    out[i / 8] |= (uint8_t)(__builtin_parity(mask & builder->monomial_residues[i]) << i % 8);
  }
}

/* Appends the gate with the masks f and g to F and G_lifted. The residue at infinity is the top
 * three coefficients, highest first, of u_bar (lambda bits) or of Delta (n_Delta bits). */
static void add_gate(gate_builder *builder, uint32_t f, uint32_t g, bool at_infinity) {
  const faest_params *p = builder->p;
  uint8_t *F_row = builder->tables->F + builder->gate_count * p->lambda_bytes;
  uint8_t *G_row = builder->tables->G_lifted + builder->gate_count++ * p->lambda_bytes;
  if (at_infinity) {
    for (size_t i = 0; i < 3; i++) {
      hs_xor_bits(F_row, p->lambda - 1 - i, f >> i & 1, 1);
      hs_xor_bits(G_row, p->n_Delta - 1 - i, g >> i & 1, 1);
    }
  } else {
    write_linear_form(builder, F_row, f, p->lambda);
    write_linear_form(builder, G_row, g, p->n_Delta);
  }
}

static void add_algorithm_gates(gate_builder *builder, const uint16_t *algorithm,
                                bool at_infinity) {
  for (; *algorithm != 0; algorithm++) {
    const uint32_t mask = *algorithm & 0x7FFF;
    if (mask != *algorithm) {
      add_gate(builder, mask, *++algorithm, at_infinity);
    }
    add_gate(builder, *algorithm, mask, at_infinity);
  }
}

/* Adds the place q, where a polynomial's residue is its value at a root of q in `field`. Each GF(4)
 * multiplication requires three gates, by Karatsuba's method. */
static void add_tower_place(gate_builder *builder, const tower_field *field, uint32_t q) {
  const uint32_t root = find_first_root(field, q);
  builder->monomial_residues[0] = 1;
  for (size_t i = 1; i < builder->p->lambda; i++) {
    builder->monomial_residues[i] =
        (uint16_t)multiply_in_tower(field, builder->monomial_residues[i - 1], root);
  }
  for (const uint8_t *form = field->forms; *form != 0; form++) {
    const uint32_t form_times_omega = scale_gf4_vector(*form, 2);
    const uint32_t low = (*form & 0x55U) | (form_times_omega & 0x55) << 1;
    const uint32_t high = (*form >> 1 & 0x55U) | (form_times_omega & 0xAA);
    add_gate(builder, low, low, false);
    add_gate(builder, high, high, false);
    add_gate(builder, low ^ high, low ^ high, false);
  }
}

/* Adds as places the `place_count` smallest unused irreducible polynomials of degree `degree`.
 * `algorithm` is null for degrees 6 and 8, which use the F4 tower. */
static void add_places(gate_builder *builder, unsigned degree, size_t place_count,
                       const uint16_t *algorithm) {
  for (uint32_t q = 1U << degree; place_count > 0; place_count--) {
    q = find_next_irreducible(builder, q);
    if (algorithm) {
      set_monomial_residues(builder, q, false);
      add_algorithm_gates(builder, algorithm, false);
    } else {
      add_tower_place(builder, degree == 6 ? &tower_degree_6 : &tower_degree_8, q);
    }
  }
}

void hs_faest_derive_places(const faest_crt_tables *tables, const faest_params *p,
                            uint8_t *residue_map) {
  gate_builder builder = {.p = p, .tables = tables};
  uint32_t q = 0;
  for (size_t i = 0; i < p->tau; i++) {
    const size_t d_i = faest_get_depth(p, i);
    // NOLINTNEXTLINE(clang-analyzer-core.BitwiseShift): d_i is between 7 and 12
    q = find_next_irreducible(&builder, q >> d_i == 1 ? q : 1U << d_i);
    hs_store32(tables->M + 4 * i, q);
    set_monomial_residues(&builder, q, false);
    for (size_t t = 0; t < d_i; t++, residue_map += p->lambda_bytes) {
      write_linear_form(&builder, residue_map, 1U << t, p->lambda);
    }
  }
  add_algorithm_gates(&builder, short_product_3, true); /* infinity, with multiplicity 3 */
  set_monomial_residues(&builder, 0x20, false);         /* the place x^5 */
  add_algorithm_gates(&builder, short_product_5, false);
  set_monomial_residues(&builder, 0x20, true); /* the place (x + 1)^5 */
  add_algorithm_gates(&builder, short_product_5, false);
  set_monomial_residues(&builder, 0x15, false); /* the place (x^2 + x + 1)^2 */
  add_algorithm_gates(&builder, full_product_4, false);
  add_places(&builder, 3, 2, full_product_3);
  add_places(&builder, 4, 3, full_product_4);
  add_places(&builder, 5, 6, full_product_5);
  add_places(&builder, 6, 9, nullptr);
  if (p->lambda == 256 && p->d_0 == 8) {
    /* Of the 30 irreducible polynomials of degree 8, 17 polynomials are tree moduli M_i, so only 13
     * polynomials are available as gate places. */
    add_places(&builder, 7, 2, full_product_7);
    add_places(&builder, 8, 13, nullptr);
    add_places(&builder, 9, 2, full_product_9);
  } else {
    /* With lambda / 8 - 15 places of degree 8, the gate places' degrees sum to lambda - 1. */
    add_places(&builder, 8, p->lambda_bytes - 15, nullptr);
  }
}
