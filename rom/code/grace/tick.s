; The start of every tick, and the presses that a freeze must not lose.
; The buttons may be in any order: each is one bit.

;; Latches presses, ages protection and counts a freeze down. Call it first in
;; every tick, and end the tick there unless it is live.
;; In: A = the buttons that are down
;; Out: carry set if the tick is live; then A = the presses since the last live one
;; Clobbers: X
;; Cycles: 73
.proc grace_tick
  jsr keep_presses
  jsr hurt_tick
  lda freeze_timer
  beq live
    dec freeze_timer
    clc
    rts
live:
  lda kept_presses
  ldx #0
  stx kept_presses
  sec
  rts
.endproc

;; Keeps new presses for the next live tick. Call it on each frame that the game
;; holds up without ticks, such as a room change.
;; In: A = the buttons that are down
;; Clobbers: A, X
;; Cycles: 23
.proc keep_presses
  tax
  eor pad_held
  stx pad_held
  and pad_held
  ora kept_presses
  sta kept_presses
  rts
.endproc

;; Takes the buttons as down already, so that a press which worked a menu is not
;; also a press in play. Presses from before the menu stay.
;; In: A = the buttons that are down
;; Clobbers: nothing
;; Cycles: 9
.proc ignore_presses
  sta pad_held
  rts
.endproc

;; Drops every press that is still waiting to act.
;; Clobbers: A
;; Cycles: 14
.proc forget_presses
  lda #0
  sta kept_presses
  sta jump_buffer
  rts
.endproc
