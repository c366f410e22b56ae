.proc outer
  nop            ; => EA
  .proc inner
    lda #1       ; => A9 01
  .endproc
@cheap: .word 0  ; => 00 00
  .byte .sizeof(@cheap)  ; => 02
.endproc
.byte .sizeof(outer), .sizeof(outer::inner)  ; => 06 02

; Only the label's own line counts, and a macro's bytes come after it.
.macro make
  rts
.endmacro
alone:
called: make  ; => 60
.byte .sizeof(alone), .sizeof(called)  ; => 00 00

; A scope with no bytes in its own segment has the size of those in the first other one.
.scope away
  .zeropage
  .res 7
  .rodata
  .res 2, 9
  .code
.endscope
.byte .sizeof(away)  ; => 02 09 09
