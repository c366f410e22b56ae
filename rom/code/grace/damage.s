; Health, and the one gate that all harm goes through.
;
; The player is down when `health` is 0, protected while `hurt_timer` is not,
; and vulnerable otherwise. A dash protects too, by a timer of its own.

;; Ages the protection window. `grace_tick` calls it before any hit is decided,
;; so that a hit on the tick the window ends lands on time.
;; Clobbers: A
;; Cycles: 16
.proc hurt_tick
  lda hurt_timer
  beq done
    dec hurt_timer
done:
  rts
.endproc

;; Offers a hit. One that is ignored writes nothing.
;; In: A = low byte of the amount, X = its high byte, carry set if it pierces
;; Out: A = health really removed, with Z set if none
;; Clobbers: Y
;; Cycles: 56
.proc hurt
  bcs past_the_gate
  ldy hurt_timer
  bne ignored
  ldy dash_timer
  bne ignored
past_the_gate:

  ; Take no more than is there. From a player who is down, that is nothing.
  cpx #0
  bne take_all
  cmp health
  bcc take
take_all:
  lda health
take:
  tay
  beq ignored

  eor #$FF                        ; health - A
  sec
  adc health
  sta health
  beq landed                      ; down: the respawn opens the next window
  lda hurt_timer
  bne landed                      ; pierced: the running window stays as it was
  lda #PROTECT_TICKS
  sta hurt_timer
landed:
  tya
  rts

ignored:
  lda #0
  rts
.endproc

;; Gives health back, up to `full_health`. Does nothing for a player who is down.
;; In: A = amount
;; Out: A = health really added, with Z set if none
;; Clobbers: Y
;; Cycles: 36
.proc heal
  ldy health
  beq nothing
  clc
  adc health
  bcs fill
  cmp full_health
  bcc store
fill:
  lda full_health
store:
  tay
  sec
  sbc health
  sty health
  rts

nothing:
  tya
  rts
.endproc

;; Brings the player back with full health and a full window. Call it on the
;; first live tick of the new life, after `grace_tick`.
;; Clobbers: A
;; Cycles: 17
.proc revive
  lda full_health
  sta health
  .assert * = protect, error, "`revive` no longer falls into `protect`"
.endproc

;; Opens a full window without a hit, as for a boss's next phase. Call it on a
;; live tick, after `grace_tick`.
;; Clobbers: A
;; Cycles: 11
.proc protect
  lda #PROTECT_TICKS
  sta hurt_timer
  rts
.endproc
