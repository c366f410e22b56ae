; A touch of any switch swaps which kind of block is solid. The build keeps
; blocks away from switches, so none can close on the player.

SWITCH_REST_TICKS = 12            ; out of touch for this long, so that one pass is one throw

.code

;; Clobbers: A
.proc switch_touch
  lda switch_timer
  bne touching
    lda solid_mask
    eor #FIRST_SOLID ^ SECOND_SOLID
    sta solid_mask
    raise sim_events, EVENT_SWITCH
touching:
  lda #SWITCH_REST_TICKS
  sta switch_timer
  rts
.endproc

;; Clobbers: A
.proc switch_update
  lda switch_timer
  beq done
    dec switch_timer
done:
  rts
.endproc

;; Clobbers: A
.proc switch_reset
  lda #FIRST_SOLID
  sta solid_mask
  lda #0
  sta switch_timer
  rts
.endproc
