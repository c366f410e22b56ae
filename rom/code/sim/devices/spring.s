; A spring throws the player who stands on it, to one height whether or not A is
; held, and gives the dash back, ready at once. A dash rolls over it.

.code

;; Clobbers: A, X
.proc spring_touch
  lda on_ground
  beq done
  lda dash_timer
  bne done
  sta dash_spent
  sta dash_cooldown
  sta dash_buffer                 ; or an early press would level the flight off at once
  sta coyote_timer                ; or a jump would cut the flight short
  raise sim_events, EVENT_SPRING
  jsr lift_leave
  lda #<-SPRING_SPEED
  jsr player_launch
  lda #$80
  sta is_sprung
done:
  rts
.endproc
