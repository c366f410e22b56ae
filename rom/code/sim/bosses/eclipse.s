; The Eclipse has the attacks of those before it, and one of its own. It opens in
; the middle of its lane, where only a chain of dashes reaches.

.code

;; One geyser after another, which keep the player running.
.proc eclipse_hound
  SPACING = 16                    ; ticks

  lda boss_timer
  and #SPACING - 1
  cmp #1
  bne done
  jmp geyser_light
done:
  rts
.endproc
