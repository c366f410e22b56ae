; Select takes back a death. A fall is over before anyone can react to it, so in
; Normal mode the offer of an undo outlasts the death, and the respawn.

grace_duration TAKEBACK_TICKS, TAKEBACK_MS, 1000
HINT_TICKS = 3 * TICK_HZ          ; long enough to read after the offer has gone

; A new life is promised three seconds, and in that time an idle player can take
; three hits. With no more health than that, play waits for the player.
FRAIL_HEALTH = 3

.zeropage
takeback_timer: .res 1            ; ticks left of the offer
hint_timer:     .res 1            ; ticks for which the HUD will tell of it

.bss
takeback_health: .res 1           ; before the fatal hit
hint_was_shown:  .res 1           ; in this run

.code

;; Out: carry set if a death was taken back, so that this tick no longer counts
;; Clobbers: A, X, Y, scratch
.proc takeback_after_tick
  lda hint_timer
  beq :+
    dec hint_timer
: lda takeback_timer
  beq :+
    dec takeback_timer
: test_event sim_events, EVENT_DOWN
  beq :+
    jsr takeback_offer
: lda takeback_timer
  beq done
  test_event sim_events, EVENT_DOOR
  bne done

  lda sim_presses
  ora kept_presses                ; a press in the freeze need not wait for the respawn
  and #BUTTON_SELECT
  bne takeback_now

  cancel_event sim_events, EVENT_GAME_OVER ; the sim raises it again on every tick

  ; A takeoff on the respawn's own tick comes of a press that was made without seeing it.
  test_event sim_events, EVENT_RESPAWN
  bne done
  test_event sim_events, EVENT_JUMP
  bne play_on
  test_event sim_events, EVENT_DASH
  beq done
play_on:
  lda #0
  sta takeback_timer
done:
  clc
  rts
.endproc

;; Out: carry set
;; Clobbers: A, X, Y
.proc takeback_now
  jsr takeback_withdraw
  jsr undo_spend
  jsr records_uncount_death
  lda takeback_health
  jsr sim_refund_life
  ldy #FOOTING_OF_DEATH
  jsr footing_rewind
  jsr footing_return
  lda health
  cmp #FRAIL_HEALTH + 1
  bcs :+
    jsr undo_wait_for_a_press
: sec
  rts
.endproc

;; Clobbers: A, X
.proc takeback_offer
  .assert MODE_NORMAL = 0, error, "Normal mode is told by zero"
  lda run_mode
  bne done
  lda undos_left
  beq done
  lda #TAKEBACK_TICKS
  sta takeback_timer
  beq done
  lda sim_removed
  sta takeback_health
  ldx #FOOTING_OF_DEATH
  jsr footing_keep

  ; The wait for game over would look like a fault if nothing explained it.
  lda lives
  beq hint
  lda hint_was_shown
  bne done
hint:
  lda #HINT_TICKS
  sta hint_timer
  sta hint_was_shown
done:
  rts
.endproc

;; Clobbers: A
.proc takeback_withdraw
  lda #0
  sta takeback_timer
  sta hint_timer
  rts
.endproc
