; A comma may follow the last parameter, and a `.define` may have none.
.macro one value,
  .byte value
.endmacro
.define NONE() 2
one NONE  ; => 02

.byte .definedmacro(one)  ; => 01
.delmacro one
.byte .definedmacro(one)  ; => 00

.undefine NONE
.define .ident("NONE") 3
.byte NONE  ; => 03
.undefine .ident("NONE")
NONE = 4
.byte NONE  ; => 04

; A `.repeat` runs to its end before the macro stops.
.macro count
  .repeat 3, round
    .byte round
    .exitmacro
  .endrepeat
  brk
.endmacro
count  ; => 00 01 02

.macro deep level
  .if level > 0
    deep level - 1
  .else
    nop
  .endif
.endmacro
deep 250  ; => EA
