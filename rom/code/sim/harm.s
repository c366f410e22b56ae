; Decides hits, last in the tick. Every source ends in `harm_player`, and that
; is the only caller of `hurt`.

harm_source = scratch + 4         ; x of the middle of what is hitting the player

.code

;; Clobbers: A, X, Y, scratch
.proc harm_update
  index = scratch + 5

  lda player_y
  cmp #PIT_Y
  bcs harm_fatally
  jsr spikes_update
  lda #0
  .repeat ::MAX_SHOTS, slot
    ora shot_y+slot
  .endrepeat
  beq :+
    jsr shots_harm

: lda hazard_count
  sta index
  beq boss
next_hazard:
  dec index
  ldy index
  jsr hazard_update
  lda index
  bne next_hazard
boss:
  lda boss_step                   ; last, since a wound ends the dash that protects the player
  beq done
  jmp boss_meet
done:
  rts
.endproc

;; A pit or a crusher: pierces, and takes all health.
;; Clobbers: A, X, Y
.proc harm_fatally
  lda #$FF
  tax
  sec
  jmp harm_player
.endproc

;; An ordinary hit.
;; In: A = x of the middle of its source
;; Out: Z clear if it landed
;; Clobbers: A, X, Y, scratch+4
.proc harm_lightly
  sta harm_source
  lda #HIT_DAMAGE
  ldx #0
  clc
  falls_into harm_player
.endproc

;; Offers a hit to the gate, and starts what follows from one that lands.
;; In: as for `hurt`, and harm_source unless the hit takes all health
;; Out: Z clear if it landed
;; Clobbers: A, X, Y
.proc harm_player
  jsr hurt
  beq ignored
  sta sim_removed
  lda boss_wounds
  cmp #BOSS_PHASES
  bcs :+
    lda boss_step
    sta boss_has_hit
: lda harm_source
  jsr side_away_from
  jsr stagger
  bcs down
    jsr player_stop_x
    raise sim_events, EVENT_HURT
  rts

ignored:
  inc sim_spared
  lda #0
  rts

down:
  dec lives
  lda #0
  sta knockback_side
  jsr shots_clear
  raise sim_events, EVENT_DOWN
  rts
.endproc

;; In: A = an x
;; Out: A = the side of it that the player is on, bit 7 set for left. From dead
;; centre, that is backwards.
.proc side_away_from
  sec
  sbc #PLAYER_WIDTH / 2
  bcc sided
  cmp player_x
  bne sided
    lda player_facing
    eor #$80
    rts
sided:
  lda #0
  ror
  rts
.endproc
