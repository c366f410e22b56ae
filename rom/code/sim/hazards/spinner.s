; A spinner's fireball circles its hub twice in each turn of the room clock,
; from straight above it. The hub and the arm do no harm.

SPINNER_RADIUS = 32               ; pixels

.code

;; In: Y = hazard
;; Clobbers: A, X, Y, scratch to scratch+4
.proc spinner_update
  jsr spinner_locate
  jmp flier_meet
.endproc

;; As for `hazard_locate`.
.proc spinner_locate
  angle = scratch

  jsr hazard_time
  asl                             ; two circles to a turn of the clock
  ldx hazard_reach,y              ; ANTICLOCKWISE, or 0
  beq :+
    eor #$FF
: sta angle
  jsr from_the_hub
  adc hazard_y,y
  sta located_y
  lda angle
  clc
  adc #256 / 4                    ; a quarter turn on, the same curve gives the other axis
  jsr from_the_hub
  adc hazard_x,y
  sta located_x
  lda #POSE_STRIKING
  rts

; In: A = angle. Out: A = signed pixels, with carry clear
from_the_hub:
  .assert SPINNER_RADIUS = 32, error, "two shifts make a swing as wide as the circle"
  jsr swing
  lsr
  lsr
  sec
  sbc #SPINNER_RADIUS
  clc
  rts
.endproc
