; Two lines above the room, clear of the 16 that many TVs hide. The pause menu
; takes their place, so that a player can see what play will go on from.
;
; Once the whole is drawn, a part is drawn again only when its variable changes.
; A hint, such as that a death can be taken back, borrows the second line.

HUD_ROW    = 2
HUD_COLUMN = 2

HUD_LIVES_COLUMN = HUD_COLUMN + NORMAL_HEALTH + 1
HUD_UNDOS_COLUMN = HUD_LIVES_COLUMN + 3
HUD_COINS_COLUMN = HUD_UNDOS_COLUMN + 3
HUD_PAR_COLUMN   = HUD_COINS_COLUMN + 5
HUD_TIME_COLUMN  = HUD_COLUMN + TEXT_WIDTH - 1 - TIME_LENGTH
HUD_BOSS_COLUMN  = HUD_COLUMN + TEXT_WIDTH - 1 - BOSS_PHASES

.rodata

hud_page:
  line_at HUD_COLUMN, HUD_ROW
  field field_hearts
  gap 1
  icon ICON_LIFE
  digit lives
  gap 1
  icon ICON_UNDO
  digit undos_left
  gap 1
  icon ICON_COIN
  two_digits coins
  gap 2
  field field_par
  gap HUD_TIME_COLUMN - HUD_PAR_COLUMN - 3
  icon ICON_CLOCK
  letters run_time, TIME_LENGTH
hud_second_line:
  line_at HUD_COLUMN, HUD_ROW + 1
  letters room_label, LABEL_LENGTH
  field field_room_name
  field field_new_medal
  .assert HUD_COLUMN + LABEL_LENGTH + ROOM_NAME_LENGTH + 2 = HUD_BOSS_COLUMN, error, "a medal fills the gap"
  field field_boss
  .byte TEXT_END

hud_health:
  line_at HUD_COLUMN, HUD_ROW
  field field_hearts
  .byte TEXT_END
hud_lives:
  line_at HUD_LIVES_COLUMN + 1, HUD_ROW
  digit lives
  .byte TEXT_END
hud_undos:
  line_at HUD_UNDOS_COLUMN + 1, HUD_ROW
  digit undos_left
  .byte TEXT_END
hud_coins:
  line_at HUD_COINS_COLUMN + 1, HUD_ROW
  two_digits coins
  .byte TEXT_END
hud_par:
  line_at HUD_PAR_COLUMN, HUD_ROW
  field field_par
  .byte TEXT_END
hud_boss:
  line_at HUD_BOSS_COLUMN, HUD_ROW + 1
  field field_boss
  .byte TEXT_END
hud_time:
  line_at HUD_TIME_COLUMN + 1, HUD_ROW
  letters run_time, TIME_LENGTH
  .byte TEXT_END

.enum
  HINT_NONE
  HINT_OFFER                      ; while it stands
  HINT_LESSON                     ; after it
  HINT_DODGE                      ; while a boss stays shut to a player whom it has hit
  HINT_MEDAL                      ; the usual line, while it has a new medal in it
  HINT_COUNT
.endenum

offer_page:
  line_at HUD_COLUMN, HUD_ROW + 1
  .byte "PRESS SELECT TO TAKE IT BACK"
  .byte TEXT_END
lesson_page:
  line_at HUD_COLUMN, HUD_ROW + 1
  .byte "A QUICK SELECT UNDOES DEATH "
  .byte TEXT_END
dodge_page:
  line_at HUD_COLUMN, HUD_ROW + 1
  .byte "DODGE IT ALL AND IT OPENS UP"
  .byte TEXT_END

pause_page:
  line_at HUD_COLUMN, HUD_ROW
  cursor PAUSE_RESUME
  .byte "RESUME  "
  cursor PAUSE_OPTIONS
  .byte "OPTIONS     PAUSED"
  line_at HUD_COLUMN, HUD_ROW + 1
  cursor PAUSE_RESTART
  .byte "RESTART "
  cursor PAUSE_QUIT
  .byte "QUIT    PASS:"
  world_password
  .byte TEXT_END

pause_quit_page:
  line_at HUD_COLUMN, HUD_ROW
  .byte "QUIT RUN? "
  cursor QUIT_NO
  .byte "NO       PASSWORD"
  line_at HUD_COLUMN, HUD_ROW + 1
  gap 10
  cursor QUIT_YES
  .byte "YES"
  gap 9
  world_password
  .byte TEXT_END

demo_page:
  line_at HUD_COLUMN, HUD_ROW
  .byte "DEMO"
  gap 8
  .byte "PRESS ANY BUTTON"
  line_at HUD_COLUMN, HUD_ROW + 1
  letters room_label, LABEL_LENGTH
  field field_room_name
  .byte TEXT_END

; Each part's variable, in zero page, and its page. The practice view's come last.
; Of each view's parts, only the last is on the second line.
.define HUD_VARIABLES health, lives, undos_left, coins, run_time + TIME_LENGTH - 1, par_left, boss_wounds
.define HUD_PARTS hud_health, hud_lives, hud_undos, hud_coins, hud_time, hud_par, hud_boss
.define PRACTICE_VARIABLES health, lives
.define PRACTICE_PARTS practice_health, practice_lives

