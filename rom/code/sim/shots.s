; Shots, and the turrets that fire them. A shot is its own warning: it sparks at
; the muzzle, harmless, before it flies. So nothing can fire one unannounced.

SHOT_SIZE  = 8                    ; its picture, pixels
SHOT_INSET = 2                    ; the rim that does not hurt
SHOT_SPEED = 2                    ; pixels a tick

TURRET_PERIOD = 128               ; ticks
.assert CLOCK_PERIOD .mod TURRET_PERIOD = 0, error, "a turret must repeat with the room clock"

.code

;; Lights a level shot, in place of any that the slot holds.
;; In: X = slot, with its shot_x and shot_y set; A = side, bit 7 set for left
;; Clobbers: A
.proc shot_light
  asl                             ; the side, into the carry
  lda #SHOT_SPEED
  bcc :+
    lda #<-SHOT_SPEED
: sta shot_speed,x
  lda #0
  falls_into shot_light_falling
.endproc

;; In: X = slot, with its shot_x, shot_y and shot_speed set; A = its shot_fall
;; Clobbers: A
.proc shot_light_falling
  sta shot_fall,x
  lda #WARNING_TICKS
  sta shot_warning,x
  raise sim_events, EVENT_WARNING
  rts
.endproc

;; Clobbers: A, X, Y, scratch
.proc shots_update
  ldx #MAX_SHOTS - 1
next_shot:
  lda shot_y,x
  beq skip
  lda shot_warning,x
  beq fly
  dec shot_warning,x
  bne skip
  raise sim_events, EVENT_SHOT
  bne skip                        ; always
fly:
  jsr shot_fly
skip:
  dex
  bpl next_shot
  rts
.endproc

;; Moves a shot, and ends it at a wall, a pit or the screen's edge.
;; In: X = slot, which is kept
;; Clobbers: A, Y, scratch
.proc shot_fly
  column = scratch

  lda shot_x,x
  clc
  adc shot_speed,x
  sta shot_x,x
  cmp #256 - SHOT_SIZE + 1        ; either edge, since an x below 0 wraps
  bcs shot_end
  adc #SHOT_SIZE / 2              ; carry is clear
  column_of_x
  sta column
  lda shot_y,x
  clc
  adc shot_fall,x
  sta shot_y,x
  cmp #PIT_Y
  bcs shot_end
  adc #SHOT_SIZE / 2              ; carry is clear; only its middle meets walls
  and #$F0
  ora column
  tay
  lda room_cells,y
  jsr cell_is_solid
  bne shot_end
  rts
.endproc

;; In: X = slot, which is kept
;; Clobbers: A
.proc shot_end
  lda #0
  sta shot_speed,x
  sta shot_fall,x
  sta shot_x,x
  sta shot_y,x
  sta shot_warning,x
  rts
.endproc

;; The mercy clear.
;; Clobbers: A, X
.proc shots_clear
  ldx #MAX_SHOTS - 1
next_shot:
  jsr shot_end
  dex
  bpl next_shot
  rts
.endproc

;; A shot that lands is spent. One that is ignored flies on.
;; Clobbers: A, X, Y, scratch
.proc shots_harm
  HURTING = SHOT_SIZE - 2 * SHOT_INSET
  slot = scratch

  ldx #MAX_SHOTS - 1
next_shot:
  lda shot_y,x
  beq skip
  lda shot_warning,x
  bne skip
  lda shot_y,x
  unless_overlapping player_y, PLAYER_HEIGHT, SHOT_INSET, HURTING, skip
  lda shot_x,x
  unless_overlapping player_x, PLAYER_WIDTH, SHOT_INSET, HURTING, skip

  stx slot
  lda shot_x,x
  clc
  adc #SHOT_SIZE / 2              ; its middle, which the player is knocked away from
  jsr harm_lightly
  beq done                        ; and so would any other be
  ldx slot
  jmp shot_end
skip:
  dex
  bpl next_shot
done:
  rts
.endproc

;; The turrets take turns, so that a room has a beat to learn.
;; Clobbers: A, X
.proc turrets_update
  TURN_TICKS = TURRET_PERIOD / MAX_SHOTS
  .assert TURN_TICKS = 32, error, "the turn is found by five shifts"

  lda room_clock
  and #TURN_TICKS - 1
  bne done                        ; only on the first tick of a turn
  lda room_clock
  and #TURRET_PERIOD - 1
  .repeat 5
    lsr
  .endrepeat
  tax
  lda turns,x
  cmp turret_count
  bcs done                        ; the room has no such turret
  tax
  lda turret_x,x
  sta shot_x,x
  lda turret_y,x
  sta shot_y,x
  lda turret_side,x
  jmp shot_light
done:
  rts

; The first waits a turn, so that a room opens safely, and two are half a period apart.
turns: .byte 3, 0, 2, 1
.endproc
