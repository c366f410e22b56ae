; A spring throws the player who stands on it, to one height whether or not A is
; held, and gives the dash back, ready at once. A dash rolls over it.

.code

;; Clobbers: A, X
.proc spring_touch
  lda on_ground
  beq done
  lda dash_motion
  bne done
  jsr dash_refill
  raise sim_events, EVENT_SPRING
  lda #<-SPRING_SPEED
  jmp player_throw
done:
  rts
.endproc
