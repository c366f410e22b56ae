label:
.byte .const(1), .const(label), .const(* - label), .const(later)  ; => 01 00 01 00
.byte .referenced(label), .referenced(unused)  ; => 01 00
.ifnref unused
  .ifnconst later
    .ifp02
      nop  ; => EA
    .endif
  .endif
.endif
.ifpc02
  brk
.endif

; What follows the name of an `.ifdef` that fails is not read.
.ifdef absent && label
  brk
.endif
later = 1

.byte .ismnemonic(lda), .ismnemonic(lax)  ; => 01 00
.byte .asize, .isize, >.version  ; => 08 08 03
; Only the low 32 bits of a condition count.
.if $10000 * $10000
  brk
.elseif $80000000 * 2 + 1
  nop  ; => EA
.endif
.if 0
  1st $1G
.endif
.end
brk
