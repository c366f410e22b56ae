; A cartridge for measuring the page. It sounds one steady note, counts its boots in a battery, and
; turns the screen white in the very frame in which A is held, so any delay is the page's.

BLACK = $0F
WHITE = $30

.segment "HEADER"
  .byte "NES", $1A, 1, 1, %10   ; NROM, with a battery

.segment "ZEROPAGE"
boots:  .res 1
pads:   .res 2
frames: .res 1

.segment "BATTERY"
saved_boots: .res 1

.segment "CODE"
reset:
  sei
  ldx #$FF
  txs
  inc saved_boots
  lda saved_boots
  sta boots
  lda #0
  sta frames
  ; A fault on purpose, for lint to mark on the timeline.
  sed
  adc #0
  cld

  ; The PPU ignores writes at first.
  ldx #3
@warm_up:
  bit $2002
  bpl @warm_up
  dex
  bne @warm_up

  ; 440 Hz on the first pulse, with no end.
  lda #1
  sta $4015
  lda #%10111111
  sta $4000
  lda #253
  sta $4002
  stx $4001
  stx $4003

  lda #$80
  sta $2000
@idle:
  jmp @idle

nmi:
  inc frames
  ldx #1
  stx $4016
  dex
  stx $4016
  ldy #8
@next_button:
  lda $4016
  lsr
  rol pads
  lda $4017
  lsr
  rol pads+1
  dey
  bne @next_button

  lda #$3F
  sta $2006
  stx $2006
  lda #BLACK
  bit pads
  bpl @paint
  lda #WHITE
@paint:
  sta $2007
  ; With rendering off, an address left in the palette would choose the screen's colour.
  stx $2006
  stx $2006
irq:
  rti

.segment "VECTORS"
  .word nmi, reset, irq
