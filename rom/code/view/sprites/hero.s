; The player's picture.

; The order of art/sprites/hero.png.
HERO_RUN_FRAMES = 4
.enum
  HERO_IDLE
  HERO_BLINK
  HERO_RUN
  HERO_JUMP = HERO_RUN + ::HERO_RUN_FRAMES
  HERO_FALL
  HERO_DOWN
  HERO_SQUASH
  HERO_HURT
  HERO_ROLL                       ; two frames
.endenum

; Where the hero stands on the title and the last screens.
STAGE_X = 120
STAGE_Y = 192

SQUASH_FRAMES = 5
; The scarf is the third colour of the hero's palette, and is grey until a dash is ready.
SCARF_COLOR = 16 + SPRITE_HERO_PALETTE * 4 + 3
COLOR_SCARF_SPENT = $00

.bss
squash_frames: .res 1

.code

;; Clobbers: A, X, Y, sprite_ variables
.proc hero_draw
  jsr hero_color_scarf
  lda player_x
  sec
  sbc #(16 - PLAYER_WIDTH) / 2
  bcs :+
    lda #0                        ; a sprite cannot hang off the left edge
: sta sprite_x

  lda hurt_timer
  and #FLICKER_BIT
  beq shown
    lda #0                        ; `sprite_draw` makes this OAM_HIDDEN_Y
    beq store_y                   ; always
shown:
  lda player_y
  sec
  sbc #16 - PLAYER_HEIGHT
store_y:
  sta sprite_y

  lda player_facing
  lsr
  .assert OAM_FLIP_X = $80 >> 1, error, "facing left no longer shifts into the flip bit"
  ora #SPRITE_HERO_PALETTE
  sta sprite_attributes
  jsr hero_frame
  falls_into hero_draw_frame
.endproc

;; In: A = frame, sprite_ variables
.proc hero_draw_frame
  asl
  asl
  adc #SPRITE_HERO                ; carry is clear
  jmp sprite_draw_wide
.endproc

;; In: A = frame
;; Clobbers: A, X, sprite_ variables
.proc hero_draw_on_stage
  ldx #STAGE_X
  stx sprite_x
  ldx #STAGE_Y
  stx sprite_y
  ldx #SPRITE_HERO_PALETTE
  stx sprite_attributes
  jmp hero_draw_frame
.endproc

;; Clobbers: A, X, Y
.proc hero_color_scarf
  lda darkness
  bne done
  lda #1
  ldx #>PALETTE_RAM
  ldy #<PALETTE_RAM + SCARF_COLOR
  jsr queue_run
  lda dash_cooldown
  ora dash_spent
  beq ready
  lda dash_timer
  bne ready
    lda #COLOR_SCARF_SPENT
    jmp store
ready:
  lda palettes + SCARF_COLOR
store:
  sta queue,x
done:
  rts
.endproc

;; A quarter turn every two ticks: two frames, and the same two upside down.
;; Out: A = frame, sprite_attributes
.proc hero_roll
  lda dash_timer
  and #%100
  beq :+
    lda sprite_attributes
    eor #OAM_FLIP_X | OAM_FLIP_Y
    sta sprite_attributes
: lda dash_timer
  lsr
  and #1
  eor #1
  clc
  adc #HERO_ROLL
  rts
.endproc

;; Out: A = the frame that shows what the player is doing
;; Clobbers: X, sprite_attributes
.proc hero_frame
  test_event frame_events, EVENT_LAND
  beq :+
    lda #SQUASH_FRAMES + 1
    sta squash_frames
: lda squash_frames
  beq :+
    dec squash_frames

: lda #HERO_DOWN
  ldx health
  beq done
  ldx dash_timer
  bne hero_roll
  lda #HERO_HURT
  ldx knockback_timer
  bne done
  ldx on_ground
  beq in_the_air
  lda #HERO_SQUASH
  ldx squash_frames
  bne done
  ldx player_speed_x
  beq standing

  ; The stride follows the ground covered, so the feet never slide.
  lda player_x
  bit player_facing
  bpl :+
    eor #$FF
: .repeat 3
    lsr
  .endrepeat
  and #HERO_RUN_FRAMES - 1
  clc
  adc #HERO_RUN
  rts

standing:
  lda #HERO_IDLE
  ldx room_clock
  cpx #CLOCK_PERIOD - 8
  bcc done
  lda #HERO_BLINK
  rts

in_the_air:
  lda #HERO_JUMP
  bit player_speed_y
  bmi done
  lda #HERO_FALL
done:
  rts
.endproc
