; Two lines above the room, clear of the 16 that many TVs hide: health, undos,
; lives and coins, and under them the room's name and a boss's health. The pause
; menu takes the place of the health and the name.

HUD_ROW    = 2
HUD_COLUMN = 2
HUD_HEALTH_WIDTH = 7
HUD_UNDOS_COLUMN = 15
HUD_LIVES_COLUMN = 21
HUD_COINS_COLUMN = 27

; The order of art/hud.png.
.enum
  ICON_HEART
  ICON_EMPTY_HEART
  ICON_LIFE
  ICON_COIN
  ICON_UNDO
.endenum

.code

;; Clobbers: A, X, Y, view_pointer, view_scratch
.proc hud_draw
  jsr hud_draw_boss

  queue_tiles_at HUD_UNDOS_COLUMN, HUD_ROW, 3
  lda hud_tiles + ICON_UNDO
  ldy undos_left
  jsr hud_counter

  queue_tiles_at HUD_LIVES_COLUMN, HUD_ROW, 3
  lda hud_tiles + ICON_LIFE
  ldy lives
  jsr hud_counter

  queue_tiles_at HUD_COINS_COLUMN, HUD_ROW, 3
  lda hud_tiles + ICON_COIN
  ldy coins
  jsr hud_counter

  lda game_state
  cmp #STATE_PAUSED
  beq hud_draw_pause
  jsr hud_draw_health
  falls_into hud_draw_name
.endproc

.proc hud_draw_name
  ldx room
  lda room_name_lo,x
  sta view_pointer
  lda room_name_hi,x
  sta view_pointer+1
  queue_tiles_at HUD_COLUMN, HUD_ROW + 1, ROOM_NAME_LENGTH
  ldy #0
next_letter:
  lda (view_pointer),y
  jsr text_letter
  iny
  cpy #ROOM_NAME_LENGTH
  bne next_letter
  rts
.endproc

.proc hud_draw_pause
  point_at resume
  lda menu_cursor
  beq :+
    point_at restart
: jmp text_draw

.assert ROOM_NAME_LENGTH = 18 && HUD_HEALTH_WIDTH = 7, error, "the menu must cover the health and the name"
resume:
  words_at HUD_COLUMN, HUD_ROW, ">RESUME"
  words_at HUD_COLUMN, HUD_ROW + 1, " RESTART ROOM     "
  .byte 0
restart:
  words_at HUD_COLUMN, HUD_ROW, " RESUME"
  words_at HUD_COLUMN, HUD_ROW + 1, ">RESTART ROOM     "
  .byte 0
.endproc

.proc hud_draw_boss
  lda boss_home
  bne :+
    rts
: queue_tiles_at HUD_COINS_COLUMN, HUD_ROW + 1, BOSS_PHASES
  ldy #BOSS_PHASES
  tya
  sec
  sbc boss_wounds
  jmp hud_hearts
.endproc

.proc hud_draw_health
  queue_tiles_at HUD_COLUMN, HUD_ROW, HUD_HEALTH_WIDTH
  lda glyph_tiles                 ; spaces, where there are no hearts
  .repeat ::HUD_HEALTH_WIDTH, column
    sta queue+column,x
  .endrepeat
  ldy full_health
  lda health
  falls_into hud_hearts
.endproc

;; In: Y = hearts, A = how many of them are full, X = index into `queue`
.proc hud_hearts
  full = view_scratch
  sta full
next_heart:
  lda hud_tiles + ICON_HEART
  dec full
  bpl :+
    lda hud_tiles + ICON_EMPTY_HEART
: sta queue,x
  inx
  dey
  bne next_heart
  rts
.endproc

;; In: A = an icon's tile, Y = the number to follow it, X = index into `queue`
.proc hud_counter
  sta queue,x
  inx
  tya
  jmp text_two_digits
.endproc
