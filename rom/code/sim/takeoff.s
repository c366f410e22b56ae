; When B starts a dash, and A a jump.
;
; A dash levels the player off, unless the jump comes on the same tick. One thumb
; seldom presses both so exactly. So two presses up to CHORD_TICKS apart are a
; chord, and the second acts as if it had come with the first. Up may be as late.

.code

;; Clobbers: A, X, Y
.proc player_begin_dash
  jsr dash_buffer_update
  tax
  jsr dash_age
  bne not_now
  txa
  bne dash

not_now:
  lda #0
  tax
  jsr dash_update                 ; only ages the protection
  jsr dash_turn_upward
  ; A press that was in time for the chord stays so while it waits for its dash.
  lda chord_dash
  beq done
  lda dash_buffer
  bne done
  dec chord_dash
done:
  rts

dash:
  ldx #0
  stx dash_timer                  ; a wisp may have cut the last dash short
  jsr dash_update                 ; protects this one, if its cooldown is over
  lda #1
  sta dash_spent
  lda #DASH_TICKS
  sta dash_motion
  lda #READY_TICKS
  sta dash_wait
  raise sim_events, EVENT_DASH
  jsr player_face
  ldx chord_dash
  lda #0
  sta dash_buffer
  sta chord_dash
  lda pad_held
  and #BUTTON_UP
  sta dash_is_upward
  bne dash_lift_off
  txa
  beq level_off
  bit player_speed_y
  bmi done                        ; the jump rises on through the dash
level_off:
  jmp player_stop_y
.endproc

;; Begins a sideways dash afresh as an upward one, if Up is pressed in time for the chord.
;; Clobbers: A, X
.proc dash_turn_upward
  lda dash_is_upward
  bne done
  lda dash_motion
  beq done
  cmp #.max(DASH_TICKS - CHORD_TICKS, 0)
  bcc done
  lda sim_presses
  and #BUTTON_UP
  bne turn
done:
  rts

turn:
  sta dash_is_upward
  lda #DASH_TICKS
  sta dash_motion
  jsr player_stop_x
  falls_into dash_lift_off
.endproc

;; Gives the player the rise that an upward dash goes on with after its climb.
;; Clobbers: A, X
.proc dash_lift_off
  lda player_speed_y
  bpl launch
  cmp #<-DRIFT_SPEED
  bcs launch
  rts                             ; it is rising faster already
launch:
  lda on_ground
  beq :+
    lda #COYOTE_TICKS             ; as when any dash leaves the ground
    sta coyote_timer
: lda #<-DRIFT_SPEED
  jmp player_launch
.endproc

;; Out: Z set if a dash may begin on this tick
;; Clobbers: A
.proc dash_age
  lda dash_wait
  beq :+
    dec dash_wait
: lda dash_motion
  beq over
  dec dash_motion
  bne done
over:
  lda #0
  sta dash_is_upward
  ; A dash that leaves the ground is that airtime's, so only ground that is
  ; reached without dashing gives the next.
  lda on_ground
  beq :+
    lda #0
    sta dash_spent
: lda dash_wait
  ora dash_spent
done:
  rts
.endproc

;; Lets a press of B wait for the dash to be ready, or for the landing.
;; Out: A = non-zero if a dash is wanted on this tick
.proc dash_buffer_update
  lda dash_buffer
  beq aged
    dec dash_buffer
aged:
  lda sim_presses
  and #BUTTON_B
  bne pressed
  lda dash_buffer
  rts
pressed:
  lda #DASH_BUFFER_TICKS
  sta dash_buffer
  lda #BUTTON_B                   ; a press acts on its own tick even with no buffer
  rts
.endproc

;; Comes after gravity, so the first tick of a jump is the same whether or not A
;; is still down: a buffered tap gives the short hop.
;; Clobbers: A, X, Y, scratch
.proc player_jump
  could_jump = scratch

  lda on_ground
  ora coyote_timer
  sta could_jump
  ldx on_ground
  lda sim_presses
  and #BUTTON_A
  beq ask
  ldy chord_jump
  beq ask
    ldx #1                        ; the footing that the dash began with still counts
ask:
  jsr jump_update
  bcs jump

  lda chord_jump
  beq aged
    dec chord_jump
aged:
  test_event sim_events, EVENT_DASH
  beq done
  lda could_jump
  beq done
    lda #CHORD_TICKS
    sta chord_jump
done:
  rts

jump:
  raise sim_events, EVENT_JUMP
  lda #<-JUMP_SPEED
  jsr player_launch
  lda #CHORD_TICKS
  sta chord_dash
  rts
.endproc
