; How the pad, gravity and knockback change the player's speed.

.code

;; Clobbers: A, X, Y, scratch
.proc player_update
  jsr player_dash
  jsr player_fall
  jsr player_jump
  lda dash_motion
  beq player_move
  jmp dash_move
.endproc

;; Clobbers: A, X, Y, scratch
.proc player_move
  lda guard_floor
  beq :+
    jmp guard_move
: jsr player_push
  jsr player_move_x
  jmp player_move_y
.endproc

;; Stands the player still on the floor of a cell, facing the middle of the room.
;; In: A = place
;; Clobbers: A, X
.proc player_place
  tax
  and #$F0
  ora #CELL_SIZE - PLAYER_HEIGHT
  sta player_y
  txa
  .repeat 4
    asl
  .endrepeat
  ora #(CELL_SIZE - PLAYER_WIDTH) / 2
  sta player_x
  and #$80
  sta player_facing
  lda #1
  sta on_ground
  jsr lift_leave
  jsr dash_settle
  lda #0
  sta chord_jump
  jsr player_stop_x
  jmp player_stop_y
.endproc

;; Turns the player to the direction held, if there is one.
;; Out: A = the speed that the pad asks for, with Z set if none
;; Clobbers: X
.proc player_face
  lda pad_held
  and #BUTTON_LEFT | BUTTON_RIGHT
  tax
  lda wanted_speeds,x
  beq done
    and #$80
    sta player_facing
    lda wanted_speeds,x
done:
  rts

; Left and Right together, as a worn pad can give, cancel.
wanted_speeds:
  .assert BUTTON_RIGHT = 1 && BUTTON_LEFT = 2, error, "the table is indexed by these bits"
  .byte 0, RUN_SPEED, <-RUN_SPEED, 0
.endproc

;; Moves the speed a step towards the one that the pad asks for.
;; Clobbers: A, X, Y, scratch
.proc player_steer
  wanted = scratch
  step = scratch + 1

  ldy #RUN_BRAKING
  jsr player_face
  sta wanted
  beq approach
    ldy #RUN_ACCELERATION
    lda player_speed_x
    beq approach
    eor wanted
    bpl approach
    ldy #RUN_TURNING
    lda on_ground
    beq approach
    lda wanted
    clc
    adc player_speed_x
    bne approach
      raise sim_events, EVENT_SKID

approach:
  sty step
  lda wanted
  sec
  sbc player_speed_x
  bmi leftwards
    cmp step
    bcc arrive
    lda player_speed_x
    clc
    adc step
    sta player_speed_x
    rts
leftwards:
  clc
  adc step
  bcs arrive
    lda player_speed_x
    sec
    sbc step
    sta player_speed_x
    rts
arrive:
  lda wanted
  sta player_speed_x
  rts
.endproc

;; Applies gravity. It is stronger once A is let go, so the height of a jump
;; follows the button, and weaker at the top, which gives time to aim.
;; Clobbers: A
.proc player_fall
  .assert BUTTON_A = $80, error, "A is told by the sign"
  lda on_ground
  bne done
  lda dash_motion
  beq choose
  lda player_speed_y
  bpl done                        ; a dash never falls
  jsr dash_is_climbing
  bcs done                        ; the rise that it began with waits

choose:
  lda pad_held
  ora sim_presses                 ; a kept tap counts as down on the tick that it acts
  ora is_sprung
  bpl released
  lda player_speed_y
  clc
  adc #HANG_SPEED
  cmp #2 * HANG_SPEED
  lda #HANG_GRAVITY
  bcc pull
  lda #RISE_GRAVITY
  bne unless_falling              ; always
released:
  lda #RELEASED_GRAVITY
unless_falling:
  bit player_speed_y
  bmi pull
  lda #FALL_GRAVITY

pull:
  clc
  adc player_speed_y
  bmi store
  cmp #MAX_FALL_SPEED
  bcc store
  lda #MAX_FALL_SPEED
store:
  sta player_speed_y
done:
  rts
.endproc

;; In: A = speed, upwards
;; Clobbers: A, X
.proc player_launch
  tax
  jsr player_stop_y
  stx player_speed_y
  lda #0
  sta on_ground
  sta chord_jump
  rts
.endproc

;; Sends the player up to one height, whatever is pressed.
;; In: A = speed, upwards
;; Clobbers: A, X
.proc player_throw
  jsr player_launch
  lda #0
  sta dash_buffer                 ; or an early press would level the flight off at once
  sta coyote_timer                ; or a jump would cut the flight short
  lda #$80
  sta is_sprung
  jmp lift_leave
.endproc

;; Knockback adds to the player's own speed, so it takes no control away. A dash
;; overrides it.
;; Out: A = the speed to move at on this tick
;; Clobbers: X
.proc player_push
  FADING_TICKS = (PUSH_FIRST - PUSH_LAST) / 2 + 1

  jsr knockback_update
  beq own_speed
  ldx dash_motion
  bne own_speed
  cmp #FADING_TICKS
  bcc :+
    lda #FADING_TICKS
: asl
  adc #PUSH_LAST - 2              ; carry is clear
  bit knockback_side
  jsr negate_if_minus
  clc
  adc player_speed_x
  rts
own_speed:
  lda player_speed_x
  rts
.endproc

;; In: A, and N as a BIT has left it
;; Out: A
.proc negate_if_minus
  bpl done
    eor #$FF
    clc
    adc #1
done:
  rts
.endproc
