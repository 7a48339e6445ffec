/* GF(16) products for every back end that has a vector.h. */
#include "kernels/gf16/shuffles.h"

void hs_gf16_multiply_add(const hs_gf16_product *product) { multiply_add_with_shuffles(product); }
