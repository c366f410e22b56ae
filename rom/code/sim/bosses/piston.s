; The Piston hunts the player along the ceiling and slams down. It opens only
; when it jams on a block, and it breaks the blocks as it pulls free.

.code

;; It makes for the two whole columns that are most nearly over the player.
.proc piston_hunt
  lda player_x
  sec
  ; Centred on the player, plus half a cell so that the mask rounds to the nearest.
  sbc #(BOSS_SIZE - PLAYER_WIDTH - CELL_SIZE) / 2
  bcs :+
    lda #0
: and #$F0
  ldx boss_wounds
  ldy speeds,x
  jmp boss_approach

speeds: .byte 1, 2, 2             ; pixels a tick, by wounds
.endproc

;; Once it is wounded, a miss throws a shot each way.
.proc piston_slam
  SPEED = 8                       ; pixels a tick
  .assert CELL_SIZE .mod SPEED = 0, error, "it must stop exactly on a cell"

  jsr cells_under_the_piston
  bne landed
  lda boss_y
  cmp boss_bottom
  bcs landed
  adc #SPEED                      ; carry is clear
  sta boss_y
  rts

landed:
  pha                             ; the solid bits of what it hit
  raise sim_events, EVENT_SLAM
  pla
  and #CELL_SECOND_BLOCK
  bne jam
  jsr boss_next_step
  lda boss_wounds
  beq done
  jmp boss_fire_both_ways
done:
  rts

jam:
  ldy boss_step
find_the_opening:
  iny
  lda boss_script,y
  cmp #MOVE_DAZED
  bne find_the_opening
  jmp boss_begin_step
.endproc

;; The build gives its room no first blocks, so none can close on the player.
.proc piston_rise
  SPEED = 4                       ; pixels a tick

  lda boss_timer
  cmp #1
  bne rise
  jsr cells_under_the_piston
  and #CELL_SECOND_BLOCK
  beq rise
    raise sim_events, EVENT_SWITCH
    lda #FIRST_SOLID              ; it breaks the blocks by throwing the switch back
    sta solid_mask
rise:
  lda boss_y
  cmp boss_top
  beq risen
  sbc #SPEED                      ; carry is set
  sta boss_y
  rts
risen:
  jmp boss_next_step
.endproc

;; Out: A = the solid bits of the cells under the part that hurts, with Z set if none
;; Clobbers: X, Y, scratch
.proc cells_under_the_piston
  row = scratch

  lda boss_y
  clc
  adc #BOSS_SIZE
  and #$F0
  sta row
  ldy #0                          ; gathers the cells' bits
  .repeat 3, part                 ; left, middle and right: no cell fits between them
    lda boss_x
    clc
    adc #BOSS_LEFT + part * (BOSS_WIDTH - 1) / 2
    column_of_x
    ora row
    tax
    tya
    ora room_cells,x
    tay
  .endrepeat
  and solid_mask
  rts
.endproc
