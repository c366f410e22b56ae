; One tick of play.

.code

;; The whole of the game, with no hardware.
;; In: sim_pad
;; Out: sim_presses, sim_spared, sim_removed, sim_events
;; Clobbers: A, X, Y, scratch
.proc sim_tick
  clear_events sim_events
  sta sim_presses
  sta sim_spared
  lda kept_presses
  sta old_presses
  lda sim_pad
  jsr grace_tick
  bcc done
  sta sim_presses

  lda health
  bne alive
    lda lives
    beq game_over
    jsr respawn
alive:
  lda guard_floor
  beq :+
    jsr guard_update
:
  inc room_clock
  lda crumble_count               ; a search plays millions of ticks, so skip what a room lacks
  ora switch_timer
  ora lift_ridden
  ora wisp_timer
  beq :+
    jsr wisps_age
    jsr ledges_update
    jsr switch_update
    jsr lift_carry
:
  jsr player_update
  lda turret_count
  ora boss_home
  beq :+
    jsr shots_update
    jsr turrets_update
    jsr boss_update
: lda gem_count
  beq :+
    jsr gems_update
: lda key_place
  beq :+
    jsr key_update
: jsr pickups_update
  test_event sim_events, EVENT_DOOR
  bne done                        ; through the door, nothing can reach the player
  jsr harm_update
done:
  rts

game_over:
  raise sim_events, EVENT_GAME_OVER
  rts
.endproc

;; Clobbers: A, X, Y
.proc respawn
  jsr revive
  raise sim_events, EVENT_RESPAWN
  falls_into back_to_the_checkpoint
.endproc

;; Clobbers: A, X, Y
.proc back_to_the_checkpoint
  ldx #0
  jsr life_state_clear
  jsr ledges_mend
  jsr switch_reset
  jsr boss_reset
  lda #1
  sta guard_is_new
  lda respawn_place
  falls_into player_place_guarded
.endproc

;; In: A = a place with safe footing
;; Clobbers: A, X
.proc player_place_guarded
  jsr player_place
  lda player_y
  clc
  adc #PLAYER_HEIGHT
  sta guard_floor
  rts
.endproc

;; In: X = offset of the first byte to clear
;; Clobbers: A, X
.proc life_state_clear
  lda #0
: sta life_state,x
  inx
  cpx #life_state_end - life_state
  bne :-
  rts
.endproc
