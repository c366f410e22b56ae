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
  HERO_FRAMES
.endenum
.assert SPRITE_HERO_WIDTH = HERO_FRAMES * 16, error, "hero.png has the wrong number of frames"

; Where the hero stands on the title and the last screens.
STAGE_X = 120
STAGE_Y = 192

.code

;; Clobbers: A, X, sprite_ variables
.proc hero_draw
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

;; Out: A = the frame that shows what the player is doing
;; Clobbers: X
.proc hero_frame
  lda #HERO_DOWN
  ldx health
  beq done
  ldx on_ground
  beq in_the_air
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
