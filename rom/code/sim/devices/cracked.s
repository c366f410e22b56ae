; A cracked block is solid until a dash meets it, from the side or from below.
; The dash goes on through. Cells that touch are one block, and break together.

.code

;; Breaks what lies just ahead of a dash.
;; Clobbers: A, X, Y, scratch
.proc cracks_meet_dash
  AHEAD = 6                       ; pixels: more than a dash goes in a tick

  lda dash_is_upward
  beq sideways
  lda player_y
  sec
  sbc #AHEAD
  jsr span_is_solid
  jmp break_both

sideways:
  lda player_x
  bit player_facing
  bmi left
  clc
  adc #PLAYER_WIDTH - 1 + AHEAD
  bcc side
done:
  rts                             ; off the screen
left:
  sec
  sbc #AHEAD
  bcc done
side:
  jsr side_is_solid

; X and Y are the places at the two ends of the line that was tested.
break_both:
  beq done
  jsr break
  tya
  tax
break:
  lda room_cells,x
  sec
  sbc #CELL_CRACKED
  cmp #CELL_SOLID - CELL_CRACKED
  bcs done
  tax
  lda bit_masks,x
  ora cracks_broken
  sta cracks_broken
  raise sim_events, EVENT_BREAK
  rts
.endproc
