/* Start-up code and measurements for QEMU's mps2-an386, on which the tools run bare-metal. */
#ifndef HEADSIGN_TOOLS_BOARD_H
#define HEADSIGN_TOOLS_BOARD_H

#include <stddef.h>
#include <stdint.h>

extern uint32_t board_stack_top[], board_stack_limit[];

/* Counts instructions, to the nearest 40, when QEMU runs with -icount shift=0. */
void board_start_counting(void);
uint64_t board_stop_counting(void);

/* Fills the unused stack with a pattern, and returns the stack pointer. */
uintptr_t board_paint_stack(void);

/* Returns the stack's high-water mark in bytes below `top`, the result of board_paint_stack. */
size_t board_get_stack_usage(uintptr_t top);

#endif
