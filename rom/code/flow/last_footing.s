; Remembers the last safe footing that the player stood on, to return there.

; The footings that are remembered.
.enum
  FOOTING_LATEST
  FOOTING_OF_UNDO                 ; the latest before the takeoff that Select would undo
  FOOTING_OF_DEATH                ; the latest before the death that Select would take back
  FOOTING_COUNT
.endenum

.bss
footing_place:  .res FOOTING_COUNT
; How the room was then, since a switch or a respawn may have shut the way.
footing_mask:   .res FOOTING_COUNT ; `solid_mask` plus `key_taken`
footing_cracks: .res FOOTING_COUNT

.code

;; Clobbers: A, X, Y, scratch
.proc footing_after_tick
  test_event sim_events, EVENT_RESPAWN
  bne footing_at_the_checkpoint   ; a kept jump may have left it already
  lda on_ground
  beq done

  ; Most ticks are spent in a cell that is known to be safe.
  jsr feet_row
  sta scratch
  lda player_x
  column_of_x
  ora scratch
  tax
  cpx footing_place + FOOTING_LATEST
  beq footing_remember
  jsr player_is_on_safe_footing
  bcs footing_remember
done:
  rts
.endproc

;; Clobbers: A, X
.proc footing_at_the_checkpoint
  ldx respawn_place
  falls_into footing_remember
.endproc

;; In: X = place
;; Clobbers: A
.proc footing_remember
  stx footing_place + FOOTING_LATEST
  lda solid_mask
  ora key_taken
  sta footing_mask + FOOTING_LATEST
  lda cracks_broken
  sta footing_cracks + FOOTING_LATEST
  rts
.endproc

;; Keeps the latest footing for later.
;; In: X = the FOOTING_ to keep it as
;; Clobbers: A
.proc footing_keep
  lda footing_place + FOOTING_LATEST
  sta footing_place,x
  lda footing_mask + FOOTING_LATEST
  sta footing_mask,x
  lda footing_cracks + FOOTING_LATEST
  sta footing_cracks,x
  rts
.endproc

;; Forgets the footings since one that was kept.
;; In: Y = that FOOTING_
;; Clobbers: A
.proc footing_rewind
  lda footing_place,y
  sta footing_place + FOOTING_LATEST
  lda footing_mask,y
  sta footing_mask + FOOTING_LATEST
  lda footing_cracks,y
  sta footing_cracks + FOOTING_LATEST
  rts
.endproc

;; Puts the player on the latest footing.
;; Clobbers: A, X, Y
.proc footing_return
  lda footing_cracks + FOOTING_LATEST
  jsr sim_set_cracks
  lda footing_place + FOOTING_LATEST
  ldx footing_mask + FOOTING_LATEST
  ldy protection_ticks
  jmp sim_return_to_footing
.endproc
