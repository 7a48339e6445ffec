/* Prints the stack usage of firmware_check() on the board. Link with --wrap=firmware_check. */
#include <stdio.h>

#include "../example/firmware.h"
#include "../tools/m4/board.h"

headsign_status call_firmware_check(firmware_reader read, void *image, const uint8_t *signature,
                                    size_t signature_bytes) __asm__("__real_firmware_check");
headsign_status measure_firmware_check(firmware_reader read, void *image, const uint8_t *signature,
                                       size_t signature_bytes) __asm__("__wrap_firmware_check");

headsign_status measure_firmware_check(firmware_reader read, void *image, const uint8_t *signature,
                                       size_t signature_bytes) {
  const uintptr_t top = board_paint_stack();
  const headsign_status status = call_firmware_check(read, image, signature, signature_bytes);
  printf("stack = %lu\n", (unsigned long)board_get_stack_usage(top));
  return status;
}
