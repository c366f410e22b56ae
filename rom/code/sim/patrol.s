; A patrol walks to the end of its floor and back once in each turn of the room
; clock. It has no state of its own.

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
  tax
  unless_overlapping player_x, PLAYER_WIDTH, PATROL_LEFT, PATROL_WIDTH, done
  txa
  clc
  adc #CELL_SIZE / 2
  jmp harm_lightly
done:
  rts
.endproc

;; In: Y = hazard
;; Out: A = ticks into its walk, with N set on the way back, to the left
.proc patrol_time
  .assert CLOCK_PERIOD = 256, error, "the walk turns at the clock's sign bit"
  lda room_clock
  clc
  adc hazard_phase,y
  rts
.endproc

;; In: Y = hazard
;; Out: A = left of its picture
;; Clobbers: scratch to scratch+1
.proc patrol_x
  way = scratch                   ; how far along, 0 to 254 in 256ths
  cells = scratch + 1

  jsr patrol_time
  bpl :+
    eor #$FF
: asl
  sta way
  lda hazard_reach,y
  column_of_x
  sta cells

  ; way * cells / 16, by shifts and adds
  lda #0
  .repeat 4
    lsr cells
    bcc :+
      clc
      adc way
  : ror
  .endrepeat
  clc
  adc hazard_x,y
  rts
.endproc
