; The edge guard. When the game puts the player somewhere, a thumb is often still
; on the pad, and would walk the new life into the same pit. So until a fresh
; press the pad acts as ever, but the end of safe footing stops the player as a
; wall would. It stops a knockback and a lift too.

; A thumb that rolls on to Up or Down has decided nothing.
BUTTONS_THAT_MOVE = BUTTON_LEFT | BUTTON_RIGHT | BUTTON_A | BUTTON_B

.code

;; Ends the guard at a fresh press. Call it on each live tick while the guard is on.
;; Clobbers: A
.proc guard_update
  lda sim_presses
  lsr guard_is_new
  bcc :+
    eor old_presses               ; these were made before the player could see this place
: and #BUTTONS_THAT_MOVE
  bne guard_end
  rts
.endproc

;; Clobbers: A
.proc guard_end
  lda #0
  sta guard_floor
  sta guard_is_new
  rts
.endproc

;; Moves the player by its speed, as far as the guard allows.
;; Clobbers: A, X, Y, scratch
.proc guard_move
  jsr guard_move_x

  ; The way down was checked on the way into each column. A rise meets new cells.
  lda player_x
  pha                             ; a corner nudge may change it
  lda player_y
  pha
  jsr player_move_y
  bit player_speed_y
  bpl allowed
  pla
  pha
  eor player_y
  and #$F0
  beq allowed                     ; the head is in the row that it was in
  ldy guard_floor
  jsr player_is_over_safe_footing
  bcs allowed
  pla
  sta player_y
  pla
  sta player_x
  jmp player_stop_y
allowed:
  pla
  pla
  rts
.endproc

;; Clobbers: A, X, Y, scratch
.proc guard_move_x
  was_x = scratch

  lda player_x
  pha
  jsr player_push
  jsr player_move_x
  pla
  sta was_x
  lda player_x
  cmp was_x
  beq done
  bcc :+
    adc #PLAYER_WIDTH - 2         ; and the carry, for the side that leads to the right
: ldy guard_floor
  jsr column_is_safe
  bcs done

  lda was_x
  sta player_x
  ; A skid shows that the stop was meant.
  lda player_speed_x
  cmp #RUN_SPEED
  beq skid
  cmp #<-RUN_SPEED
  bne stop
skid:
  raise sim_events, EVENT_SKID
stop:
  jmp player_stop_x
done:
  rts
.endproc

;; Turns the guard on where the player is, if it has safe footing to keep to.
;; Clobbers: A, X, Y
.proc guard_begin_here
  jsr guard_end
  lda on_ground
  bne standing
  ldy #LOWEST_FLOOR
  jsr player_is_over_safe_footing
  bcs guard
  rts

standing:
  lda lift_ridden
  bne done
  jsr player_is_on_safe_footing
  bcc done
guard:
  lda floor_limit
  sta guard_floor
done:
  rts
.endproc
