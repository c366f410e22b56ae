; The shade gives chase, through walls, at half the speed of a run. It sleeps while
; the edge guard is on, so a new life is safe from it, and in a room with a key
; until that is taken. It stirs for a warning's length first, and again after a hit.

.code

;; In: Y = hazard
;; Clobbers: A, X, Y, scratch to scratch+4
.proc shade_update
  jsr key_is_wanted
  ora guard_floor
  beq awake
rest:
  lda #0
  sta shade_timer
done:
  rts

awake:
  lda shade_timer
  cmp #WARNING_TICKS
  bcs chase
  inc shade_timer
  rts

chase:
  jsr shade_locate
  lda room_clock
  and #3
  beq meet                        ; three ticks in four
  lda player_x
  cmp located_x
  beq level
  inc shade_across
  bcs level
  dec shade_across
  dec shade_across
level:
  lda player_y
  cmp located_y
  beq moved
  inc shade_down
  bcs moved
  dec shade_down
  dec shade_down
moved:
  jsr shade_locate
meet:
  lda health
  pha
  jsr flier_meet
  pla
  cmp health
  bne rest
  rts
.endproc

;; As for `hazard_locate`.
.proc shade_locate
  lda hazard_x,y
  clc
  adc shade_across
  sta located_x
  lda hazard_y,y
  clc
  adc shade_down
  sta located_y
  lda shade_timer
  beq done                        ; POSE_CALM
  cmp #WARNING_TICKS
  lda #POSE_WARNING
  adc #0                          ; and the carry, for POSE_STRIKING
done:
  rts
.endproc
