; The curves that things move along.

SWING_REST = 254                  ; from here up, a swing is within a pixel of its end

.code

;; A cosine: from 0 up to 255 and back, slowest at both ends.
;; In: A = 256ths of a turn
;; Out: A
;; Clobbers: X
.proc swing
  tax
  bpl :+
    eor #$FF                      ; the table has the way up, and the way down mirrors it
    tax
: lda swing_curve,x
  rts
.endproc

;; In: A = how far along, in 256ths; X = a reach
;; Out: A = pixels, rounded down
;; Clobbers: scratch to scratch+1
.proc part_of_reach
  way = scratch
  cells = scratch + 1

  sta way
  txa
  column_of_x                     ; here, the reach's high nibble: its cells
  sta cells
  lda #0                          ; way * cells / 16, by shifts and adds
  .repeat 4
    lsr cells
    bcc :+
      clc
      adc way
  : ror
  .endrepeat
  rts
.endproc

;; Moves a corner along its track, there and back in a turn of the room clock.
;; It comes to rest exactly on the last cell, where a lift must meet the floor.
;; In: located_x, located_y = the track's left or top end; A = its time; X = its reach
;; Out: located_x, located_y
;; Clobbers: A, X, scratch to scratch+1
.proc follow_track
  stx scratch+1
  jsr swing
  ldx scratch+1
  cmp #SWING_REST
  bcc moving
    txa
    and #$F0                      ; the whole reach, in pixels
    bcs offset                    ; always
moving:
  jsr part_of_reach
offset:
  pha
  txa                             ; X is still the reach
  .assert TRACK_UPRIGHT = 1 && located_y = located_x + 1, error, "the bit picks the axis"
  and #TRACK_UPRIGHT
  tax
  pla
  clc
  adc located_x,x
  sta located_x,x
  rts
.endproc

.rodata

; The square of a sine, by Bhaskara's fraction.
swing_curve:
  .repeat 128, tick
    ; Half a turn of the sine is 254 ticks. It is in 1024ths, so its square has 20 binary places.
    SWING_BULGE .set tick * (254 - tick)
    SWING_SINE .set 16384 * SWING_BULGE / (5 * 254 * 254 - 4 * SWING_BULGE)
    .byte (SWING_SINE * SWING_SINE * 255 + (1 << 19)) >> 20
  .endrepeat
