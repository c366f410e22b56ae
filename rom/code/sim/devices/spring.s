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
  bne player_throw                ; always
done:
  rts
.endproc

;; Sends the player up to one height, whatever is pressed.
;; In: A = speed, upwards
;; Clobbers: A, X
.proc player_throw
  jsr player_launch
  lda #0
  sta dash_buffer                 ; or an early press would level the flight off at once
  sta coyote_timer                ; or a jump would cut the flight short
  lda #$80
  sta is_sprung
  jmp lift_leave
.endproc
