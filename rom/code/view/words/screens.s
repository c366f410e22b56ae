; What each state shows: a picture and words that are drawn once, and whatever
; is drawn again on every frame.

MENU_COLUMN     = 13
MENU_ROW        = 16
ENDING_COIN_ROW = 12

.code

;; Clobbers: A, X, Y, view_pointer, view_scratch
.proc screen_draw_words
  ldx game_state
  lda words_lo,x
  sta view_pointer
  lda words_hi,x
  sta view_pointer+1
  jmp text_draw

.define SCREEN_WORDS title, none, game_over, ending, none, none
words_lo: .lobytes SCREEN_WORDS
words_hi: .hibytes SCREEN_WORDS

.macro end_of_words start
  .byte 0
  .assert * - start <= QUEUE_SIZE, error, "a screen's words must fit one frame's queue"
.endmacro

title:
  words_at MENU_COLUMN, MENU_ROW, "NORMAL"
  words_at MENU_COLUMN, MENU_ROW + 2, "ARCADE"
  end_of_words title
game_over:
  words_centered 11, "GAME  OVER"
  words_at MENU_COLUMN, MENU_ROW, "CONTINUE"
  words_at MENU_COLUMN, MENU_ROW + 2, "QUIT"
  end_of_words game_over
ending:
  words_centered 7, "YOU MADE IT OUT!"
  words_at 10, ENDING_COIN_ROW, "COINS"
  words_centered 16, "THANKS FOR PLAYING"
  end_of_words ending
none:
  .byte 0
.endproc

;; Clobbers: everything
.proc screen_draw
  ldx game_state
  jump_by_x draws_lo, draws_hi

.define SCREEN_DRAWS title_draw-1, room_draw-1, game_over_draw-1, ending_draw-1, room_draw-1, room_draw-1
draws_lo: .lobytes SCREEN_DRAWS
draws_hi: .hibytes SCREEN_DRAWS
.endproc

.proc room_draw
  jsr room_sprites_draw
  jsr hud_draw
  jmp room_cells_draw
.endproc

.proc cursor_draw
  point_at first
  lda menu_cursor
  beq :+
    point_at second
: jmp text_draw

first:
  words_at MENU_COLUMN - 2, MENU_ROW, ">"
  words_at MENU_COLUMN - 2, MENU_ROW + 2, " "
  .byte 0
second:
  words_at MENU_COLUMN - 2, MENU_ROW, " "
  words_at MENU_COLUMN - 2, MENU_ROW + 2, ">"
  .byte 0
.endproc

.proc title_draw
  jsr cursor_draw
  point_at normal
  lda menu_cursor
  beq :+
    point_at arcade
: jsr text_draw
  lda view_clock
  .repeat 3
    lsr
  .endrepeat
  and #HERO_RUN_FRAMES - 1
  clc
  adc #HERO_RUN
  jmp hero_draw_on_stage

normal:
  words_centered MENU_ROW + 5, " SIX HITS TO A LIFE "
  .byte 0
arcade:
  words_centered MENU_ROW + 5, "EVERY HIT IS A LIFE "
  .byte 0
.endproc

.proc game_over_draw
  jsr cursor_draw
  lda #HERO_DOWN
  jmp hero_draw_on_stage
.endproc

.proc ending_draw
  queue_tiles_at 17, ENDING_COIN_ROW, 5
  lda coins
  jsr text_two_digits
  lda #'/'
  jsr text_letter
  lda #TOTAL_COINS
  jsr text_two_digits
  lda #HERO_IDLE
  jmp hero_draw_on_stage
.endproc
