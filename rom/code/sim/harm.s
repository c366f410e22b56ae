; Decides hits, last in the tick. Every source ends in `harm_player`, and that
; is the only caller of `hurt`.

SPIKES_HEIGHT = 6                 ; pixels that hurt; the picture is taller
SPIKES_GRACE  = 2                 ; pixels of each foot that may overlap them

;; Goes to `miss` unless the player overlaps, on one axis, something `size`
;; pixels long that starts `inset` pixels past the coordinate in A.
;; Clobbers: A
.macro unless_overlapping position, extent, inset, size, miss
  clc
  adc #inset + size - 1
  sec
  sbc position
  bcc miss
  cmp #size + extent - 1
  bcs miss
.endmacro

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
    ora shot_speed+slot
  .endrepeat
  beq :+
    jsr shots_harm

: lda hazard_count
  sta index
  beq boss
next_hazard:
  dec index
  jsr update_hazard
  lda index
  bne next_hazard
boss:
  lda boss_step                   ; last, since a wound ends the dash that protects the player
  beq done
  jmp boss_meet
done:
  rts

; Each kind's routine takes the hazard's number in Y, and leaves `index` alone.
update_hazard:
  ldy index
  ldx hazard_kind,y
  jump_by_x updates_lo, updates_hi

.define HAZARD_UPDATES patrol_update-1, crusher_update-1
updates_lo: .lobytes HAZARD_UPDATES
updates_hi: .hibytes HAZARD_UPDATES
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
  lda harm_source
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

;; Spikes stand on a floor, so only the feet can be in them.
;; Clobbers: A, X, Y, scratch
.proc spikes_update
  row = scratch

  lda player_y
  clc
  adc #PLAYER_HEIGHT - 1
  tax
  and #CELL_SIZE - 1
  cmp #CELL_SIZE - SPIKES_HEIGHT
  bcc done
  txa
  and #$F0
  sta row

  .repeat 2, foot
    lda player_x
    clc
    adc #SPIKES_GRACE + foot * (PLAYER_WIDTH - 1 - 2 * SPIKES_GRACE)
    column_of_x
    ora row
    tax
    lda room_cells,x
    cmp #CELL_SPIKES
    beq touched
  .endrepeat
done:
  rts

touched:
  txa
  .repeat 4
    asl
  .endrepeat
  ora #CELL_SIZE / 2
  jmp harm_lightly
.endproc
