; The least that Hop needs of the console: start up, draw the ledge, and once a
; frame read the pad and call `game_tick` and `game_draw`.

PPUCTRL   = $2000
PPUMASK   = $2001
PPUSTATUS = $2002
PPUSCROLL = $2005
PPUADDR   = $2006
PPUDATA   = $2007
OAMDMA    = $4014
JOY1      = $4016
APU_FRAME = $4017

BUTTON_A     = $80
BUTTON_B     = $40
BUTTON_LEFT  = $02
BUTTON_RIGHT = $01

TILE_FLOOR  = 1
TILE_LAVA   = 2
TILE_SQUARE = 3

.segment "HEADER"
  .byte "NES", $1A, 2, 1

.segment "VECTORS"
  .addr nmi, reset, irq

.segment "CHR"
  .res 16, 0                      ; each tile is a block of the colour with its number
  .res 8, $FF
  .res 16, 0
  .res 24, $FF

.segment "OAM"
oam: .res 256

.zeropage
pad: .res 1

.code

;; Writes `count` copies of a byte to the PPU.
.macro fill address, count, byte
  lda #>(address)
  sta PPUADDR
  lda #<(address)
  sta PPUADDR
  lda #byte
  ldx #<(count)
: sta PPUDATA
  dex
  bne :-
.endmacro

.proc reset
  sei
  ldx #$FF
  txs
  stx APU_FRAME                   ; no frame interrupt
  inx
  stx PPUCTRL
  stx PPUMASK
clear:
  lda #0
  sta 0,x
  lda #$FF
  sta oam,x
  inx
  bne clear

  bit PPUSTATUS                   ; the PPU listens after two vblanks
  .repeat 2
  : bit PPUSTATUS
    bpl :-
  .endrepeat

  .repeat 4, page
    fill $2000 + page * 256, 256, 0
  .endrepeat
  fill $2000 + 20 * 32 + 4, 24, TILE_FLOOR
  fill $2000 + 20 * 32 + 16, 6, TILE_LAVA
  fill $3F00, 1, $0F
  fill $3F00 + TILE_FLOOR, 1, $1A
  fill $3F00 + TILE_LAVA, 1, $16
  fill $3F10 + TILE_SQUARE, 1, $30

  jsr game_start
  bit PPUSTATUS
  lda #%10000000                  ; from here on, the NMI does everything
  sta PPUCTRL
forever:
  jmp forever
.endproc

.proc nmi
  lda #>oam
  sta OAMDMA
  lda #0
  sta PPUSCROLL
  sta PPUSCROLL
  lda #%00011110
  sta PPUMASK

  lda #1
  sta JOY1
  sta pad                         ; this bit comes out after eight reads
  lsr
  sta JOY1
: lda JOY1
  lsr
  rol pad
  bcc :-

  lda pad
  jsr game_tick
  jsr game_draw
  rti
.endproc

.proc irq
  rti
.endproc
