/* WebAssembly has no AES instructions, so this back end uses only the bitsliced implementation, on
 * vectors. */
#include "ref/aes.c" // NOLINT(bugprone-suspicious-include)
