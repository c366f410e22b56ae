; The ways in which flow may change the block between ticks.

sim_keep_presses   = keep_presses
sim_ignore_presses = ignore_presses
sim_end_life       = harm_fatally
sim_end_guard      = guard_end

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
  falls_into sim_forget_presses
.endproc

;; Drops every press that is still waiting to act.
;; Clobbers: A
.proc sim_forget_presses
  lda #0
  sta dash_buffer
  jmp forget_presses
.endproc

;; Names the room to come. No tick may be played before `sim_enter_room`.
;; In: A = room
;; Clobbers: nothing
.proc sim_choose_room
  sta room
  rts
.endproc

;; Begins a room that `room_unpack` has unpacked. It gives no protection: a
;; room's opening is safe by its design.
;; Clobbers: A, X, Y
.proc sim_enter_room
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
  jsr sim_forget_presses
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

;; Puts back a copy of the block, but for what an undo must not give or take, and
;; turns the edge guard on if there is safe footing.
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
  jsr guard_begin_here
  jmp sim_forget_presses

kept:
  .byte health, hurt_timer, lives, heart_taken, pad_held
KEPT_COUNT = <(* - kept)
.endproc

;; Gives back the life that was last lost. Follow it with `sim_return_to_footing`.
;; In: A = health
;; Clobbers: nothing
.proc sim_refund_life
  sta health
  inc lives
  rts
.endproc

;; Puts the cracked blocks as they once were. Follow it with `sim_return_to_footing`.
;; In: A = `cracks_broken` then
;; Clobbers: nothing
.proc sim_set_cracks
  sta cracks_broken
  rts
.endproc

;; Stands the player on safe footing, protected, in a room that is as calm as after
;; a respawn.
;; In: A = its place, X = `solid_mask` plus `key_taken` when the player was there,
;;     Y = ticks of protection
;; Clobbers: A, X, Y
.proc sim_return_to_footing
  sty hurt_timer
  pha
  txa
  pha
  jsr shots_clear
  jsr ledges_mend
  jsr switch_reset
  jsr boss_reset
  ldx #calm_state - life_state
  jsr life_state_clear
  pla
  tax
  .assert (FIRST_SOLID | SECOND_SOLID) & 1 = 0, error, "the masks leave a bit for the key"
  and #1
  sta key_taken
  txa
  and #<~1
  sta solid_mask
  lda #0
  sta freeze_timer
  sta guard_is_new
  pla
  jsr player_place_guarded
  jmp sim_forget_presses
.endproc
