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

.code

;; Clobbers: A, X, Y, scratch
.proc harm_update
  index = scratch + 5

  lda player_y
  cmp #PIT_Y
  bcs harm_fatally
  jsr spikes_update

  lda hazard_count
  sta index
  beq done
next_hazard:
  dec index
  jsr update_hazard
  lda index
  bne next_hazard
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
;; Clobbers: A, X, Y
.proc harm_lightly
  lda #HIT_DAMAGE
  ldx #0
  clc
  falls_into harm_player
.endproc

;; Offers a hit to the gate, and starts what follows from one that lands.
;; In: as for `hurt`
;; Clobbers: A, Y
.proc harm_player
  jsr hurt
  beq done
  lda health
  beq down
    raise sim_events, EVENT_HURT
done:
  rts

down:
  dec lives
  lda #DOWN_TICKS
  sta freeze_timer
  raise sim_events, EVENT_DOWN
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

  lda #SPIKES_GRACE
  jsr foot_is_in_spikes
  beq touched
  lda #PLAYER_WIDTH - 1 - SPIKES_GRACE
  jsr foot_is_in_spikes
  bne done
touched:
  jmp harm_lightly

foot_is_in_spikes:
  clc
  adc player_x
  column_of_x
  ora row
  tax
  lda room_cells,x
  cmp #CELL_SPIKES
done:
  rts
.endproc
