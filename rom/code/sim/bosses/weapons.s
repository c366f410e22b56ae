; The shots that bosses light.

.code

;; Clobbers: A, X, Y
.proc boss_fire_both_ways
  ldx #2                          ; slots 2 and 3, since the Warden spits from 0 and 1
  lda #$80                        ; left
  jsr boss_fire
  inx
  lda #0
  falls_into boss_fire
.endproc

;; Lights a shot beside the boss, low enough to jump over.
;; In: X = slot, which is kept; A = side, bit 7 set for left
;; Clobbers: A, Y
.proc boss_fire
  tay
  lda boss_y
  clc
  adc #BOSS_SIZE - SHOT_SIZE - 2
  sta shot_y,x
  lda #BOSS_SIZE - SHOT_SIZE / 2
  cpy #$80                        ; carry = the side's bit 7
  bcc :+
    lda #<(-SHOT_SIZE / 2)
: clc
  adc boss_x
  sta shot_x,x
  tya
  jmp shot_light
.endproc

;; Lights a shot under the boss, if a slot is free.
;; In: A = its shot_speed, Y = its shot_fall
;; Clobbers: A, X
.proc boss_drop
  jsr shot_take_slot
  bmi done
  lda boss_x
  clc
  adc #(BOSS_SIZE - SHOT_SIZE) / 2
  sta shot_x,x
  lda boss_y
  adc #BOSS_SIZE - SHOT_SIZE / 2  ; carry is clear
  sta shot_y,x
  tya
  jmp shot_light_falling
done:
  rts
.endproc

;; Lights a shot at the top of the boss's lane, to fall straight down, if a slot
;; is free and the place is in the lane.
;; In: A = its x
;; Clobbers: A, X, Y
.proc boss_bolt
  BOLT_SPEED = 4                  ; pixels a tick

  tay
  cmp boss_left
  bcc done
  sbc #BOSS_SIZE - SHOT_SIZE      ; carry is set; the lane goes on past `boss_right` by this
  bcc :+
  cmp boss_right
  beq :+
  bcs done
: lda #0                          ; no speed across
  jsr shot_take_slot
  bmi done
  sty shot_x,x                    ; Y is still the x
  lda boss_top
  sta shot_y,x
  lda #BOLT_SPEED
  jmp shot_light_falling
done:
  rts
.endproc

;; A move. Three bolts: one over the player, and one to each side with room to stand between.
.proc boss_bolts
  SPACING = 40                    ; pixels

  lda boss_timer
  cmp #1
  bne done
  lda player_x
  jsr boss_bolt
  lda player_x
  sec
  sbc #SPACING
  bcc :+
    jsr boss_bolt
: lda player_x
  clc
  adc #SPACING
  bcc boss_bolt
done:
  rts
.endproc

;; A move. It lights a shot at the player's feet, to fly straight up, so no place is safe to stay in.
.proc boss_geyser
  lda boss_timer
  cmp #1
  beq geyser_light
  rts
.endproc

;; Clobbers: A, X
.proc geyser_light
  SPEED = 3                       ; pixels a tick

  lda #0                          ; no speed across
  jsr shot_take_slot
  bmi done
  lda player_x
  sta shot_x,x
  lda player_y
  clc
  adc #PLAYER_HEIGHT - SHOT_SIZE
  sta shot_y,x
  lda #<-SPEED
  jmp shot_light_falling
done:
  rts
.endproc

;; In: A = shot_speed
;; Out: N set if no slot is free; or else X = a slot, which has that speed
.proc shot_take_slot
  pha
  ldx #MAX_SHOTS
next_slot:
  dex
  bmi full
  lda shot_y,x
  bne next_slot
  pla
  sta shot_speed,x
  txa                             ; clears N
  rts
full:
  pla
  txa                             ; X is $FF, which sets N
  rts
.endproc
