;; A cartridge for framepump's own tests. Right moves a white square, A beeps,
;; B gives a shield for five frames, and Select with Start jams the CPU.

PPUCTRL   = $2000
PPUMASK   = $2001
PPUSTATUS = $2002
PPUADDR   = $2006
PPUDATA   = $2007
OAMDMA    = $4014
SNDCHN    = $4015
JOY1      = $4016
OAM       = $0200

SHIELD_FRAMES = 5
BELOW_ZERO = -3

.segment "HEADER"
  .byte "NES", $1A, 1, 1

.segment "ZEROPAGE"
state_start:
pad:         .res 1
square_x:    .res 1
shield:      .res 1
state_end:
loops:       .res 2     ; idle loops in the last frame, which tell the regions apart
loop_count:  .res 2
early_nmis:  .res 1
is_ready:    .res 1
untouched:   .res 1

.segment "CODE"
.proc reset
  sei
  ldx #$FF
  txs
  inx
  stx square_x
  stx shield
  stx early_nmis
  stx is_ready
  lda #$80
  sta PPUCTRL           ; too early: a PPU that is warming up never hears this
  ldy #60
: dex                   ; over two frames, with no read of PPUSTATUS to hide an NMI
  bne :-
  dey
  bne :-
  stx PPUCTRL
  lda #$FF
: sta OAM,x
  inx
  bne :-
  lda #100
  sta OAM
  lda #1
  sta OAM+1
  lda #$40
  sta OAM+2
  lda #$3F
  sta PPUADDR
  lda #$10
  sta PPUADDR
  lda #$21
  sta PPUDATA
  lda #$30
  sta PPUDATA
  sta is_ready
  bit PPUSTATUS
  lda #$80
  sta PPUCTRL
idle:
  inc loop_count
  bne idle
  inc loop_count+1
  jmp idle
.endproc

.proc nmi
  lda is_ready
  bne :+
    inc early_nmis
    rti
: lda square_x
  sta OAM+3
  lda #>OAM
  sta OAMDMA
  lda #$1E
  sta PPUMASK
  lda loop_count
  sta loops
  lda loop_count+1
  sta loops+1
  lda #0
  sta loop_count
  sta loop_count+1
  jsr read_pad
  jsr tick
  jsr beep
  lda pad
  cmp #$30
  beq jams
  rti
.endproc

.proc jams
  nop
  .byte $02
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

.proc tick
  lda shield
  beq :+
    dec shield
: bit pad
  bvc move
    lda #SHIELD_FRAMES
    sta shield
move:
  lda pad
  lsr a
  bcc :+
    inc square_x
: rts
.endproc

;; A square wave of 440 Hz on NTSC, while A is held.
.proc beep
  lda pad
  asl a
  lda #0
  rol a
  sta SNDCHN
  lda #$BF
  sta $4000
  lda #253
  sta $4002
  lda SNDCHN
  lsr a
  bcs :+                ; this write restarts the wave, so make it only once
    lda #0
    sta $4003
: rts
.endproc

.proc add_x_to_a
  stx shield
  adc shield
  iny
  rts
.endproc

.proc increments_across_a_page
  inc $02FF,x
  rts
.endproc

.proc reads_hardware
  lda PPUSTATUS
  rts
.endproc

.proc writes_rom
  sta table+1
  rts
.endproc

.proc breaks
  brk
.endproc

.proc spins
  jmp spins
.endproc

.proc leaves_memory
  jmp $6000
.endproc

table: .byte $34, $12

.segment "VECTORS"
  .word nmi, reset, reset

.segment "CHR"
  .res 16
  .res 8, $FF
