; The practice view: the windows as bars, in the place of the HUD, where they
; hide nothing of the room.
;
;   health SAFE==== DASH=== COYOTE==
;   lives  STUN==== WAIT=== BUFFER==
;
; A bar's level is its timer's share of the window, in quarters of a tile. It is
; rounded up, so a bar is empty only when its window is shut.

TILE_LEVELS = 4
.assert ICON_BAR_FULL = ICON_BAR_EMPTY + TILE_LEVELS, error, "an icon for each level"

.enum
  BAR_SAFE
  BAR_STUN
  BAR_DASH
  BAR_WAIT
  BAR_COYOTE
  BAR_BUFFER
  BAR_COUNT
.endenum

; The three columns of bars, in tiles.
LEFT_BAR_WIDTH   = 4
MIDDLE_BAR_WIDTH = 3
RIGHT_BAR_WIDTH  = 2
LEFT_BAR_AT   = NAMETABLE + HUD_ROW * 32 + HUD_COLUMN + .strlen("00 SAFE")
MIDDLE_BAR_AT = LEFT_BAR_AT + LEFT_BAR_WIDTH + .strlen(" DASH")
RIGHT_BAR_AT  = MIDDLE_BAR_AT + MIDDLE_BAR_WIDTH + .strlen(" COYOTE")
.assert >LEFT_BAR_AT = >(RIGHT_BAR_AT + 32), error, "the bars' addresses share a high byte"

STUN_TICKS = .min(HITSTOP_TICKS + KNOCKBACK_TICKS, 255)

.macro bar number
  field field_bar
  .byte number
.endmacro

;; The level for each value of a timer.
.macro levels full, width
  .byte 0
  .repeat full, shorter
    .byte ((shorter + 1) * width * TILE_LEVELS + full - 1) / full
  .endrepeat
.endmacro

.bss
bar_levels: .res BAR_COUNT
bars_shown: .res BAR_COUNT

.rodata
bar_widths:
  .byte LEFT_BAR_WIDTH, LEFT_BAR_WIDTH, MIDDLE_BAR_WIDTH, MIDDLE_BAR_WIDTH, RIGHT_BAR_WIDTH, RIGHT_BAR_WIDTH
bar_addresses:
  .lobytes LEFT_BAR_AT, LEFT_BAR_AT + 32, MIDDLE_BAR_AT, MIDDLE_BAR_AT + 32, RIGHT_BAR_AT, RIGHT_BAR_AT + 32

stun_levels:   levels STUN_TICKS, LEFT_BAR_WIDTH
dash_levels:   levels DASH_TICKS, MIDDLE_BAR_WIDTH
wait_levels:   levels COOLDOWN_TICKS, MIDDLE_BAR_WIDTH
coyote_levels: levels COYOTE_TICKS, RIGHT_BAR_WIDTH
buffer_levels: levels BUFFER_TICKS, RIGHT_BAR_WIDTH

practice_page:
  line_at HUD_COLUMN, HUD_ROW
  icon ICON_HEART
  digit health
  .byte " SAFE"
  bar BAR_SAFE
  .byte " DASH"
  bar BAR_DASH
  .byte " COYOTE"
  bar BAR_COYOTE
practice_second_line:
  line_at HUD_COLUMN, HUD_ROW + 1
  icon ICON_LIFE
  digit lives
  .byte " STUN"
  bar BAR_STUN
  .byte " WAIT"
  bar BAR_WAIT
  .byte " BUFFER"
  bar BAR_BUFFER
  .byte TEXT_END

practice_health:
  line_at HUD_COLUMN + 1, HUD_ROW
  digit health
  .byte TEXT_END
practice_lives:
  line_at HUD_COLUMN + 1, HUD_ROW + 1
  digit lives
  .byte TEXT_END

.code

;; Draws the bars that have changed. Five or six can in one frame, which is why
;; they are not pages.
;; Clobbers: A, X, Y, view_scratch
.proc bars_update
  number = view_scratch + 1

  .assert BAR_COUNT * RUN_HEADER_SIZE + 2 * (LEFT_BAR_WIDTH + MIDDLE_BAR_WIDTH + RIGHT_BAR_WIDTH) <= QUEUE_SIZE / 2, error, "the bars may take half of the queue"
  jsr bars_measure
  ldy #BAR_COUNT - 1
next_bar:
  lda bar_levels,y
  cmp bars_shown,y
  beq skip
  tya
  lsr                             ; the odd bars are on the second line, where a hint may be
  bcc draw
  lda hint_shown
  bne skip
draw:
    sty number
    ldx queue_length
    lda bar_widths,y
    sta queue,x
    lda #>LEFT_BAR_AT
    sta queue+1,x
    lda bar_addresses,y
    sta queue+2,x
    .repeat ::RUN_HEADER_SIZE
      inx
    .endrepeat
    jsr bar_draw
    stx queue_length
    ldy number
skip:
  dey
  bpl next_bar
  rts
.endproc

.proc field_bar
  jsr text_operand
  tay
  falls_into bar_draw
.endproc

;; In: Y = a bar, X = index into `queue`
;; Clobbers: A, Y, view_scratch
.proc bar_draw
  width = view_scratch

  lda bar_widths,y
  sta width
  lda bar_levels,y
  sta bars_shown,y
next_tile:
  cmp #TILE_LEVELS
  bcc last_lit
  sbc #TILE_LEVELS                ; carry is set
  tay
  lda hud_tiles + ICON_BAR_FULL
  sta queue,x
  inx
  tya
  dec width
  bne next_tile
  rts

last_lit:
  tay
  lda hud_tiles + ICON_BAR_EMPTY,y
: sta queue,x
  inx
  lda hud_tiles + ICON_BAR_EMPTY  ; for every tile after that one
  dec width
  bne :-
  rts
.endproc

;; Sets `bar_levels`.
;; Clobbers: A, Y, view_scratch
.proc bars_measure
  ldy dash_timer
  lda dash_levels,y
  sta bar_levels + BAR_DASH
  ldy dash_cooldown
  lda wait_levels,y
  sta bar_levels + BAR_WAIT
  ldy coyote_timer
  lda coyote_levels,y
  sta bar_levels + BAR_COYOTE
  ldy jump_buffer
  lda buffer_levels,y
  sta bar_levels + BAR_BUFFER

  ; Any freeze, and the knockback after it unless the player is down.
  lda health
  beq :+
    lda knockback_timer
: clc
  adc freeze_timer
  bcs longest
  cmp #STUN_TICKS
  bcc :+
longest:
    lda #STUN_TICKS
: tay
  lda stun_levels,y
  sta bar_levels + BAR_STUN
  falls_into safe_bar_measure
.endproc

;; The length of protection is an option, so its share takes a long division.
.proc safe_bar_measure
  share = view_scratch
  LEVELS = LEFT_BAR_WIDTH * TILE_LEVELS
  .assert LEVELS = 16, error, "the division gives four binary places"

  lda hurt_timer
  beq store
  cmp protection_ticks
  bcc :+
    lda #LEVELS
    bne store                     ; always
: ldy #256 / LEVELS               ; this bit comes out after the last place
  sty share
next_place:
  asl
  bcs subtract                    ; with a ninth bit, it is surely the greater
  cmp protection_ticks
  bcc :+
subtract:
    sbc protection_ticks
    sec                           ; the place is a 1, even if that borrowed from the ninth bit
: rol share
  bcc next_place
  cmp #1                          ; a remainder rounds up
  lda share
  adc #0
store:
  sta bar_levels + BAR_SAFE
  rts
.endproc
