; Every open file's folder is searched, innermost first.
.include "outer/first.inc"  ; => 01

; A file that a macro includes is read after the rest of the macro.
.macro both
  .include "one.inc"
  .byte 2
  .include "three.inc"
.endmacro
both  ; => 02 03 01

; A negative length stands for the rest of the file.
.incbin "one.inc", 6, -1  ; => 31 0A
.include "nes.inc"
.word PPU_VRAM_IO, APU_PAD2  ; => 07 20 17 40
