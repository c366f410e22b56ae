; The banks of CHR. The first three hold tiles. The rest hold the rooms and the
; pictures, which the CPU reads through the PPU while the screen is off.
;
; A spot in CHR is two bytes: its bank in the top three bits, and its address below.

.zeropage
chr_spot: .res 2                  ; the next byte that `chr_read` gives

.code

;; ROM drives the bus during the write too, so the byte goes over one like it.
;; In: X = bank, which is kept
;; Clobbers: A
.proc chr_select
  txa
  sta banks,x
  rts

banks:
  .repeat ::CHR_BANKS, bank
    .byte bank
  .endrepeat
.endproc

;; Readies the PPU to read from `chr_spot` on. The screen must be off, and the next
;; NMI moves the PPU's address away again.
;; Clobbers: A, X
.proc chr_seek
  lda chr_spot+1
  .repeat 5
    lsr
  .endrepeat
  tax
  jsr chr_select
  lda chr_spot+1
  and #$1F
  sta PPUADDR
  lda chr_spot
  sta PPUADDR
  lda PPUDATA                     ; each read gives the byte that the one before fetched
  rts
.endproc

;; Out: A = the next byte
;; Clobbers: nothing else
.proc chr_read
  inc chr_spot
  bne :+
    inc chr_spot+1
: lda PPUDATA
  rts
.endproc
