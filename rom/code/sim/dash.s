; How a dash moves the player. takeoff.s says when one begins.
;
; A sideways dash holds its speed and its direction. An upward one climbs for its
; first half, and leaves the steering to the pad. The rise that the player had
; goes on after the climb, so a jump and a dash reach one height however they are timed.

.code

;; Sets the speed across, by the dash or else by the pad.
;; Clobbers: A, X, Y, scratch
.proc player_dash
  jsr player_begin_dash
  lda dash_motion
  beq dash_carry
  lda dash_is_upward
  bne dash_carry
  lda #DASH_SPEED
  falls_into player_speed_forwards
.endproc

;; In: A = a speed, the way that the player faces
;; Clobbers: A
.proc player_speed_forwards
  bit player_facing
  jsr negate_if_minus
  sta player_speed_x
  rts
.endproc

;; A dash's speed fades while the pad points its way, and slowest in a jump.
;; Otherwise it drops to a run at once, so that there is no slide to misjudge.
;; Clobbers: A, X, Y, scratch
.proc dash_carry
  speed = scratch

  lda player_speed_x              ; sets N
  jsr negate_if_minus
  cmp #RUN_SPEED + 1
  bcs faster_than_a_run
  jmp player_steer

faster_than_a_run:
  sta speed
  jsr player_face
  beq let_go
  eor player_speed_x
  bmi let_go

  lda #<-CARRY_RUNNING
  ldx on_ground
  bne fade
  lda #<-CARRY_FALLING
  bit player_speed_y
  bpl fade
  lda #<-CARRY_RISING
fade:
  clc
  adc speed
  cmp #RUN_SPEED
  bcs player_speed_forwards
  lda #RUN_SPEED
  bne player_speed_forwards       ; always

let_go:
  lda #RUN_SPEED
  bit player_speed_x
  jsr negate_if_minus
  sta player_speed_x
  jmp player_steer
.endproc

;; Moves a player who is dashing.
;; Clobbers: A, X, Y, scratch
.proc dash_move
  lda crack_count
  beq :+
    jsr cracks_meet_dash
: jsr dash_is_climbing
  bcs climb
  jmp player_move

climb:
  lda player_speed_y
  pha
  lda #<-CLIMB_SPEED
  sta player_speed_y
  jsr player_move
  pla
  bit player_speed_y
  bpl done                        ; a ceiling has ended the rise
  sta player_speed_y
done:
  rts
.endproc

;; Out: carry set in the first half of an upward dash, unless that has met a ceiling
;; Clobbers: A
.proc dash_is_climbing
  clc
  lda dash_is_upward
  beq done
  lda player_speed_y
  bpl done
  lda dash_motion
  cmp #DASH_TICKS - CLIMB_TICKS + 1
done:
  rts
.endproc

;; Makes the next dash ready, with its protection, as soon as this one is over.
;; Out: A = 0
.proc dash_refill
  lda #0
  sta dash_spent
  sta dash_wait
  sta dash_cooldown
  rts
.endproc

;; The library's `settle`, for the whole dash.
;; Clobbers: A
.proc dash_settle
  jsr settle
  falls_into dash_cut_short
.endproc

;; Ends the dash's motion, and makes the next ready.
;; Out: A = 0
.proc dash_cut_short
  jsr dash_refill
  sta dash_motion
  sta dash_is_upward
  rts
.endproc
