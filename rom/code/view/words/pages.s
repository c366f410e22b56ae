; The words of the screens that are not rooms. A page can take a few frames to
; draw, so the lines that answer the pad come first.

HINT_WIDTH = 24                   ; all that the pictures leave plain
RULE_WIDTH = 22

.macro item_at column, row, number, string
  line_at column, row
  cursor number
  .byte " ", string
.endmacro

;; A string in the middle of a table's entry.
.macro centered width, string
  .res (width - .strlen(string)) / 2, ' '
  .byte string
  .res (width - .strlen(string) + 1) / 2, ' '
.endmacro

.macro rule_at row
  line_at (32 - RULE_WIDTH) / 2, row
  field field_rule
.endmacro

.macro world_password
  pick room_password, passwords, PASSWORD_LENGTH
.endmacro

.rodata

title_page:
  item_at 10, 16, MODE_NORMAL, "NORMAL "
  icon ICON_HEART
  .byte '0' + NORMAL_HEALTH
  item_at 10, 18, MODE_ARCADE, "ARCADE "
  icon ICON_HEART
  .byte '0' + ARCADE_HEALTH
  item_at 10, 20, TITLE_PASSWORD, "PASSWORD"
  item_at 10, 22, TITLE_ROOMS, "ROOMS"
  item_at 10, 24, TITLE_OPTIONS, "OPTIONS"
  .byte TEXT_END

CHOICE_WIDTH = 7

.macro option_at row, number, string, choices
  item_at 5, row, number, string
  gap 13 - .strlen(string)        ; so that the choices line up
  pick options + number, choices, CHOICE_WIDTH
.endmacro

options_page:
  option_at 10, OPTION_SLOW, "SPEED", speed_names
  option_at 12, OPTION_PROTECTION, "PROTECTION", protection_names
  option_at 14, OPTION_STEADY, "FLASHING", flashing_names
  option_at 16, OPTION_PRACTICE, "PRACTICE", practice_names
  item_at 5, 19, OPTIONS_BACK, "BACK"
  line_at (32 - HINT_WIDTH) / 2, 23
  pick menu_cursor, option_hints, HINT_WIDTH
  line_centered 6, "OPTIONS"
  rule_at 7
  rule_at 21
  .byte TEXT_END

speed_names:      .byte " NORMAL", "   HALF"
protection_names: .byte " NORMAL", "  2 SEC", "  3 SEC"
flashing_names:   .byte " NORMAL", "REDUCED"
practice_names:   .byte "    OFF", "     ON"

option_hints:
  centered HINT_WIDTH, "HALF: MORE TIME TO ACT"
  centered HINT_WIDTH, "TIME SAFE AFTER A HIT"
  centered HINT_WIDTH, "REDUCED: A STEADY TINT"
  centered HINT_WIDTH, "SEE THE TIMING AS BARS"
  centered HINT_WIDTH, ""

REFUSAL_WIDTH = 20
CODE_COLUMN   = 4

;; What the two kinds of password have in common, to the page's end.
.macro password_frame
  line_at (32 - REFUSAL_WIDTH) / 2, 15
  pick password_refused, password_messages, REFUSAL_WIDTH
  rule_at 7
  rule_at 17
  line_at 7, 19
  .byte "UP DOWN     LETTER"
  line_at 7, 23
  .byte "START GO    B BACK"
  .byte TEXT_END
.endmacro

password_page:
  line_at 11, 11
  field field_typed_letters
  line_at 11, 12
  field field_typed_marks
  line_centered 6, "PASSWORD"
  line_at 7, 21
  .byte "SELECT  MEDAL CODE"
  password_frame

code_page:
  line_at CODE_COLUMN, 11
  field field_code_letters
  line_at CODE_COLUMN, 12
  field field_code_marks
  line_centered 6, "MEDAL CODE"
  line_at 7, 21
  .byte "SELECT    PASSWORD"
  password_frame

password_messages:
  centered REFUSAL_WIDTH, ""
  centered REFUSAL_WIDTH, "NOT RIGHT. TRY AGAIN"

WORLD_NAME_WIDTH = 12

card_page:
  line_at 12, 9
  .byte "WORLD "
  letters room_label, 1           ; a label begins with its world's digit
  line_at (32 - WORLD_NAME_WIDTH) / 2, 11
  pick room_world_now, world_names, WORLD_NAME_WIDTH
  line_at 9, 13
  .byte "PASSWORD "
  world_password
  .byte TEXT_END

