; Longer protection. A tick opens every window at PROTECT_TICKS, whether for a
; hit, a respawn or a boss's phase, and these entry points stretch it afterwards.
; So `hurt_timer` stays the only record, and `sim_tick` knows of no assist.

.code

;; `sim_tick`, with protection of another length.
;; In: A = its ticks, PROTECT_TICKS or more; sim_pad
;; Out: as for `sim_tick`
;; Clobbers: A, X, Y, scratch
.proc sim_tick_assisted
  ; A long window passes through PROTECT_TICKS as it runs down, and would then
  ; look newly opened. So it takes that one step from a tick higher.
  ABOUT_TO_PASS = <(PROTECT_TICKS + 1)

  cmp #PROTECT_TICKS
  bne :+
    jmp sim_tick
: pha
  lda hurt_timer
  cmp #ABOUT_TO_PASS
  php                             ; Z says whether the timer is raised
  bne :+
    inc hurt_timer
: jsr sim_tick

  ldx hurt_timer
  cpx #PROTECT_TICKS
  beq opened
  plp
  bne :+
    dec hurt_timer                ; takes the raise back
: pla                             ; the length, which is not needed
  rts

opened:
  plp
  pla                             ; the length that was asked for
  sta hurt_timer
  rts
.endproc

;; Cuts a running window down to a length that has just been chosen.
;; In: A = ticks
;; Clobbers: nothing
.proc sim_limit_protection
  cmp hurt_timer
  bcs :+
    sta hurt_timer
: rts
.endproc
