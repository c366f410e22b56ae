; The ways in which flow may change the block between ticks.

sim_keep_presses   = keep_presses
sim_ignore_presses = ignore_presses

.code

;; Starts a run. Follow it with `sim_enter_room`.
;; In: A = full health
;; Clobbers: A
.proc sim_new_game
  sta full_health
  lda #0
  sta coins
  falls_into sim_continue
.endproc

;; Gives a new set of lives. Follow it with `sim_restart_room`.
;; Clobbers: A
.proc sim_continue
  lda full_health
  sta health
  lda #START_LIVES
  sta lives
  lda #0
  sta hurt_timer
  jmp forget_presses
.endproc

;; Begins a room that `room_unpack` has unpacked. It gives no protection: a
;; room's opening is safe by its design.
;; In: A = room
;; Clobbers: A, X, Y
.proc sim_enter_room
  sta room
  lda #0
  sta coins_taken
  ; With one health there is never a wound for a heart to heal.
  ldx full_health
  cpx #ARCADE_HEALTH
  bne :+
    lda #1
: sta heart_taken
  jmp begin_room
.endproc

;; Begins the room again. Health and lives stay, and so do the pickups taken.
;; Clobbers: A, X, Y
.proc sim_restart_room
  jsr forget_presses
  falls_into begin_room
.endproc

.proc begin_room
  lda #0
  sta freeze_timer
  ldx #sim_end - room_state
clear:
  sta room_state-1,x
  dex
  bne clear
  lda start_place
  sta respawn_place
  jmp back_to_the_checkpoint
.endproc

;; Puts back a copy of the block, but for what an undo must not give or take.
;; In: A = low byte of the copy's address, X = its high byte
;; Clobbers: A, X, Y, scratch
.proc sim_restore
  copy = scratch

  sta copy
  stx copy+1
  ldy #KEPT_COUNT - 1
save:
  ldx kept,y
  lda 0,x
  pha
  dey
  bpl save

  ldy #sim_end - sim_start - 1
restore:
  lda (copy),y
  sta sim_start,y
  dey
  bpl restore

  ; A takeoff on the first tick of a life has a copy in which the player is down.
  lda health
  bne :+
    jsr back_to_the_checkpoint

: ldy #0
put_back:
  ldx kept,y
  pla
  sta 0,x
  iny
  cpy #KEPT_COUNT
  bne put_back
  jmp forget_presses

kept:
  .byte health, hurt_timer, lives, heart_taken, pad_held
KEPT_COUNT = <(* - kept)
.endproc
