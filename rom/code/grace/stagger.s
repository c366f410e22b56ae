; What follows a hit that landed: hit-stop and then knockback, or being down.

;; Call it after `hurt` has removed health. The freeze starts on the next tick.
;; In: A = which way to push, in any form; it is kept in `knockback_side`
;; Out: carry set if the player is down
;; Clobbers: A
;; Cycles: 26
.proc stagger
  sta knockback_side
  lda health
  beq down
  lda #HITSTOP_TICKS
  sta freeze_timer
  lda #KNOCKBACK_TICKS
  sta knockback_timer
  clc
  rts

down:
  lda #DOWN_TICKS
  sta freeze_timer
  sec
  rts
.endproc

;; Call it once in each live tick, before the player moves.
;; Out: A = ticks of push left, this one included, with Z set if none
;; Clobbers: X
;; Cycles: 18
.proc knockback_update
  ldx knockback_timer
  beq over
  dec knockback_timer
  txa
  rts
over:
  txa
  sta knockback_side              ; so that equal moments are equal bytes
  rts
.endproc

;; Ends a knockback and a dash, and readies the next dash. Call it when the
;; player is put somewhere new. Presses stay.
;; Clobbers: A
;; Cycles: 23
.proc settle
  lda #0
  sta knockback_timer
  sta coyote_timer
  sta dash_timer
  sta dash_cooldown
  sta dash_spent
  rts
.endproc
