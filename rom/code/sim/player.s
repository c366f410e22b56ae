; How the pad and gravity change the player's speed.

.code

;; Clobbers: A, X, Y, scratch
.proc player_update
  jsr player_steer
  jsr player_jump
  jsr player_fall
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
  jsr player_stop_x
  jmp player_stop_y
.endproc

;; Moves the speed a step towards the one that the pad asks for.
;; Clobbers: A, X, Y, scratch
.proc player_steer
  wanted = scratch
  step = scratch + 1

  lda pad_held
  and #BUTTON_LEFT | BUTTON_RIGHT
  tax
  ldy #RUN_BRAKING
  lda wanted_speeds,x
  sta wanted
  beq approach
    and #$80
    sta player_facing
    ldy #RUN_ACCELERATION
    lda player_speed_x
    beq approach
    eor wanted
    bpl approach
    ldy #RUN_TURNING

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

; Left and Right together, as a worn pad can give, cancel.
wanted_speeds:
  .assert BUTTON_RIGHT = 1 && BUTTON_LEFT = 2, error, "the table is indexed by these bits"
  .byte 0, RUN_SPEED, <-RUN_SPEED, 0
.endproc

;; Clobbers: A
.proc player_jump
  lda on_ground
  beq done
  lda pad_pressed
  and #BUTTON_A
  beq done
    lda #<-JUMP_SPEED
    sta player_speed_y
    dec on_ground
    raise sim_events, EVENT_JUMP
done:
  rts
.endproc

;; Applies gravity. It is stronger once A is let go, so the height of a jump
;; follows the button.
;; Clobbers: A
.proc player_fall
  lda on_ground
  bne done
  lda #FALL_GRAVITY
  bit player_speed_y
  bpl pull
  lda #RISE_GRAVITY
  .assert BUTTON_A = $80, error, "BIT puts only bit 7 in N"
  bit pad_held
  bmi pull
  lda #RELEASED_GRAVITY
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
