#include "tools/m4/board.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { MAX_ARGUMENTS = 32, GET_COMMAND_LINE = 0x15, INSTRUCTIONS_PER_TICK = 40, RELOAD = 0xFFFFFF };
#define STACK_PATTERN 0xA5C3965AU

typedef struct systick {
  volatile uint32_t control, reload, value;
} systick;
#define SYSTICK ((systick *)0xE000E010)

int main(int argc, char **argv);
void initialise_monitor_handles(void);
void board_reset(void);
void *board_sbrk(ptrdiff_t bytes) __asm__("_sbrk");
extern uint8_t end[];

static volatile uint32_t wrap_count;

void *board_sbrk(ptrdiff_t bytes) {
  static uint8_t *heap_end = end;
  if (bytes > (intptr_t)board_stack_limit - (intptr_t)heap_end) {
    return (void *)-1; // NOLINT(performance-no-int-to-ptr): sbrk's error value
  }
  heap_end += bytes;
  return heap_end - bytes;
}

/* Splits the semihosting command line at spaces into `argv`, and returns argc. */
static int read_arguments(char **argv) {
  static char line[1024];
  const uintptr_t block[2] = {(uintptr_t)line, sizeof line};
  __asm__ volatile("mov r0, %0\n mov r1, %1\n bkpt 0xAB"
                   :
                   : "i"(GET_COMMAND_LINE), "r"(block)
                   : "r0", "r1", "memory");
  int argc = 0;
  for (char *word = strtok(line, " "); word && argc < MAX_ARGUMENTS; word = strtok(NULL, " ")) {
    argv[argc++] = word;
  }
  return argc;
}

void board_reset(void) {
  static char *argv[MAX_ARGUMENTS + 1];
  initialise_monitor_handles();
  board_paint_stack();
  const int status = main(read_arguments(argv), argv);
  fflush(stdout);
  if (*board_stack_limit != STACK_PATTERN) {
    fputs("stack overflow: the word at board_stack_limit was overwritten\n", stderr);
    _exit(1);
  }
  _exit(status);
}

static void handle_fault(void) {
  fputs("HardFault or NMI exception\n", stderr);
  _exit(1);
}

static void handle_systick(void) { wrap_count++; }

__attribute__((section(".vectors"), used)) static const struct {
  uint32_t *stack;
  void (*handlers[15])(void);
} vectors = {board_stack_top, {board_reset, handle_fault, handle_fault, [14] = handle_systick}};

// NOLINTBEGIN(clang-analyzer-core.FixedAddressDereference): SysTick is memory-mapped
void board_start_counting(void) {
  SYSTICK->reload = RELOAD;
  SYSTICK->value = 0;
  SYSTICK->control = 7;
  while (SYSTICK->value == 0) {
  }
  wrap_count = 0;
}

uint64_t board_stop_counting(void) {
  const uint32_t value = SYSTICK->value;
  SYSTICK->control = 0;
  return ((uint64_t)wrap_count * (RELOAD + 1) + RELOAD - value) * INSTRUCTIONS_PER_TICK;
}
// NOLINTEND(clang-analyzer-core.FixedAddressDereference)

uintptr_t board_paint_stack(void) {
  uintptr_t top = 0;
  __asm__ volatile("mov %0, sp" : "=r"(top));
  for (volatile uint32_t *word = board_stack_limit; (uintptr_t)word < top; word++) {
    *word = STACK_PATTERN;
  }
  return top;
}

size_t board_get_stack_usage(uintptr_t top) {
  const volatile uint32_t *word = board_stack_limit;
  while (*word == STACK_PATTERN) {
    word++;
  }
  return top - (uintptr_t)word;
}
