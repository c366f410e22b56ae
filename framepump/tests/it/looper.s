;; A main loop that waits for the NMI. A frame's work is 1,286 cycles longer for
;; each one in the pad's byte. With A down it counts until the NMI instead,
;; and with Select alone it reads the APU.

PPUCTRL   = $2000
PPUSTATUS = $2002
PPUSCROLL = $2005
OAMDMA    = $4014
SNDCHN    = $4015
JOY1      = $4016

.segment "HEADER"
  .byte "NES", $1A, 1, 1

.segment "ZEROPAGE"
pad:      .res 1
is_ready: .res 1
nmis:     .res 1
frames:   .res 1
laps:     .res 2

.segment "CODE"
.proc reset
  ldx #$FF
  txs
  bit PPUSTATUS
: bit PPUSTATUS
  bpl :-
: bit PPUSTATUS
  bpl :-
  lda #$80
  sta PPUCTRL
frame:
  inc is_ready
wait:
  lda is_ready
  bne wait
  inc frames
  jsr read_pad
  lda pad
  bmi count
  cmp #$20
  bne :+
    lda SNDCHN
: tay
  beq frame
  ldx #0
work:
  dex
  bne work
  nop
  dey
  bne work
  jmp frame

count:
  ldx #0
  ldy #0
  lda nmis
: inx
  bne :+
    iny
: cmp nmis
  beq :--
  stx laps
  sty laps+1
  jmp frame
.endproc

.proc read_pad
  lda #1
  sta pad
  sta JOY1
  lsr a
  sta JOY1
: lda JOY1
  lsr a
  rol pad
  bcc :-
  rts
.endproc

.proc nmi
  pha
  lda #2
  sta OAMDMA
  lda #0
  sta PPUSCROLL
  sta is_ready
  inc nmis
  pla
  rti
.endproc

.segment "VECTORS"
  .word nmi, reset, reset

.segment "CHR"
  .res 16
