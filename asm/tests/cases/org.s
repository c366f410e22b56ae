before: nop   ; => EA
.org $0080
fixed: lda fixed  ; => A5 80
  bne fixed       ; => D0 FC
: jmp :-          ; => 4C 84 00
  .res $89 - *, 1 ; => 01 01
  .align 2, 2
  .byte 3         ; => 03
  .align 2, 2     ; => 02
; Bytes in any segment move the address on.
.zeropage
  .res 5
.code
  .word *         ; => 90 00
.reloc
  .word *, before ; => 0E 80 00 80

.feature org_per_seg, pc_assignment, dollar_is_pc
* = $1234
.zeropage
free: .res 1
.code
  .word $, free   ; => 34 12 15 00