world_names:
  centered WORLD_NAME_WIDTH, "THE KEEP"
  centered WORLD_NAME_WIDTH, "THE GROTTO"
  centered WORLD_NAME_WIDTH, "THE FOUNDRY"
  centered WORLD_NAME_WIDTH, "THE SUMMIT"
  centered WORLD_NAME_WIDTH, "THE NIGHT"
.assert * - world_names = WORLD_COUNT * WORLD_NAME_WIDTH, error, "a name for each world"

; The items are padded, to wipe out `game_over_quit_page`.
game_over_page:
  item_at 10, 17, GAME_OVER_CONTINUE, "CONTINUE  "
  item_at 10, 19, GAME_OVER_QUIT, "QUIT      "
  line_centered 9, "GAME  OVER"
  rule_at 10
  line_at 9, 12
  .byte "DEATHS"
  gap 5
  letters run_deaths, DEATHS_LENGTH
  line_at 9, 14
  .byte "PASSWORD "
  world_password
  .byte TEXT_END

; Drawn over that page's two items.
game_over_quit_page:
  line_at 10, 17
  .byte "QUIT?  "
  cursor QUIT_NO
  .byte " NO "
  line_at 10, 19
  gap 7
  cursor QUIT_YES
  .byte " YES"
  .byte TEXT_END

;; An icon and a name on the left, for a value of this width on the right.
.macro record_at row, picture, string, width
  line_at 7, row
  icon picture
  .byte " ", string
  ; So that the values all end in one column.
  gap 16 - .strlen(string) - width
.endmacro

HEADLINE_WIDTH = 20

ending_page:
  line_at (32 - HEADLINE_WIDTH) / 2, 5
  pick ending_is_last, headlines, HEADLINE_WIDTH
  rule_at 6
  record_at 8, ICON_CLOCK, "TIME", TIME_LENGTH
  letters run_time, TIME_LENGTH
  record_at 10, ICON_SKULL, "DEATHS", DEATHS_LENGTH
  letters run_deaths, DEATHS_LENGTH
  record_at 12, ICON_COIN, "COINS", 5
  two_digits coins
  pick ending_is_last, coin_totals, 3
  record_at 14, ICON_LIFE, "MODE", 6
  pick run_mode, mode_names, 6
  record_at 16, ICON_HEART, "ASSISTS", 4
  pick run_assisted, assist_names, 4
  line_at 7, 18
  field field_farewell
  .byte TEXT_END

headlines:
  .byte "YOU REACHED THE TOP!"
  .if FIRST_LOCKED_ROOM < ROOM_COUNT
    .byte "THE SUN SHINES AGAIN"
  .else
    .byte "YOU REACHED THE TOP!"
  .endif
coin_totals:  .byte .sprintf("/%02d/%02d", COINS_BEFORE_LOCK, TOTAL_COINS)
mode_names:   .byte "NORMAL", "ARCADE"
assist_names: .byte "NONE", "USED"

.code

.proc field_rule
  lda hud_tiles + ICON_BAR_EMPTY
  ldy #RULE_WIDTH
  jmp text_repeat
.endproc

;; The records of a resumed run cover only a part of the game, so it says which.
.proc field_farewell
  lda run_is_partial
  bne partial
  letters_of thanks, partly - thanks
  rts
partial:
  letters_of partly, end - partly
  letters_of run_first_label, LABEL_LENGTH
  rts

thanks: .byte "THANKS FOR PLAYING"
partly: .byte " COUNTED FROM "
end:
.endproc

.proc field_typed_letters
  place = view_scratch

  ldy #0
next_place:
  sty place
  lda password_typed,y
  tay
  lda password_letters,y
  jsr text_letter
  ldy #1
  jsr text_spaces
  ldy place
  iny
  cpy #PASSWORD_LENGTH
  bne next_place
  rts
.endproc

;; A dotted line under each letter, and a bar under the one being set.
.proc field_typed_marks
  place = view_scratch

  ldy #0
next_place:
  sty place
  jsr text_mark
  ldy #1
  jsr text_spaces
  ldy place
  iny
  cpy #PASSWORD_LENGTH
  bne next_place
  rts
.endproc

;; In: Y = a place in a password, X = index into `queue`
;; Clobbers: A, Y
.proc text_mark
  lda #ICON_BAR_EMPTY
  cpy menu_cursor
  bne :+
    lda #ICON_BAR_FULL
: jmp text_icon
.endproc
