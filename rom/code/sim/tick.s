; The sim's entry points. Nothing outside sim/ changes the block except through these.

.code

;; Plays one tick: the whole of the game, with no hardware.
;; In: sim_pad
;; Out: sim_events
;; Clobbers: A, X, Y, scratch
.proc sim_tick
  clear_events sim_events
  jsr latch_presses
  jsr hurt_tick

  lda freeze_timer
  beq live
    dec freeze_timer
    rts
live:
  lda health
  bne alive
    lda lives
    beq game_over
    jsr respawn
alive:
  inc room_clock
  jsr player_update
  jsr pickups_update
  test_event sim_events, EVENT_DOOR
  bne done                        ; through the door, nothing can reach the player
  jsr harm_update
done:
  rts

game_over:
  raise sim_events, EVENT_GAME_OVER
  rts
.endproc

;; Starts a run. Follow it with `sim_enter_room`.
;; In: A = full health
;; Clobbers: A
.proc sim_new_game
  sta full_health
  sta health
  lda #START_LIVES
  sta lives
  lda #0
  sta hurt_timer
  sta coins
  rts
.endproc

;; Puts the player at the start of a room that `room_unpack` has unpacked.
;; It gives no protection: a room's opening is safe by its design.
;; In: A = room
;; Clobbers: A, X
.proc sim_enter_room
  sta room
  lda #0
  ldx #sim_end - room_state
clear:
  sta room_state-1,x
  dex
  bne clear

  ; With one health there is never a wound for a heart to heal.
  lda full_health
  cmp #ARCADE_HEALTH
  bne :+
    inc heart_taken
: lda start_place
  jmp player_place
.endproc

;; Marks buttons as down already, so that a press which worked a menu is not
;; also a press in play.
;; In: A = buttons
;; Clobbers: A
.proc sim_ignore_presses
  ora pad_held
  sta pad_held
  rts
.endproc

;; Clobbers: A
.proc latch_presses
  lda pad_held
  eor #$FF
  and sim_pad
  sta pad_pressed
  lda sim_pad
  sta pad_held
  rts
.endproc

;; Clobbers: A, X
.proc respawn
  jsr revive
  raise sim_events, EVENT_RESPAWN
  lda start_place
  jmp player_place
.endproc
