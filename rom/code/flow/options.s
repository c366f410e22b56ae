; The assists.

.zeropage
option_steady:    .res 1          ; non-zero for a steady tint in place of flicker and flash
protection_ticks: .res 1          ; what `hurt_timer` holds on the first tick of a protection

.code

;; Clobbers: A
.proc options_init
  lda #PROTECT_TICKS
  sta protection_ticks
  rts
.endproc
