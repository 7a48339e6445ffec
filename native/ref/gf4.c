/* The default for back ends without a gf4.c. gf4_word.h or gf4_element.h sets the number of points
 * that are evaluated in parallel. */
#include "kernels/gf4/bitsliced.h"
