; From power-on or the Reset button to the main loop.

.code

.proc reset
  sei
  cld
  ldx #$FF
  txs
  inx                             ; 0, until RAM is cleared
  stx PPUCTRL
  stx PPUMASK
  stx APU_DMC_CONTROL
  stx APU_ENABLE
  lda #%01000000                  ; no frame interrupt
  sta APU_FRAME

  ; The PPU ignores writes for about a frame. Two vblanks are sure to outlast
  ; that, once the flag's power-on value has been read away.
  bit PPUSTATUS
  jsr wait_for_vblank

  txa
clear:
  .repeat 8, page
    sta a:page * $100,x           ; the stack too, so this cannot be a subroutine
  .endrepeat
  inx
  bne clear

  jsr wait_for_vblank
  jsr region_detect
  jmp main
.endproc

;; Polling can miss a vblank, so this serves only until the NMI is on.
;; A Dendy's frame is a multiple of 8 cycles, so a loop of 8 could miss them all.
;; Clobbers: nothing
.proc wait_for_vblank
  bit PPUSTATUS
  bpl wait_for_vblank
  same_page_as wait_for_vblank
  rts
.endproc

.proc irq
  rti
.endproc
