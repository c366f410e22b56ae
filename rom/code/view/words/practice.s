; The practice view: the windows as bars, in the place of the HUD, where they
; hide nothing of the room.
;
;   health SAFE====  DASH=== COYOTE==
;   lives  STUN====  WAIT=== BUFFER==

BAR_STEPS = 4                     ; to a tile
.assert ICON_BAR_FULL = ICON_BAR_EMPTY + BAR_STEPS, error, "an icon for each step"

;; A timer's share of the variable `full`, in tiles.
.macro bar timer, full, width
  field field_bar
  .byte timer, width
  .addr full
.endmacro

.define SAFE_BAR   bar hurt_timer, protection_ticks, 4
.define STUN_BAR   bar stun_ticks, full_stun, 4
.define DASH_BAR   bar dash_timer, full_dash, 3
.define WAIT_BAR   bar dash_cooldown, full_cooldown, 3
.define COYOTE_BAR bar coyote_timer, full_coyote, 2
.define BUFFER_BAR bar jump_buffer, full_buffer, 2

.zeropage
stun_ticks: .res 1                ; of a freeze and the knockback after it

.rodata
full_stun:     .byte .min(HITSTOP_TICKS + KNOCKBACK_TICKS, 255)
full_dash:     .byte DASH_TICKS
full_cooldown: .byte COOLDOWN_TICKS
full_coyote:   .byte COYOTE_TICKS
full_buffer:   .byte BUFFER_TICKS

practice_page:
  line_at HUD_COLUMN, HUD_ROW
  icon ICON_HEART
  digit health
  .byte " SAFE"
  SAFE_BAR
  .byte " DASH"
  DASH_BAR
  .byte " COYOTE"
  COYOTE_BAR
  line_at HUD_COLUMN, HUD_ROW + 1
  icon ICON_LIFE
  digit lives
  .byte " STUN"
  STUN_BAR
  .byte " WAIT"
  WAIT_BAR
  .byte " BUFFER"
  BUFFER_BAR
  .byte TEXT_END

practice_health:
  line_at HUD_COLUMN + 1, HUD_ROW
  digit health
  .byte TEXT_END
practice_safe:
  line_at HUD_COLUMN + 7, HUD_ROW
  SAFE_BAR
  .byte TEXT_END
practice_dash:
  line_at HUD_COLUMN + 16, HUD_ROW
  DASH_BAR
  .byte TEXT_END
practice_coyote:
  line_at HUD_COLUMN + 26, HUD_ROW
  COYOTE_BAR
  .byte TEXT_END
practice_lives:
  line_at HUD_COLUMN + 1, HUD_ROW + 1
  digit lives
  .byte TEXT_END
practice_stun:
  line_at HUD_COLUMN + 7, HUD_ROW + 1
  STUN_BAR
  .byte TEXT_END
practice_wait:
  line_at HUD_COLUMN + 16, HUD_ROW + 1
  WAIT_BAR
  .byte TEXT_END
practice_buffer:
  line_at HUD_COLUMN + 26, HUD_ROW + 1
  BUFFER_BAR
  .byte TEXT_END

.code

;; Sets `stun_ticks`. A knockback does not run while the player is down.
;; Clobbers: A
.proc practice_measure
  lda health
  beq :+
    lda knockback_timer
: clc
  adc freeze_timer
  bcc :+
    lda #$FF
: sta stun_ticks
  rts
.endproc

;; The share is rounded up, so a bar is empty only when its window is shut.
.proc field_bar
  ticks = view_scratch
  width = view_scratch + 1
  full = view_pointer
  share = view_pointer + 1        ; in sixteenths

  jsr text_operand
  tay
  lda 0,y
  sta ticks
  jsr text_operand
  sta width
  jsr text_variable
  sta full

  ; Long division to four binary places. The 1 in `share` counts them.
  lda ticks
  beq scale
  cmp full
  bcc :+
    lda #16
    bne scale                     ; always
: ldy #%00010000
  sty share
next_place:
  asl
  bcs subtract
  cmp full
  bcc :+
subtract:
    sbc full
    sec
: rol share
  bcc next_place
  cmp #1
  lda share
  adc #0

scale:
  sta share
  lda #BAR_STEPS - 1
  ldy width
  clc
: adc share
  dey
  bne :-
  .assert BAR_STEPS = 4, error, "sixteenths of the width, over four, are steps"
  lsr
  lsr

  ; A is the steps that are lit.
next_tile:
  tay
  sec
  sbc #BAR_STEPS
  bcs whole
  lda #0
  beq store                       ; always
whole:
  ldy #BAR_STEPS
store:
  pha
  lda hud_tiles + ICON_BAR_EMPTY,y
  sta queue,x
  inx
  pla
  dec width
  bne next_tile
  rts
.endproc
