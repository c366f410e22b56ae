; The first pad, read once a frame.

.zeropage
buttons:     .res 1               ; BUTTON_ bits that are down
new_buttons: .res 1               ; those that were up a frame ago

.code

;; Clobbers: A, X, Y
.proc pad_read
  ldy buttons
  lda #1                          ; a pulse on the strobe latches the buttons
  sta JOY1
  lda #0
  sta JOY1
  ldx #8
next_button:
  lda JOY1
  and #%00000011                  ; a Famicom's plug-in pad answers on bit 1
  cmp #1                          ; carry = either bit
  rol buttons
  dex
  bne next_button

  tya                             ; the buttons of a frame ago
  eor #$FF
  and buttons
  sta new_buttons
  rts
.endproc
