; Two lines above the room, clear of the 16 that many TVs hide: health, lives
; and coins, and under them the room's name or the pause.

HUD_ROW    = 2
HUD_COLUMN = 2
HUD_LIVES_COLUMN = 20
HUD_COINS_COLUMN = 26

; The order of art/hud.png.
.enum
  ICON_HEART
  ICON_EMPTY_HEART
  ICON_LIFE
  ICON_COIN
.endenum

.code

;; Clobbers: A, X, Y, view_pointer, view_scratch
.proc hud_draw
  jsr hud_draw_health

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
  point_at paused
  lda game_state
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

paused:
  .byte "PAUSED"
  .res ::ROOM_NAME_LENGTH - 6, ' '
.endproc

.proc hud_draw_health
  lda full_health
  ldx #>(NAMETABLE + HUD_ROW * 32 + HUD_COLUMN)
  ldy #<(NAMETABLE + HUD_ROW * 32 + HUD_COLUMN)
  jsr queue_run
  ldy #0
next_heart:
  lda hud_tiles + ICON_HEART
  cpy health
  bcc :+
    lda hud_tiles + ICON_EMPTY_HEART
: sta queue,x
  inx
  iny
  cpy full_health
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
