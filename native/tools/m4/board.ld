/* QEMU's mps2-an386, limited to 256 KB of RAM unless a program defines board_ram_bytes. The stack
 * occupies the top 8 KB, and the heap ends at board_stack_limit. */
MEMORY {
  FLASH (rx) : ORIGIN = 0, LENGTH = 1M
  RAM (rw) : ORIGIN = 0x20000000, LENGTH = DEFINED(board_ram_bytes) ? board_ram_bytes : 256000
}
ENTRY(board_reset)
SECTIONS {
  .text : { KEEP(*(.vectors)) *(.text*) *(.rodata*) } > FLASH
  .ARM.exidx : { *(.ARM.exidx*) } > FLASH
  /* QEMU loads .data directly into zeroed RAM, so no start-up copy is needed. */
  .data : { *(.data*) } > RAM
  .bss : { *(.bss*) *(COMMON) . = ALIGN(8); } > RAM
  end = .;
  board_stack_top = ORIGIN(RAM) + LENGTH(RAM);
  board_stack_limit = board_stack_top - 8K;
}
