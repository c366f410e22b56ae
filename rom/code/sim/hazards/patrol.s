; A patrol walks to the end of its floor and back once in each turn of the room
; clock.

; The part of its 16 by 16 picture that hurts, in pixels.
PATROL_LEFT   = 2
PATROL_WIDTH  = 12
PATROL_TOP    = 7
PATROL_HEIGHT = 9

.code

;; In: Y = hazard
;; Clobbers: A, X, Y, scratch to scratch+4
.proc patrol_update
  lda hazard_y,y
  unless_overlapping player_y, PLAYER_HEIGHT, PATROL_TOP, PATROL_HEIGHT, done
  jsr patrol_x
  tax                             ; the test clobbers A
  unless_overlapping player_x, PLAYER_WIDTH, PATROL_LEFT, PATROL_WIDTH, done
  txa
  clc
  adc #CELL_SIZE / 2              ; its middle, which the player is knocked away from
  jmp harm_lightly
done:
  rts
.endproc

;; As for `hazard_locate`.
.proc patrol_locate
  jsr patrol_x
  sta located_x
  lda hazard_y,y
  sta located_y
  jsr hazard_time
  and #POSE_RETURNING             ; the time's top bit: the second half is the way back
  rts
.endproc

;; In: Y = hazard
;; Out: A = left of its picture
;; Clobbers: X, scratch to scratch+1
.proc patrol_x
  .assert CLOCK_PERIOD = 256, error, "the walk turns at the clock's sign bit"
  jsr hazard_time
  bpl :+
    eor #$FF                      ; the way back mirrors the way out
: asl                             ; 128 ticks make 256ths of the way
  ldx hazard_reach,y
  jsr part_of_reach
  clc
  adc hazard_x,y
  rts
.endproc
