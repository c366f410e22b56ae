; The fields that pages share: numbers, letters from RAM, choices and cursors.

;; A variable from 0 to 9.
.macro digit variable
  field field_digit
  .addr variable
.endmacro

;; A variable from 0 to 99.
.macro two_digits variable
  field field_two_digits
  .addr variable
.endmacro

.macro letters address, count
  field field_letters
  .byte count
  .addr address
.endmacro

;; The string that a variable picks from a table of strings of one width.
.macro pick variable, table, width
  field field_pick
  .addr variable
  .byte width
  .addr table
.endmacro

;; An arrow if `menu_cursor` is at the item, or else a space.
.macro cursor item
  field field_cursor
  .byte item
.endmacro

;; As code in a field's routine, what `letters` is in a page.
.macro letters_of address, count
  lda #<(address)
  sta view_pointer
  lda #>(address)
  sta view_pointer+1
  lda #<(count)
  sta field_count
  jsr text_letters
.endmacro

field_count = view_scratch

.code

.proc field_digit
  jsr text_variable
  ora #'0'                        ; its low nibble is 0, so this adds
  jmp text_letter
.endproc

.proc field_two_digits
  jsr text_variable
  falls_into text_two_digits
.endproc

;; In: A = 0 to 99, X = index into `queue`
;; Clobbers: A, Y
.proc text_two_digits
  jsr decimal_digits
  pha                             ; the ones; the tens are in Y
  tya
  jsr text_letter
  pla
  jmp text_letter
.endproc

.proc field_cursor
  jsr text_operand
  cmp menu_cursor
  bne :+
    lda #ICON_ARROW
    jmp text_icon
: lda #' '
  jmp text_letter
.endproc

.proc field_pick
  choice = view_scratch + 1

  jsr text_variable
  sta choice
  jsr text_operand
  sta field_count
  jsr text_address
skip:
  dec choice                      ; passes over one string for each choice before this one
  bmi text_letters
  lda view_pointer
  clc
  adc field_count
  sta view_pointer
  bcc skip
  inc view_pointer+1
  bcs skip                        ; always
.endproc

.proc field_letters
  jsr text_operand
  sta field_count
  jsr text_address
  falls_into text_letters
.endproc

;; In: view_pointer = ASCII, field_count = how much of it, X = index into `queue`
;; Clobbers: A, Y, view_scratch+1
.proc text_letters
  index = view_scratch + 1

  ldy #0
next_letter:
  sty index
  lda (view_pointer),y
  tay
  lda glyph_tiles - ' ',y
  sta queue,x
  inx
  ldy index
  iny
  cpy field_count
  bne next_letter
  rts
.endproc
