/* AES on AES-NI. */
#include "kernels/aes/instructions.h"

const hs_aes_path hs_aes_instructions = {as_it_is,     as_it_is, schedule_each,
                                         encrypt_each, fold,     2 * IN_FLIGHT};
