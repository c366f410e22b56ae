; A wisp flies as a bat does, or floats in one place. Its touch hurts, but any dash
; pops it, which throws the player up and gives the dash back.

WISP_AWAY_TICKS = 90 + WARNING_TICKS ; from the last pop; it is seen to gather for the warning

.code

;; In: Y = hazard
;; Clobbers: A, X, Y, scratch to scratch+4
.proc wisp_update
  lda bit_masks,y
  and wisps_popped
  bne done
  jsr bat_locate
  lda dash_motion
  bne dashing
  jmp flier_meet

; The whole picture is a target, though only its middle hurts.
dashing:
  lda located_y
  unless_overlapping player_y, PLAYER_HEIGHT, 0, CELL_SIZE, done
  lda located_x
  unless_overlapping player_x, PLAYER_WIDTH, 0, CELL_SIZE, done
  lda health                      ; a player who died earlier in this tick pops nothing
  beq done
  lda bit_masks,y
  ora wisps_popped
  sta wisps_popped
  lda #WISP_AWAY_TICKS
  sta wisp_timer
  raise sim_events, EVENT_POP
  jsr dash_cut_short
  lda #<-POP_SPEED
  jmp player_throw
done:
  rts
.endproc

;; Clobbers: A
.proc wisps_age
  lda wisp_timer
  beq done
  dec wisp_timer
  bne done
    lda #0
    sta wisps_popped
done:
  rts
.endproc
