; The screen of rooms and their medals, the medal code, and the lock on the last world.

ROOMS_COLUMN   = 4
ROOMS_TO_A_ROW = 11
ROOMS_ROW_WIDTH = 1 + 2 * ROOMS_TO_A_ROW
CODE_GROUP     = 5                ; characters between two spaces

.rodata

rooms_page:
  .repeat WORLD_COUNT, world
    line_at ROOMS_COLUMN, 7 + 2 * world
    field field_world_row
    .byte world
  .endrepeat
  line_at ROOMS_COLUMN, 17
  letters room_label, LABEL_LENGTH
  field field_chosen_name
  line_at ROOMS_COLUMN, 19
  field field_chosen_record
  gap 3
  pick chosen_mode, mode_names, 6
  line_centered 5, "ROOMS"
  line_at ROOMS_COLUMN, 21
  .byte "MEDAL CODE"
  line_at CODE_COLUMN, 22
  field field_code_letters
  line_at ROOMS_COLUMN, 24
  .byte "SELECT MODE      B BACK"
  .byte TEXT_END

.code

;; A world's digit, and for each of its rooms a cursor and a medal. A world of more
;; rooms than fit shows those around the cursor.
.proc field_world_row
  room_in_hand = view_scratch
  left = view_scratch + 1
  world = view_pointer

  jsr text_operand
  sta world
  tay
  lda world_first_room,y
  cmp #NO_ROOM
  bne :+
    ldy #ROOMS_ROW_WIDTH
    jmp text_spaces
: sta room_in_hand
  cpy #WORLD_COUNT - 1
  bne open
  cmp rooms_open
  bcc open
  jmp field_lock

open:
  cpy room_world_now
  bne number
turn_the_page:
  clc
  adc #ROOMS_TO_A_ROW
  cmp chosen_room
  beq :+
  bcs number
: sta room_in_hand
  jmp turn_the_page

number:
  tya
  clc
  adc #'1'
  jsr text_letter
  lda #ROOMS_TO_A_ROW
  sta left
next_room:
  ldy room_in_hand
  cpy #ROOM_COUNT
  bcs no_room
  lda room_world,y
  cmp world
  bne no_room
  lda glyph_tiles                 ; a space
  cpy chosen_room
  bne :+
    lda hud_tiles + ICON_ARROW
: sta queue,x
  inx
  cpy rooms_open
  bcs shut
  lda room_records,y
  jsr text_medal
  jmp next
shut:
  lda #ICON_SHUT
  jsr text_icon
  jmp next
no_room:
  ldy #2
  jsr text_spaces
next:
  inc room_in_hand
  dec left
  bne next_room
  rts
.endproc

;; In: A = MEDAL_ bits, X = index into `queue`
;; Clobbers: A, Y
.proc text_medal
  .assert MEDAL_PAR = $80 && MEDAL_COINS = $40, error, "the medals are the top two bits"
  rol
  rol
  rol
  and #%11
  clc
  adc #ICON_NO_MEDAL
  jmp text_icon
.endproc

;; What the last world's lock still wants, or that it is open. Spaces if no lock lies ahead.
.proc field_lock
  .if ::FIRST_LOCKED_ROOM < ::ROOM_COUNT
    lda rooms_open
    cmp #FIRST_LOCKED_ROOM + 1
    bcs is_open
    lda treasure
    cmp #LOCK_COINS
    bcs wants_a_win
    lda #ICON_COIN
    jsr text_icon
    lda treasure
    jsr text_two_digits
    letters_of coins_words, ROOMS_ROW_WIDTH - 3
    rts
wants_a_win:
    letters_of win_words, ROOMS_ROW_WIDTH
    rts
is_open:
    lda ending_is_last
    bne nothing_ahead
    letters_of open_words, ROOMS_ROW_WIDTH
    rts

coins_words: .byte .sprintf("/%02d TO OPEN WORLD %d ", ::LOCK_COINS, ::WORLD_COUNT)
win_words:   .byte .sprintf("WIN WORLD %d FOR WORLD %d", ::WORLD_COUNT - 1, ::WORLD_COUNT)
open_words:  .byte .sprintf("    WORLD %d IS OPEN    ", ::WORLD_COUNT)
    .assert * - coins_words = 3 * ROOMS_ROW_WIDTH - 3, error, "the words fill their rows"
  .endif
nothing_ahead:
  ldy #ROOMS_ROW_WIDTH
  jmp text_spaces
.endproc

.proc field_chosen_name
  ldy chosen_room
  jmp text_room_name
.endproc

;; Its par in seconds, and the most coins that have been brought out of it.
.proc field_chosen_record
  letters_of par, 4
  ldy chosen_room
  lda room_par,y
  jsr text_two_digits
  ldy #4
  jsr text_spaces
  lda #ICON_COIN
  jsr text_icon
  ldy chosen_room
  lda room_records,y
  and #BEST_COINS
  ora #'0'
  jsr text_letter
  lda #'/'
  jsr text_letter
  ldy chosen_room
  lda room_coins,y
  ora #'0'
  jmp text_letter

par: .byte "PAR "
.endproc

.proc field_code_letters
  lda #0
  beq code_row                    ; always
.endproc

;; A dotted line under each character, and a bar under the one being set.
.proc field_code_marks
  lda #$80
  falls_into code_row
.endproc

;; In: A = bit 7 set for the marks, and clear for the characters
.proc code_row
  place = view_scratch
  group_left = view_scratch + 1
  is_marks = view_pointer

  sta is_marks
  ldy #0
next_group:
  lda #CODE_GROUP
  sta group_left
next_place:
  sty place
  bit is_marks
  bpl letter
  jsr text_mark
  jmp drawn
letter:
  lda medal_code,y
  tay
  lda code_letters,y
  jsr text_letter
drawn:
  ldy place
  iny
  cpy #CODE_LENGTH
  beq done
  dec group_left
  bne next_place
  lda glyph_tiles                 ; a space
  sta queue,x
  inx
  bne next_group                  ; always
done:
  rts
.endproc
