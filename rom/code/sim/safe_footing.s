; Safe footing is a cell in which the player can stand for as long as need be: it
; is on a wall or a plain ledge, it holds no spikes, spring, switch or cracked
; block, and no crusher falls through it.
; Moving hazards may pass, since protection stops those.

; The y of the lowest floor that a room can have.
LOWEST_FLOOR = (ROOM_TOP_ROW + ROOM_ROWS - 1) * CELL_SIZE

.code

;; Whether a drop straight down ends on safe footing, under both of the player's sides.
;; In: Y = y of the lowest floor that will do
;; Out: carry set if it does; floor_limit = the Y given
;; Clobbers: A, X, Y
.proc player_is_over_safe_footing
  lda player_x
  jsr column_is_safe
  bcc done
  lda player_x
  adc #PLAYER_WIDTH - 2           ; and the carry, for the rightmost pixel
  and #$F0
  cmp column_left
  beq done                        ; both sides are in one column; carry is set
  ldy floor_limit
  jmp column_is_safe
done:
  rts
.endproc

;; Whether the player stands on safe footing with either foot, and has the other
;; in no danger but that of an edge.
;; Out: carry set if so; then X = the footing's place, and floor_limit = y of its floor
;; Clobbers: A, X, Y
.proc player_is_on_safe_footing
  lda player_x
  clc
  adc #PLAYER_WIDTH - 1
  jsr foot_is_safe
  bcs right_foot_is_safe
  bne done
  lda player_x
  jmp foot_is_safe

right_foot_is_safe:
  txa
  pha
  lda player_x
  jsr foot_is_safe
  bcs safe
  bne unsafe
  pla
  tax
  sec
  rts
safe:
  pla
  rts                             ; carry is set
unsafe:
  pla
done:
  rts

; In: A = its x. Out: as for `column_is_safe`
foot_is_safe:
  tax
  lda player_y
  clc
  adc #PLAYER_HEIGHT
  tay
  txa
  falls_into column_is_safe
.endproc

;; Follows a column of cells from the player's head down to the first floor that stays.
;; In: A = an x in the column, Y = y of the lowest floor that will do
;; Out: carry set if that is safe footing, with no danger on the way; then X = its place.
;;      Otherwise Z is set if all that is wrong is the want of a floor.
;;      floor_limit = the Y given
;; Clobbers: A, X, Y
.proc column_is_safe
  sty floor_limit
  and #$F0
  sta column_left
  column_of_x
  tay
  eor player_y                    ; the head's row and this column, merged by nibble
  and #$0F
  eor player_y
  tax
  jsr cell_is_safe
  bcc danger

  lda player_y
  adc #PLAYER_HEIGHT - 2          ; and the carry, for the feet
  sta floor_found
  tya
  eor floor_found
  and #$0F
  eor floor_found
next_cell:
  tax
  ora #$0F
  cmp floor_limit
  bcs no_floor
  jsr cell_is_safe
  bcc danger
  lda room_cells+16,x
  .assert CELL_SOLID = $80, error, "a wall is told by the sign"
  bmi floor
  cmp #CELL_LEDGE
  beq floor
  txa
  clc
  adc #16
  bcc next_cell                   ; always

floor:
  txa
  and #$F0
  sta floor_found
  jsr column_is_crushed
  bcs danger
  sec
  rts

no_floor:
  lda floor_limit
  sta floor_found
  dec floor_found
  jsr column_is_crushed
  bcs danger
  lda #0
  rts
danger:
  lda #1
  clc
  rts
.endproc

;; In: X = place, which is kept
;; Out: carry clear if it holds spikes, a spring, a switch, or a cracked block that
;;      a respawn would mend
;; Clobbers: A
.proc cell_is_safe
  .assert CELL_SPRING = CELL_HANGING_SPIKES + 1 && CELL_SWITCH = CELL_SPRING + 1, error, "the three are one range"
  lda room_cells,x
  cmp #CELL_SPIKES
  beq unsafe
  and #<~7                        ; a cracked block's number
  cmp #CELL_CRACKED
  beq unsafe
  lda room_cells,x
  sec
  sbc #CELL_HANGING_SPIKES
  cmp #CELL_SWITCH + 1 - CELL_HANGING_SPIKES
  rts
unsafe:
  clc
  rts
.endproc

;; In: column_left; floor_found = a y in the lowest row to look at
;; Out: carry set if a crusher falls between the player's head and there
;; Clobbers: A, Y
.proc column_is_crushed
  ldy hazard_count
next_hazard:
  dey
  bmi clear
  lda hazard_x,y
  cmp column_left
  bne next_hazard
  lda hazard_kind,y
  cmp #HAZARD_CRUSHER
  bne next_hazard
  lda floor_found
  cmp hazard_y,y
  bcc next_hazard                 ; it hangs under this floor
  lda hazard_y,y
  adc hazard_reach,y              ; and the carry
  adc #CELL_SIZE - 2              ; to the last line of its fall
  cmp player_y
  bcc next_hazard                 ; it stops above the head
  rts
clear:
  clc
  rts
.endproc
