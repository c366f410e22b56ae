; Moves the player by its speed, one axis at a time, and stops it at solid cells.
; No speed reaches a cell a tick, so testing where the leading edge ends up is enough.

.assert CELL_SIZE = 16 && SUBPIXELS = 16, error, "cells and subpixels are split off by nibble"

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

;; Adds the speed in A to a subpixel byte.
;; Out: A = the signed whole pixels that carry out, with N and Z set by it
;; Clobbers: X
.macro whole_pixels subpixels
  clc
  adc subpixels
  tax
  and #SUBPIXELS - 1
  sta subpixels
  txa
  eor #$80                        ; shift with the sign kept, by way of a bias
  .repeat 4
    lsr
  .endrepeat
  sec
  sbc #$80 / SUBPIXELS
.endmacro

;; Turns the x in A into a column.
.macro column_of_x
  .repeat 4
    lsr
  .endrepeat
.endmacro

pixels_fallen = scratch + 2       ; on this tick

.code

;; The screen's edges count as walls.
;; In: A = speed, with Z set by it
;; Clobbers: A, X, Y, scratch
.proc player_move_x
  beq player_stop_x
  whole_pixels player_x_sub
  beq done
  bmi left

  clc
  adc player_x
  sta player_x
  clc
  adc #PLAYER_WIDTH - 1
  bcs right_wall                  ; past the screen's edge
  jsr side_is_solid
  beq done
right_wall:
  lda player_x
  clc
  adc #PLAYER_WIDTH - 1
  and #$F0                        ; the wall's left side; the screen's edge wraps to 0
  sec
  sbc #PLAYER_WIDTH
  sta player_x
  jmp player_stop_x
done:
  rts

left:
  clc
  adc player_x                    ; A is negative, so this carries unless it goes below 0
  sta player_x
  bcc left_wall
  jsr side_is_solid
  beq done
left_wall:
  lda player_x
  ora #CELL_SIZE - 1              ; with the `inc`, the first pixel right of the wall
  sta player_x
  inc player_x
  falls_into player_stop_x
.endproc

;; At rest the player is mid-pixel, so that setting off is alike both ways and
;; standing on a pixel is one state, not sixteen.
;; Clobbers: A
.proc player_stop_x
  lda #0
  sta player_speed_x
  lda #SUBPIXELS / 2
  sta player_x_sub
  rts
.endproc

;; Also finds whether there is ground underfoot.
;; Clobbers: A, X, Y, scratch
.proc player_move_y
  lda player_speed_y
  sta pixels_fallen               ; 0, for when the branch is taken
  beq feet
  whole_pixels player_y_sub
  sta pixels_fallen
  clc
  adc player_y
  sta player_y
  bit player_speed_y
  bmi rising
feet:
  jmp player_find_footing
done:
  rts

rising:
  jsr span_is_solid               ; A is still `player_y`: the top of the head
  beq done
  falls_into player_meet_ceiling
.endproc

;; Slips past a corner, or bumps. A slip stays within the column of the head's
;; free end, which the body is in already, so it cannot end in a wall.
;; In: X, Y = the places of the head's left and right ends, one or both solid
;; Clobbers: A
.proc player_meet_ceiling
  lda room_cells,x
  jsr cell_is_solid
  beq right_end
  lda room_cells,y
  jsr cell_is_solid
  bne bump
  lda player_x
  jsr nudge_right
  jmp decide
right_end:
  lda player_x
  clc
  adc #PLAYER_WIDTH - 1
  jsr nudge_left
decide:
  bcs bump
  adc player_x                    ; carry is clear, and A is the signed slip
  sta player_x
  raise sim_events, EVENT_NUDGE
  rts

bump:
  raise sim_events, EVENT_BUMP
  lda player_y
  ora #CELL_SIZE - 1              ; with the `inc`, the first pixel under the ceiling
  sta player_y
  inc player_y
  falls_into player_stop_y
.endproc

;; Clobbers: A
.proc player_stop_y
  lda #0
  sta player_speed_y
  sta is_sprung
  sta chord_dash                  ; there is no rise left for a dash to join
  lda #SUBPIXELS / 2
  sta player_y_sub
  rts
.endproc

;; Tests an upright line as tall as the player.
;; In: A = its x
;; Out: Z clear if it touches a solid cell
;; Clobbers: A, X, Y, scratch
.proc side_is_solid
  column = scratch
  column_of_x
  sta column
  lda player_y
  and #$F0
  ora column
  tax
  lda player_y
  clc
  adc #PLAYER_HEIGHT - 1
  and #$F0
  ora column
  tay
  jmp either_is_solid
.endproc

;; Tests a level line as wide as the player.
;; In: A = its y
;; Out: Z clear if it touches a solid cell; X, Y = the places of its left and right ends
;; Clobbers: A, scratch
.proc span_is_solid
  row = scratch
  and #$F0
  sta row
  lda player_x
  column_of_x
  ora row
  tax
  lda player_x
  clc
  adc #PLAYER_WIDTH - 1
  column_of_x
  ora row
  tay
  falls_into either_is_solid
.endproc

;; In: X, Y = two places, which are kept
;; Out: Z clear if either is solid
;; Clobbers: A
.proc either_is_solid
  lda cracks_broken
  bne one_by_one
  lda room_cells,x
  ora room_cells,y
  and solid_mask
done:
  rts

one_by_one:
  lda room_cells,x
  jsr cell_is_solid
  bne done
  lda room_cells,y
  jmp cell_is_solid
.endproc

;; Out: Z clear if any of the player's box is in a solid cell
;; Clobbers: A, X, Y, scratch
.proc player_is_in_a_wall
  lda player_y
  jsr span_is_solid
  bne done
  lda player_y
  clc
  adc #PLAYER_HEIGHT - 1
  jmp span_is_solid
done:
  rts
.endproc

;; In: A = a cell
;; Out: Z clear if it stops things
;; Clobbers: A
.proc cell_is_solid
  cmp #CELL_CRACKED
  bcc by_the_switch
  cmp #CELL_SOLID
  bcs by_the_switch
  sty held_y
  tay
  lda bit_masks - CELL_CRACKED,y
  ldy held_y
  ora cracks_broken
  eor cracks_broken               ; leaves its bit, unless that was set
  rts
by_the_switch:
  and solid_mask
  rts
.endproc

;; In: A = a place
;; Out: carry set if any of the player's box is in it
;; Clobbers: A, X
.proc player_touches_place
  tax
  and #$F0
  unless_overlapping player_y, PLAYER_HEIGHT, 0, CELL_SIZE, apart
  txa
  .repeat 4
    asl
  .endrepeat
  unless_overlapping player_x, PLAYER_WIDTH, 0, CELL_SIZE, apart
  sec
  rts
apart:
  clc
  rts
.endproc
