; What lies under a player who is in the air. Flow asks, for undo and restart.

.code

;; Whether either side of the player has no wall or plain ledge anywhere under it.
;; Out: carry set if so
;; Clobbers: A, X, scratch
.proc player_is_over_a_pit
  lda player_x
  jsr column_is_bottomless
  bcs done
  lda player_x
  adc #PLAYER_WIDTH - 1           ; carry is clear

; In: A = an x
column_is_bottomless:
  column_of_x
  sta scratch
  jsr feet_row
  ora scratch
next_cell:
  cmp #LOWEST_FLOOR
  bcs done
  adc #16
  tax
  lda room_cells,x
  bmi floor                       ; CELL_SOLID
  cmp #CELL_LEDGE
  beq floor
  txa
  bne next_cell                   ; always
floor:
  clc
done:
  rts
.endproc

;; Whether the player is falling, with nothing to land on below or ahead. It costs
;; a life, so it is generous about how far the player can get.
;; Out: carry set if so
;; Clobbers: A, X, Y, scratch
.proc player_is_lost
  RUN_COLUMNS  = 3                ; and one more for every two rows of the fall
  DASH_COLUMNS = 3
  UP_DASH_ROWS = 2
  left = scratch + 2              ; the columns in reach
  right = scratch + 3
  row = scratch + 4

  lda on_ground
  ora coyote_timer
  bne not_lost
  lda health
  beq not_lost
  bit player_speed_y
  bmi not_lost
  jsr lift_is_below
  bcs not_lost
  jsr dash_could_be_refilled
  bcs not_lost

  lda player_x
  column_of_x
  sta left
  lda player_x
  clc
  adc #PLAYER_WIDTH - 1
  column_of_x
  sta right
  ldy #RUN_COLUMNS + DASH_COLUMNS
  lda dash_motion
  bne reach
  lda dash_spent
  beq reach
  ldy #RUN_COLUMNS
reach:
  jsr reach_further
  dey
  bne reach

  jsr feet_row
  ldx dash_spent
  bne next_row
  sec
  sbc #UP_DASH_ROWS * CELL_SIZE
  bcs next_row
  lda #0
next_row:
  cmp #LOWEST_FLOOR
  bcs done
  adc #16
  sta row
  and #16
  bne :+
    jsr reach_further
: jsr row_has_a_floor
  bcs not_lost
  lda row
  bne next_row                    ; always
not_lost:
  clc
done:
  rts

; By one column, the way that the player faces. Against a wall there is no speed to go by.
reach_further:
  bit player_facing
  bmi leftwards
  lda right
  cmp #15
  beq reached
  inc right
  rts
leftwards:
  lda left
  beq reached
  dec left
reached:
  rts

; Out: carry set if a cell in reach is a wall, a block or a ledge, with air over it
row_has_a_floor:
  ldy left
next_column:
  tya
  ora row
  tax
  lda room_cells-16,x
  jsr cell_is_solid
  bne skip
  lda #FIRST_SOLID | SECOND_SOLID | CELL_CRUMBLING ; a switch on the way may make any block solid
  and room_cells,x
  bne found
skip:
  cpy right
  iny
  bcc next_column
  clc
  rts
found:
  sec
  rts
.endproc

;; Out: carry set if any lift is lower than the player's head, wherever it is across
;; Clobbers: A, X, Y, scratch to scratch+1
.proc lift_is_below
  ldy lift_count
  clc
next_lift:
  dey
  bmi done
  jsr lift_locate
  lda located_y
  cmp player_y
  bcc next_lift
done:
  rts
.endproc

;; Out: carry set if the room has a gem or a wisp, wherever it is
;; Clobbers: A, Y
.proc dash_could_be_refilled
  lda gem_count
  cmp #1
  bcs done
  ldy hazard_count
next_hazard:
  clc
  dey
  bmi done
  lda hazard_kind,y
  cmp #HAZARD_WISP
  bne next_hazard
done:
  rts
.endproc

;; Out: A = y of the row of cells that the player's feet are in
.proc feet_row
  lda player_y
  clc
  adc #PLAYER_HEIGHT - 1
  and #$F0
  rts
.endproc
