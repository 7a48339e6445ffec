/* AES with the Armv8 AES instructions. */
#include "kernels/aes/hardware.h"

const hs_aes_impl hs_aes_hardware_impl = {return_blocks_unchanged,
                                          return_blocks_unchanged,
                                          expand_lane_keys,
                                          encrypt_with_lane_keys,
                                          fold_lanes,
                                          2 * INTERLEAVED_BLOCKS};
