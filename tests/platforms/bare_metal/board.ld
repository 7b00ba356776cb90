/* QEMU's mps2-an385. It loads each section where it runs, so nothing needs copying. */
SECTIONS {
  .text 0 : { KEEP(*(.vectors)) *(.text*) *(.rodata*) }
  .data 0x20000000 : { *(.data*) *(.bss*) }
  stack_top = 0x20010000;
}
