; Draws pages of words, as many lines a frame as the queue has space for.
;
; A page is lines, and then TEXT_END. A line is `line_at`, and then up to
; TEXT_WIDTH tiles' worth of ASCII, `icon`, `gap` and `field`.

TEXT_WIDTH = 28

TEXT_END   = $00
TEXT_LINE  = $01                  ; plus the high bits of an offset in the nametable
TEXT_FIELD = $05
TEXT_ICON  = $10                  ; plus an ICON_
TEXT_GAP   = $60                  ; plus a number of spaces

; The first five tiles of art/hud.png. The build names the rest.
.enum
  ICON_HEART
  ICON_EMPTY_HEART
  ICON_LIFE
  ICON_COIN
  ICON_UNDO
.endenum

.macro line_at column, row
  .dbyt TEXT_LINE * 256 + (row) * 32 + (column)
.endmacro

.macro line_centered row, string
  line_at (32 - .strlen(string)) / 2, row
  .byte string
.endmacro

.macro icon number
  .assert TEXT_ICON + number < ' ', error, "an icon's code must come before the letters"
  .byte TEXT_ICON + number
.endmacro

.macro gap width
  .byte TEXT_GAP + width
.endmacro

;; Tiles that `routine` works out. It stores them from `queue,x` on and moves X
;; past them. It may read operands that follow, and clobber A, Y, view_pointer
;; and the first two bytes of view_scratch.
.macro field routine
  .byte TEXT_FIELD
  .addr routine
.endmacro

.zeropage
text_pointer: .res 2              ; the next line to draw, or the page's end
text_index = view_scratch + 3     ; from there to the last byte read

.code

;; In: A = low byte of a page's address, Y = its high byte
;; Out: as for `text_continue`
;; Clobbers: A, X, Y, view_pointer, view_scratch
.proc text_draw
  sta text_pointer
  sty text_pointer+1
  falls_into text_continue
.endproc

;; Out: carry clear if the page is finished
;; Clobbers: A, X, Y, view_pointer, view_scratch
.proc text_continue
  ldy #0
  clc                             ; the answer, if this is TEXT_END
  lda (text_pointer),y
  beq done
  ldx queue_length                ; unless the widest line would fit, it waits a frame
  cpx #QUEUE_SIZE - RUN_HEADER_SIZE - TEXT_WIDTH + 1
  bcs done

  adc #>NAMETABLE - TEXT_LINE     ; carry is clear
  sta queue+1,x
  iny
  lda (text_pointer),y
  sta queue+2,x
  sty text_index
  .repeat ::RUN_HEADER_SIZE
    inx
  .endrepeat
next_code:
  jsr text_operand
  cmp #TEXT_FIELD
  bcc end_line                    ; TEXT_END, or the next `line_at`
  jsr draw_code
  jmp next_code

end_line:
  ; The run's length is known only now: X, less the run's start and its header.
  txa
  ldx queue_length
  sta queue_length
  stx view_scratch
  sbc #RUN_HEADER_SIZE - 1        ; carry is clear
  sbc view_scratch
  sta queue,x
  lda text_index
  clc
  adc text_pointer
  sta text_pointer
  bcc text_continue
  inc text_pointer+1
  bcs text_continue               ; always
done:
  rts

draw_code:
  beq call_field                  ; the flags are from the comparison with TEXT_FIELD
  cmp #' '
  bcc icon_code
  cmp #TEXT_GAP
  bcc text_letter
  sbc #TEXT_GAP                   ; carry is set
  tay
  jmp text_spaces
icon_code:
  sbc #TEXT_ICON - 1              ; carry is clear
  jmp text_icon
call_field:
  jsr text_address
  .assert <view_pointer <> $FF, error, "an indirect jump cannot cross a page"
  jmp (view_pointer)
.endproc

;; Stores the tile for a character at `queue,x`, and moves X on.
;; In: A = ASCII, from space to underscore
;; Clobbers: A, Y
.proc text_letter
  tay
  lda glyph_tiles - ' ',y
  sta queue,x
  inx
  rts
.endproc

;; The same for an ICON_ in A.
.proc text_icon
  tay
  lda hud_tiles,y
  sta queue,x
  inx
  rts
.endproc

;; In: Y = how many spaces, X = index into `queue`
;; Clobbers: A, Y
.proc text_spaces
  lda glyph_tiles                 ; the font begins with the space
  falls_into text_repeat
.endproc

;; In: A = a tile, Y = how many of it, from 0 to 127, X = index into `queue`
;; Clobbers: Y
.proc text_repeat
  dey
  bmi done
: sta queue,x
  inx
  dey
  bpl :-
done:
  rts
.endproc

;; Out: A = the line's next byte
;; Clobbers: Y
.proc text_operand
  inc text_index
  ldy text_index
  lda (text_pointer),y
  rts
.endproc

;; Out: view_pointer = the line's next two bytes
;; Clobbers: A, Y
.proc text_address
  ldy text_index
  iny
  lda (text_pointer),y
  sta view_pointer
  iny
  lda (text_pointer),y
  sta view_pointer+1
  sty text_index
  rts
.endproc

;; Out: A = the byte at the address that comes next in the line
;; Clobbers: Y, view_pointer
.proc text_variable
  jsr text_address
  ldy #0
  lda (view_pointer),y
  rts
.endproc
