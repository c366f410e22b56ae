; The hazards that move. Each has a picture of 16 by 16 pixels. Where it is follows
; from the room clock, but for the shade, which follows the player.

; What a hazard is doing. A patrol and a bat are always calm.
.enum
  POSE_CALM                       ; a calm leaper is out of sight
  POSE_WARNING
  POSE_STRIKING
.endenum
POSE_RETURNING = $80              ; added on the way left or up; for a leaper, down

; The part of a flying hazard's picture that hurts, in pixels.
FLIER_INSET = 4
FLIER_SIZE  = 8

.code

;; Offers the player the hazard's hit, if they touch.
;; In: Y = hazard
;; Clobbers: A, X, Y, scratch to scratch+4
.proc hazard_update
  ldx hazard_kind,y
  jump_by_x updates_lo, updates_hi

.define HAZARD_UPDATES patrol_update-1, crusher_update-1, bat_update-1, spinner_update-1, leaper_update-1, wisp_update-1, shade_update-1
updates_lo: .lobytes HAZARD_UPDATES
updates_hi: .hibytes HAZARD_UPDATES
.endproc

;; In: Y = hazard, which is kept
;; Out: located_x, located_y; A = a POSE_
;; Clobbers: X, scratch to scratch+1
.proc hazard_locate
  ldx hazard_kind,y
  jump_by_x locates_lo, locates_hi

.define HAZARD_LOCATES patrol_locate-1, crusher_locate-1, bat_locate-1, spinner_locate-1, leaper_locate-1, bat_locate-1, shade_locate-1
locates_lo: .lobytes HAZARD_LOCATES
locates_hi: .hibytes HAZARD_LOCATES
.endproc

;; In: Y = hazard
;; Out: A = the room clock as it sees it, with N set in the second half
.proc hazard_time
  lda room_clock
  clc
  adc hazard_phase,y
  rts
.endproc

;; In: located_x, located_y
;; Clobbers: A, X, Y, scratch+4
.proc flier_meet
  lda located_y
  unless_overlapping player_y, PLAYER_HEIGHT, FLIER_INSET, FLIER_SIZE, done
  lda located_x
  unless_overlapping player_x, PLAYER_WIDTH, FLIER_INSET, FLIER_SIZE, done
  lda located_x
  clc
  adc #CELL_SIZE / 2              ; its middle, which the player is knocked away from
  jmp harm_lightly
done:
  rts
.endproc
