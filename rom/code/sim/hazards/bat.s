; A bat flies along its track and back once in each turn of the room clock.

.code

;; In: Y = hazard
;; Clobbers: A, X, Y, scratch to scratch+4
.proc bat_update
  jsr bat_locate
  jmp flier_meet
.endproc

;; As for `hazard_locate`.
.proc bat_locate
  lda hazard_x,y
  sta located_x
  lda hazard_y,y
  sta located_y
  jsr hazard_time
  pha
  ldx hazard_reach,y
  jsr follow_track
  pla
  and #POSE_RETURNING             ; the time's top bit: the second half is the way back
  rts
.endproc
