; A leaper waits in its pit, bubbles as a warning, and jumps up to its mark.

; Its cycle, in ticks.
LEAPER_PERIOD   = 128
LEAPER_LEAPS_AT = 64
LEAPER_WARNS_AT = LEAPER_LEAPS_AT - WARNING_TICKS
.assert CLOCK_PERIOD .mod LEAPER_PERIOD = 0, error, "a leaper must repeat with the room clock"
.assert LEAPER_WARNS_AT >= 0, error, "WARNING_MS is too long for a leaper's cycle"

.code

;; In: Y = hazard
;; Clobbers: A, X, Y, scratch to scratch+4
.proc leaper_update
  jsr leaper_locate
  and #POSE_STRIKING
  beq done
  jmp flier_meet
done:
  rts
.endproc

;; As for `hazard_locate`. Its home is the top of its jump.
.proc leaper_locate
  HALF = (::LEAPER_PERIOD - ::LEAPER_LEAPS_AT) / 2

  lda hazard_x,y
  sta located_x
  jsr hazard_time
  and #LEAPER_PERIOD - 1
  cmp #LEAPER_LEAPS_AT
  bcs leaping

  tax
  lda hazard_y,y                  ; the last row of the grid: its bubbles must be in sight
  adc hazard_reach,y              ; carry is clear
  sbc #CELL_SIZE - 1              ; and still is
  sta located_y
  .assert POSE_CALM = 0 && POSE_WARNING = 1, error, "the pose is a carry"
  cpx #LEAPER_WARNS_AT
  lda #0
  rol
  rts

leaping:
  ldx #POSE_STRIKING | POSE_RETURNING
  sbc #LEAPER_LEAPS_AT + HALF     ; carry is set
  bcs :+
    ldx #POSE_STRIKING
    eor #$FF                      ; still rising: the way up mirrors the way down
: stx located_y                   ; for want of a register
  tax
  lda drops,x
  ldx hazard_reach,y
  jsr part_of_reach
  clc
  adc hazard_y,y
  ldx located_y                   ; the pose again
  sta located_y
  txa
  rts

; 256ths of its reach, by ticks from the top.
drops:
  .repeat HALF, tick
    .byte tick * (tick + 1) * 255 / (HALF * (HALF - 1))
  .endrepeat
.endproc
