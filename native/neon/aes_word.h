#include "kernels/aes/vector_word.h"
