; The Moth keeps to the air, and opens at an end of its lane, out of a jump's reach.

.code

;; Crosses the room, and sheds shots as it goes. Once it is wounded they drift.
.proc moth_flutter
  SPEED      = 2                  ; pixels a tick
  SHED_TICKS = 16
  SHED_FALL  = 3                  ; pixels a tick

  ; It bobs by up to 7 pixels, once in 32 ticks.
  lda boss_timer
  asl
  asl
  asl
  jsr swing
  .repeat 5
    lsr
  .endrepeat
  clc
  adc boss_top
  sta boss_y
  lda #SPEED
  jsr boss_advance
  bcs boss_turn_at_the_end

  lda boss_timer
  and #SHED_TICKS - 1
  cmp #1                          ; so that the first falls on the step's first tick
  bne done
  lda boss_wounds
  beq shed                        ; with A = 0, the shot falls straight
    lda #1                        ; a pixel a tick, the way that it faces
    bit boss_facing
    jsr negate_if_minus
shed:
  ldy #SHED_FALL
  jmp boss_drop
done:
  rts
.endproc

;; Dives, skims the floor and climbs to the far end of the lane.
.proc boss_swoop
  SPEED = 3                       ; pixels a tick
  nearest = scratch

  lda #SPEED
  jsr boss_advance
  bcs boss_turn_at_the_end
  ; Its depth follows from how far it is from the nearer end of the lane.
  lda boss_right
  sec
  sbc boss_x
  sta nearest
  lda boss_x
  sbc boss_left                   ; carry is set
  cmp nearest
  bcc :+
    lda nearest
: asl                             ; two down for each one across
  adc boss_top                    ; carry is clear
  bcs floor
  cmp boss_bottom
  bcc store
floor:
  lda boss_bottom
store:
  sta boss_y
  rts
.endproc

;; Ends a crossing.
.proc boss_turn_at_the_end
  lda boss_top
  sta boss_y
  jsr boss_face_the_middle
  jmp boss_next_step
.endproc
