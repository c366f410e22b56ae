; The dodge roll's timers. The game moves the player while `dash_timer` is
; non-zero, and `hurt` reads the same byte.

;; Ages the dash, and starts one if it is asked for and ready. Call it once in
;; each live tick, before the player moves.
;; In: A = non-zero if dash was pressed, X = non-zero if the player is on the ground
;; Out: carry set if a dash starts on this tick
;; Clobbers: A, Y
;; Cycles: 66
.proc dash_update
  ldy dash_cooldown
  beq cooled
    dec dash_cooldown
cooled:
  ldy dash_timer
  beq not_dashing
    dec dash_timer
    bne no_dash
not_dashing:

  ; A dash that rolls off a ledge is that airtime's, so only ground that is
  ; reached without dashing gives the next.
  cpx #0
  beq try
    ldy #0
    sty dash_spent
try:
  tay
  beq no_dash
  lda dash_cooldown
  ora dash_spent
  bne no_dash

  inc dash_spent
  lda #DASH_TICKS
  sta dash_timer
  lda #COOLDOWN_TICKS
  sta dash_cooldown
  sec
  rts

no_dash:
  clc
  rts
.endproc
