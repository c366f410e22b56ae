; Lets a head that clips the corner of a ceiling slip past it. Call one of these
; when the player is rising and only one end of the head is in a solid cell.
; If it says to slip, add A to the player's x and keep the speed.

.assert NUDGE_GRID & (NUDGE_GRID - 1) = 0, error, "NUDGE_GRID must be a power of two"

;; In: A = x of the head's leftmost pixel, which is the end in the ceiling
;; Out: carry clear to slip; then A = pixels to move, which is positive
;; Clobbers: nothing else
;; Cycles: 16
.proc nudge_right
  eor #$FF
  and #NUDGE_GRID - 1
  clc
  adc #1
  cmp #NUDGE_PIXELS + 1
  rts
.endproc

;; In: A = x of the head's rightmost pixel, which is the end in the ceiling
;; Out: carry clear to slip; then A = pixels to move, which is negative
;; Clobbers: nothing else
;; Cycles: 12
.proc nudge_left
  and #NUDGE_GRID - 1
  cmp #NUDGE_PIXELS
  eor #$FF
  rts
.endproc
