; The Storm fades, harmless, from one place in the sky to the next, and attacks
; from afar. It opens in the middle, where only a lift reaches.

.code

.proc storm_fade_left
  lda boss_left
  jmp storm_fade
.endproc

.proc storm_fade_right
  lda boss_right
  jmp storm_fade
.endproc

.proc storm_fade_middle
  lda boss_left
  clc
  adc boss_right
  ror                             ; halves the sum, whose ninth bit is the carry
  falls_into storm_fade
.endproc

;; In: A = the x to go to
.proc storm_fade
  SPEED = 8                       ; pixels a tick

  cmp boss_x
  beq arrived
  ldy #SPEED
  jmp boss_approach
arrived:
  jmp boss_face_the_middle
.endproc

;; One shot, on whichever of five slopes passes nearest to the player.
.proc storm_aim
  across = scratch
  down = scratch + 1

  lda boss_timer
  cmp #1
  bne done
  lda boss_x
  clc
  adc #BOSS_SIZE / 2
  jsr side_away_from
  sta boss_facing
  ; The distances to the player's middle: across from the boss's, and down from its underside.
  lda player_x
  sec
  sbc boss_x
  sec
  sbc #(BOSS_SIZE - PLAYER_WIDTH) / 2
  bit boss_facing
  jsr negate_if_minus
  sta across
  lda player_y
  sec
  sbc boss_y
  bcc level                       ; it never aims upwards
  sbc #BOSS_SIZE - PLAYER_HEIGHT / 2
  bcs :+
level:
    lda #0
: sta down

  ldx #0                          ; steeper than 4 to 1: straight down
  lsr
  lsr
  cmp across
  bcs fire
  inx                             ; steeper than 4 to 3
  eor #$FF                        ; `down` less a quarter of it
  sec
  adc down
  cmp across
  bcs fire
  inx                             ; steeper than 3 to 4
  lda across
  lsr
  lsr
  pha
  eor #$FF                        ; `across` less a quarter of it
  sec
  adc across
  cmp down
  pla                             ; that quarter, for the next test; the carry is kept
  bcc fire
  inx                             ; steeper than 1 to 4
  cmp down
  bcc fire
  inx                             ; level
fire:
  ldy falls,x
  lda speeds,x
  bit boss_facing
  jsr negate_if_minus
  jmp boss_drop
done:
  rts

speeds: .byte 0, 1, 2, 2, 3       ; pixels a tick
falls:  .byte 3, 2, 2, 1, 0
.endproc

;; A fan of four.
.proc storm_burst
  index = scratch

  lda boss_timer
  cmp #1
  bne done
  ldx #MAX_SHOTS - 1
next_shot:
  stx index
  lda speeds,x
  ldy falls,x
  jsr boss_drop
  ldx index
  dex
  bpl next_shot
done:
  rts

speeds: .byte <-2, <-1, 1, 2      ; pixels a tick
falls:  .byte 1, 2, 2, 1
.assert * - falls = MAX_SHOTS, error, "a shot for each slot"
.endproc
