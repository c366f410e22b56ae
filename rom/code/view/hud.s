; Two lines above the room, clear of the 16 that many TVs hide: health, undos,
; lives and coins, and under them the room's name or the pause menu, and a boss's health.

HUD_ROW    = 2
HUD_COLUMN = 2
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
  jsr hud_draw_health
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
  falls_into hud_draw_caption
.endproc

.proc hud_draw_caption
  point_at resume
  lda menu_cursor
  beq :+
    point_at restart
: lda game_state
  cmp #STATE_PAUSED
  beq :+
    ldx room
    lda room_name_lo,x
    sta view_pointer
    lda room_name_hi,x
    sta view_pointer+1

: queue_tiles_at HUD_COLUMN, HUD_ROW + 1, ROOM_NAME_LENGTH
  ldy #0
next_letter:
  lda (view_pointer),y
  jsr text_letter
  iny
  cpy #ROOM_NAME_LENGTH
  bne next_letter
  rts

resume:  .byte ">RESUME  RESTART  "
restart: .byte " RESUME >RESTART  "
.assert * - restart = ROOM_NAME_LENGTH, error, "the menu must cover the room's name"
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
  lda full_health
  ldx #>(NAMETABLE + HUD_ROW * 32 + HUD_COLUMN)
  ldy #<(NAMETABLE + HUD_ROW * 32 + HUD_COLUMN)
  jsr queue_run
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
