; Words and numbers, in tiles.

;; A string for `text_draw`, at a column and row of tiles.
.macro words_at column, row, string
  .byte .strlen(string)
  .dbyt NAMETABLE + (row) * 32 + (column)
  .byte string
.endmacro

.macro words_centered row, string
  words_at (32 - .strlen(string)) / 2, row, string
.endmacro

;; Starts a run of tiles at a column and row.
;; Out: X = index of its first byte in `queue`
;; Clobbers: A, Y
.macro queue_tiles_at column, row, length
  lda #length
  ldx #>(NAMETABLE + (row) * 32 + (column))
  ldy #<(NAMETABLE + (row) * 32 + (column))
  jsr queue_run
.endmacro

;; Clobbers: A
.macro point_at address
  lda #<(address)
  sta view_pointer
  lda #>(address)
  sta view_pointer+1
.endmacro

.code

;; Queues a list of strings made with `words_at` and ended by a zero.
;; In: view_pointer
;; Clobbers: A, X, Y, view_pointer, view_scratch
.proc text_draw
  length = view_scratch

  ldy #0
  lda (view_pointer),y
  beq done
  sta length
  iny
  lda (view_pointer),y
  tax
  iny
  lda (view_pointer),y
  tay
  lda length
  jsr queue_run

  ldy #3
next_letter:
  lda (view_pointer),y
  jsr text_letter
  iny
  dec length
  bne next_letter

  tya
  clc
  adc view_pointer
  sta view_pointer
  bcc text_draw
  inc view_pointer+1
  jmp text_draw
done:
  rts
.endproc

;; Stores the tile for a character at `queue,x`, and moves X on.
;; In: A = ASCII, from space to underscore
;; Clobbers: A, view_scratch+3
.proc text_letter
  saved_y = view_scratch + 3
  sty saved_y
  tay
  lda glyph_tiles - ' ',y
  sta queue,x
  inx
  ldy saved_y
  rts
.endproc

;; Stores a number as two digits at `queue,x`, and moves X on.
;; In: A = 0 to 99
;; Clobbers: A, Y, view_scratch+3
.proc text_two_digits
  ldy #'0' - 1
  sec
count_tens:
  iny
  sbc #10
  bcs count_tens
  adc #'0' + 10
  pha
  tya
  jsr text_letter
  pla
  jmp text_letter
.endproc

.assert TOTAL_COINS <= 99, error, "coins are shown in two digits"
