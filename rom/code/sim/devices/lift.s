; A lift is a ledge that goes along its track and back in each turn of the room
; clock. It never crushes: a rider who meets a wall is left behind.

LIFT_WIDTH = 32                   ; pixels
LIFT_STEP  = 2                    ; the most pixels that one moves in a tick

.code

;; In: Y = lift, which is kept
;; Out: located_x, located_y = the left end of the line that bears the player
;; Clobbers: A, X, scratch to scratch+1
.proc lift_locate
  lda lift_x,y
  sta located_x
  lda lift_y,y
  sta located_y
  lda room_clock
  clc
  adc lift_phase,y
  ldx lift_reach,y
  jmp follow_track
.endproc

;; Takes a rider as far as the lift has moved. `stand_on_lifts` decides afresh
;; whether the ride goes on.
;; Clobbers: A, X, Y, scratch
.proc lift_carry
  was_x = scratch + 1

  ldy lift_ridden
  beq lift_leave
  dey
  jsr lift_locate
  lda player_x
  sta was_x
  sec
  sbc ridden_x
  clc
  adc located_x
  sta player_x
  jsr step_onto_the_lift
  bcs lift_leave
    lda was_x
    sta player_x
  falls_into lift_leave
.endproc

;; Clobbers: A
.proc lift_leave
  lda #0
  sta lift_ridden
  sta ridden_x
  rts
.endproc

;; A player on a floor stays there until a lift rises past it.
;; In: X = lift_count; carry set if a cell bears the player; pixels_fallen
;; Out: carry set if either does
;; Clobbers: A, X, Y, scratch
.proc stand_on_lifts
  least = scratch + 3             ; pixels by which the feet must be under the lift's top
  lift = scratch + 4

  lda #0
  rol
  sta least
  stx lift
next_lift:
  ldy lift
  dey
  jsr lift_locate
  lda located_x
  unless_overlapping player_x, PLAYER_WIDTH, 0, LIFT_WIDTH, skip
  lda player_y
  adc #PLAYER_HEIGHT              ; carry is clear
  sec
  sbc located_y
  bcc skip
  cmp least
  bcc skip
  sbc #LIFT_STEP + 1              ; it may have risen to meet the feet
  bcc board
  cmp pixels_fallen
  bcs skip
board:
  jsr step_onto_the_lift
  bcc skip
  lda lift
  sta lift_ridden
  lda located_x
  sta ridden_x
  rts                             ; carry is set

skip:
  dec lift
  bne next_lift
  lsr least
  rts
.endproc

;; Puts the player's feet on the line at located_y, unless that is in a wall or
;; the edge guard forbids it.
;; Out: carry set if it did
;; Clobbers: A, X, Y, scratch
.proc step_onto_the_lift
  lda player_y
  pha
  lda located_y
  sec
  sbc #PLAYER_HEIGHT
  sta player_y
  jsr player_is_in_a_wall
  bne blocked
  ldy guard_floor
  beq :+
    jsr player_is_over_safe_footing
    bcc blocked
: pla
  sec
  rts
blocked:
  pla
  sta player_y
  clc
  rts
.endproc
