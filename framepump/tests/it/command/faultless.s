;; A small game that breaks no rule. A test replaces the lines that end in a mark in capitals.

OAM = $0200

.segment "HEADER"
  .byte "NES", $1A
  .byte 1, 1, 0             ; BOARD

.ifdef BANKED
  ;; Each 8 KiB is filled with $02, which jams, after its own number.
  .segment "BANKS"
  .repeat 6, bank
    .byte bank
    .res $1FFF, $02
  .endrepeat
.endif

.segment "ZEROPAGE"
nmis:     .res 1
pad:      .res 1
player_x: .res 1            ; VARIABLES
lives:    .res 1
timer:    .res 1
result:   .res 1
pointer:  .res 2

.macro wait_for_vblank
: bit $2002
  bpl :-
.endmacro

.macro video address
  lda #>(address)
  sta $2006
  lda #<(address)
  sta $2006
.endmacro

;; Some 1,280 cycles for each lap.
.macro dawdle laps
  ldy #laps
: dex
  bne :-
  dey
  bne :-
.endmacro

.segment "CODE"
.proc reset
  sei
  ldx #$FF
  txs                       ; STACK
  lda #$40
  sta $4017
  inx
  stx $2000
  stx $2001
  bit $2002                 ; FIRST_READ
                            ; EARLY
  wait_for_vblank           ; FIRST_WAIT
  ldx #0
: lda #0
  sta $00,x
  sta $0300,x               ; CLEAR
  lda #$FF
  sta OAM,x                 ; HIDE
  inx
  bne :-
  wait_for_vblank
  video $2000
  lda #0
  ldy #4
: sta $2007                 ; NAMETABLE
  inx
  bne :-
  dey
  bne :-
  video $3F00
  lda #$0F                  ; BLACK
  sta $2007
  lda #$30
  sta $2007
  lda #3
  sta lives
                            ; INIT
  lda #$80
  sta $2000                 ; NMI_ON
.endproc

.proc main
  lda nmis
: cmp nmis                  ; WAIT
  beq :-
  jsr read_pad              ; READ
  jsr play
  jmp main
.endproc

.proc play
  lda pad
  lsr a
  bcc :+
    inc player_x
:
                            ; PLAY
  rts
.endproc

.proc read_pad
  lda #1
  sta pad
  sta $4016
  lsr a
  sta $4016
: lda $4016
  lsr a
  rol pad
  bcc :-
  rts
.endproc

.proc nmi
  pha
  txa
  pha
  tya
  pha
                            ; VBLANK
  lda #>OAM
  sta $4014                 ; DMA
  lda #0
  sta $2005
  sta $2005
  lda #$1E                  ; SHOW
  sta $2001
  inc nmis
  pla
  tay
  pla
  tax
  pla
                            ; RETURN
  rti
.endproc

.proc irq
                            ; IRQ
  rti
.endproc

                            ; MORE

.segment "VECTORS"
  .word nmi, reset, irq

.segment "CHR"
  .res 16
  .res 8, $FF
