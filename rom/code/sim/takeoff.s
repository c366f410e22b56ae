; When B starts a dash, and A a jump.
;
; A dash levels the player off, unless the jump comes on the same tick. One thumb
; seldom presses both so exactly. So two presses up to CHORD_TICKS apart are a
; chord, and the second acts as if it had come with the first.

.code

;; Clobbers: A, X, Y
.proc player_begin_dash
  jsr dash_buffer_update
  ldx on_ground
  jsr dash_update
  bcs dash

  ; A press that was in time for the chord stays so while it waits for its dash.
  lda chord_dash
  beq done
  lda dash_buffer
  bne done
  dec chord_dash
done:
  rts

dash:
  raise sim_events, EVENT_DASH
  jsr player_face
  ldx chord_dash
  lda #0
  sta dash_buffer
  sta chord_dash
  txa
  beq level_off
  bit player_speed_y
  bmi done                        ; the jump rises on through the dash
level_off:
  jmp player_stop_y
.endproc

;; Lets a press of B wait for the cooldown to end, or for the landing.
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
