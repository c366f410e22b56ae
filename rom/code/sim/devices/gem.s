; A gem gives the dash back to a player in the air who has used it. It is then
; gone until the player lands, so no gem can keep anyone aloft.

.code

;; Clobbers: A, X, Y
.proc gems_update
  lda on_ground
  beq in_the_air
  lda #0
  sta gems_taken
done:
  rts

in_the_air:
  lda dash_spent
  beq done
  ldy gem_count
next_gem:
  dey
  bmi done
  lda bit_masks,y
  and gems_taken
  bne next_gem
  lda gem_place,y
  jsr player_touches_place
  bcc next_gem
  lda bit_masks,y
  ora gems_taken
  sta gems_taken
  raise sim_events, EVENT_GEM
  jmp dash_refill
.endproc
