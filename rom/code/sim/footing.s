; What the player stands on: a solid cell, a ledge or a lift. The last two bear
; only feet that come from above.

.code

;; For a player who is not rising.
;; In: pixels_fallen
;; Clobbers: A, X, Y, scratch
.proc player_find_footing
  jsr stand_on_cells
  ldx lift_count
  beq :+
    jsr stand_on_lifts
: bcs ground                      ; the carry of whichever ran last
  lda #0
  sta on_ground
done:
  rts

ground:
  lda on_ground
  bne done
  inc on_ground
  raise sim_events, EVENT_LAND
  jmp player_stop_y
.endproc

;; In: pixels_fallen
;; Out: carry set if a cell bears the player, who is then on top of it
;; Clobbers: A, X, Y, scratch to scratch+1
.proc stand_on_cells
  sunk = scratch + 1              ; pixels by which the feet are past the top of their row

  lda player_y
  clc
  adc #PLAYER_HEIGHT              ; the line just under the feet
  tax
  and #CELL_SIZE - 1
  sta sunk
  txa
  jsr span_is_solid
  bne borne
  lda room_cells,x                ; X and Y are the places under the two feet
  ora room_cells,y
  and #CELL_CRUMBLING             ; every kind of ledge has this bit
  beq falling
  lda pixels_fallen               ; feet that sank further than they fell came from below
  cmp sunk
  bcc falling

  lda room_cells,x                ; both feet, so that each starts its own ledge crumbling
  jsr ledge_tread
  php                             ; whether the left foot is borne
  lda room_cells,y
  jsr ledge_tread
  bcc left_foot
  plp
borne:
  lda player_y
  sec
  sbc sunk
  sta player_y
  rts                             ; carry is set

left_foot:
  plp
  bcs borne
falling:
  clc
  rts
.endproc
