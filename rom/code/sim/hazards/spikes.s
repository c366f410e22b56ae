; Spikes stand on a floor or hang from a ceiling, so only the feet or the head
; can be in them.

SPIKES_HEIGHT = 6                 ; pixels that hurt; the picture is taller
SPIKES_GRACE  = 2                 ; pixels of each side of the player that may overlap them

.code

;; Clobbers: A, X, Y, scratch
.proc spikes_update
  lda player_y
  clc
  adc #PLAYER_HEIGHT - 1
  tax
  and #CELL_SIZE - 1              ; how far down their cell the feet are
  cmp #CELL_SIZE - SPIKES_HEIGHT
  bcc head
    ldy #CELL_SPIKES
    jsr spikes_touch
head:
  lda player_y
  tax
  and #CELL_SIZE - 1
  ldy #CELL_HANGING_SPIKES
  cmp #SPIKES_HEIGHT
  bcc spikes_touch
  rts
.endproc

;; In: X = the y of one end of the player, Y = the CELL_ that hurts there
;; Clobbers: A, X, Y, scratch
.proc spikes_touch
  row = scratch

  txa
  and #$F0
  sta row
  .repeat 2, side                 ; a point near the left side, then one near the right
    lda player_x
    clc
    adc #SPIKES_GRACE + side * (PLAYER_WIDTH - 1 - 2 * SPIKES_GRACE)
    column_of_x
    ora row
    tax
    tya
    cmp room_cells,x
    beq touched
  .endrepeat
  rts

touched:
  txa                             ; the place's column gives the x of the spikes' middle
  .repeat 4
    asl
  .endrepeat
  ora #CELL_SIZE / 2
  jmp harm_lightly
.endproc