part_variables:
  .byte HUD_VARIABLES
FIRST_PRACTICE_PART = <(* - part_variables)
  .byte PRACTICE_VARIABLES
PART_COUNT = <(* - part_variables)
parts_lo: .lobytes HUD_PARTS, PRACTICE_PARTS
parts_hi: .hibytes HUD_PARTS, PRACTICE_PARTS

.bss
parts_shown: .res PART_COUNT      ; each variable, as its part was last drawn
hint_shown:  .res 1               ; a HINT_

.code

;; Draws the whole HUD, or the whole practice view.
;; Clobbers: A, X, Y, view_pointer, view_scratch
.proc hud_begin
  lda #HINT_NONE
  sta hint_shown
  jsr bars_measure
  ldy #PART_COUNT - 1
: ldx part_variables,y
  lda 0,x
  sta parts_shown,y
  dey
  bpl :-

  lda #<hud_page
  ldy #>hud_page
  ldx option_practice
  beq :+
    lda #<practice_page
    ldy #>practice_page
: jmp text_draw
.endproc

;; Draws no more than one part that has changed, which keeps the worst frame short.
;; Clobbers: A, X, Y, view_pointer, view_scratch
.proc hud_update
  last = view_scratch

  jsr hint_choose
  cpx hint_shown
  bne hint_draw

  ldy #0
  ldx #FIRST_PRACTICE_PART
  lda option_practice
  beq :+
    jsr bars_update
    ldy #FIRST_PRACTICE_PART
    ldx #PART_COUNT
: lda hint_shown
  beq :+
    dex
: stx last
next_part:
  ldx part_variables,y
  lda 0,x
  cmp parts_shown,y
  bne draw_part
  iny
  cpy last
  bne next_part
  rts

draw_part:
  sta parts_shown,y
  ldx parts_lo,y
  lda parts_hi,y
  tay
  txa
  jmp text_draw
.endproc

;; Out: X = the HINT_ to show
;; Clobbers: A
.proc hint_choose
  lda hint_timer
  beq no_death
  ldx #HINT_OFFER
  lda takeback_timer
  bne done
  ldx #HINT_LESSON
  rts
no_death:
  ldx #HINT_DODGE
  lda boss_has_hit
  bne done
  ldx #HINT_NONE
  lda option_practice
  bne done
  lda medal_timer
  beq done
  ldx #HINT_MEDAL
done:
  rts
.endproc

;; In: X = a HINT_
;; Clobbers: A, X, Y, view_pointer, view_scratch
.proc hint_draw
  stx hint_shown
  txa
  bne draw
  lda option_practice
  beq draw
    ldx #HINT_COUNT
draw:
  lda lines_lo,x
  ldy lines_hi,x
  jmp text_draw

.define SECOND_LINES hud_second_line, offer_page, lesson_page, dodge_page, hud_second_line, practice_second_line
lines_lo: .lobytes SECOND_LINES
lines_hi: .hibytes SECOND_LINES
.endproc

.proc field_hearts
  lda hud_tiles + ICON_HEART
  ldy health
  jsr text_repeat
  lda full_health
  sec
  sbc health
  tay
  lda hud_tiles + ICON_EMPTY_HEART
  jsr text_repeat
  lda #NORMAL_HEALTH
  sec
  sbc full_health
  tay
  jmp text_spaces
.endproc

;; The par medal and the seconds left to win it, or spaces.
.proc field_par
  ldy #3
  lda par_left
  bne :+
    jmp text_spaces
: lda #ICON_PAR_MEDAL
  jsr text_icon
  lda par_left
  jmp text_two_digits
.endproc

;; The medal that the last door gave, while that is news. Or else spaces.
.proc field_new_medal
  ldy #2
  lda medal_timer
  bne :+
    jmp text_spaces
: lda medals_new
  jsr text_medal
  lda #'!'
  jmp text_letter
.endproc

;; A skull and the wounds that the boss can still take, or spaces.
.proc field_boss
  ldy #1 + BOSS_PHASES
  lda boss_home
  bne :+
    jmp text_spaces
: lda #ICON_SKULL
  jsr text_icon
  lda #BOSS_PHASES
  sec
  sbc boss_wounds
  tay
  lda hud_tiles + ICON_BAR_FULL
  jsr text_repeat
  ldy boss_wounds
  lda hud_tiles + ICON_BAR_EMPTY
  jmp text_repeat
.endproc

.proc field_room_name
  ldy room
  falls_into text_room_name
.endproc

;; In: Y = room, X = index into `queue`
;; Clobbers: A, Y, view_pointer, view_scratch to view_scratch+1
.proc text_room_name
  lda room_name_lo,y
  sta view_pointer
  lda room_name_hi,y
  sta view_pointer+1
  lda #ROOM_NAME_LENGTH
  sta field_count
  jmp text_letters
.endproc
