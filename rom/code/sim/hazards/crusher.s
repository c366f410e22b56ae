; A crusher rises, rests, shakes as a warning, and slams down. It hurts only from
; the start of the slam until it rises again.

; Its cycle, in ticks.
CRUSHER_PERIOD   = 128
CRUSHER_SLAMS_AT = 100
CRUSHER_WARNS_AT = CRUSHER_SLAMS_AT - WARNING_TICKS
CRUSHER_RESTS_AT = 48             ; the longest rise is over by now
.assert CLOCK_PERIOD .mod CRUSHER_PERIOD = 0, error, "a crusher must repeat with the room clock"
.assert CRUSHER_WARNS_AT >= CRUSHER_RESTS_AT, error, "WARNING_MS must be 874 or less, to fit a crusher's cycle"

; The part of its 16 by 16 picture that hurts, in pixels.
CRUSHER_LEFT   = 2
CRUSHER_WIDTH  = 12
CRUSHER_TOP    = 2
CRUSHER_HEIGHT = 14

.code

;; In: Y = hazard
;; Clobbers: A, X, Y, scratch
.proc crusher_update
  jsr crusher_time
  cmp #CRUSHER_SLAMS_AT
  bcc done
  jsr crusher_fallen
  cmp hazard_reach,y              ; as pixels, a multiple of 8: equal on the tick that it lands
  bne :+
    raise sim_events, EVENT_SLAM
: lda hazard_x,y
  unless_overlapping player_x, PLAYER_WIDTH, CRUSHER_LEFT, CRUSHER_WIDTH, done
  jsr crusher_y
  unless_overlapping player_y, PLAYER_HEIGHT, CRUSHER_TOP, CRUSHER_HEIGHT, done
  jmp harm_fatally
done:
  rts
.endproc

;; As for `hazard_locate`.
.proc crusher_locate
  lda hazard_x,y
  sta located_x
  jsr crusher_y
  sta located_y
  jsr crusher_time
  ldx #POSE_STRIKING
  cmp #CRUSHER_SLAMS_AT
  bcs done
  dex                             ; POSE_WARNING
  cmp #CRUSHER_WARNS_AT
  bcs done
  dex                             ; POSE_CALM
done:
  txa
  rts
.endproc

;; In: Y = hazard
;; Out: A = ticks into its cycle
.proc crusher_time
  jsr hazard_time
  and #CRUSHER_PERIOD - 1
  rts
.endproc

;; In: A = ticks into the cycle, CRUSHER_SLAMS_AT or more
;; Out: A = pixels that it would have fallen with no floor, at 8 a tick
.proc crusher_fallen
  .assert (CRUSHER_PERIOD - CRUSHER_SLAMS_AT) * 8 < 256, error, "the fall overflows its byte"
  sec
  sbc #CRUSHER_SLAMS_AT - 1       ; so that it moves on the slam's first tick
  asl
  asl
  asl
  rts
.endproc

;; In: Y = hazard
;; Out: A = top of its picture
;; Clobbers: scratch
.proc crusher_y
  risen = scratch

  jsr crusher_time
  cmp #CRUSHER_SLAMS_AT
  bcs falling
  cmp #CRUSHER_RESTS_AT
  bcs home
  asl                             ; 4 pixels a tick
  asl
  sta risen
  lda hazard_reach,y              ; cells in the high nibble are also pixels
  sec
  sbc risen
  bcs below_home
home:
  lda hazard_y,y
  rts

falling:
  jsr crusher_fallen
  cmp hazard_reach,y
  bcc below_home
  lda hazard_reach,y              ; the floor has stopped it
below_home:
  clc
  adc hazard_y,y
  rts
.endproc
