; The sprites of everything in a room but the player. Hazards come first, so that
; on a crowded line it is a coin that the PPU drops.

.code

;; Clobbers: everything
.proc room_sprites_draw
  jsr hero_draw                   ; first in `oam`, so nothing hides it or crowds it out
  jsr things_draw
  jmp puffs_draw
.endproc

;; Clobbers: A, X, Y, scratch, view_scratch, sprite_ variables
.proc things_draw
  jsr shots_draw
  jsr boss_draw
  ldy hazard_count
next_hazard:
  dey
  bmi pickups
  jsr draw_hazard
  jmp next_hazard
pickups:
  jsr heart_draw
  jsr coins_draw
  jsr flags_draw
  jmp chains_draw

; Each kind's routine takes the hazard's number in Y, and keeps it.
draw_hazard:
  ldx hazard_kind,y
  jump_by_x draws_lo, draws_hi

.define HAZARD_DRAWS patrol_draw-1, crusher_draw-1, flier_draw-1, flier_draw-1, flier_draw-1
draws_lo: .lobytes HAZARD_DRAWS
draws_hi: .hibytes HAZARD_DRAWS
.endproc

.proc shots_draw
  SPARK = SPRITE_SHOT
  FLYING = SPRITE_SHOT + 4

  ldy #MAX_SHOTS - 1
next_shot:
  lda shot_y,y
  beq skip
  lda shot_speed,y
  and #$80
  lsr
  ora #SPRITE_SHOT_PALETTE
  sta sprite_attributes
  lda shot_x,y
  sta sprite_x
  lda shot_y,y
  sta sprite_y
  lda room_clock
  lsr
  and #2
  clc
  adc #SPARK
  ldx shot_warning,y
  bne :+
    adc #FLYING - SPARK
: jsr sprite_draw
skip:
  dey
  bpl next_shot
  rts
.endproc

.proc patrol_draw
  jsr patrol_x
  sta sprite_x
  lda hazard_y,y
  sta sprite_y
  jsr hazard_time
  and #$80
  lsr
  ora #SPRITE_PATROL_PALETTE
  sta sprite_attributes
  lda sprite_x
  and #4                          ; the other frame, every four pixels
  clc
  adc #SPRITE_PATROL
  jmp sprite_draw_wide
.endproc

.proc flier_draw
  jsr hazard_locate
  lda located_x
  sta sprite_x
  lda located_y
  sta sprite_y
  lda #SPRITE_CORE_PALETTE
  sta sprite_attributes
  lda #SPRITE_CORE
  jmp sprite_draw_wide
.endproc

.proc crusher_draw
  ASLEEP = SPRITE_CRUSHER
  AWAKE = SPRITE_CRUSHER + 4

  lda #SPRITE_CRUSHER_PALETTE
  sta sprite_attributes
  jsr crusher_y
  sta sprite_y
  lda hazard_x,y
  sta sprite_x

  jsr crusher_time
  ldx #ASLEEP
  cmp #CRUSHER_WARNS_AT
  bcc head
  ldx #AWAKE
  cmp #CRUSHER_SLAMS_AT
  bcs head
  and #2                          ; the warning: it shakes by a pixel each way
  adc sprite_x                    ; carry is clear
  sta sprite_x
  dec sprite_x
head:
  txa
  jmp sprite_draw_wide
.endproc

;; Last of all, since chains can use up `oam`.
.proc chains_draw
  ldy hazard_count
next_hazard:
  dey
  bmi done
  lda hazard_kind,y
  cmp #HAZARD_CRUSHER
  bne next_hazard
  jsr chain_draw
  jmp next_hazard
done:
  rts
.endproc

;; A chain hangs from the ceiling, and its last link lies behind the head.
;; In: Y = hazard, which is kept
.proc chain_draw
  jsr crusher_y
  sta view_scratch
  lda #SPRITE_CHAIN_PALETTE
  sta sprite_attributes
  lda hazard_x,y
  clc
  adc #4
  sta sprite_x
  lda hazard_y,y
next_link:
  cmp view_scratch
  bcs done
  sta sprite_y
  lda #SPRITE_CHAIN
  jsr sprite_draw
  lda sprite_y
  clc
  adc #16
  bcc next_link                   ; always
done:
  rts
.endproc

.proc heart_draw
  lda heart_taken
  bne done
  lda heart_place
  beq done
  jsr sprite_at_place
  lda room_clock
  and #32
  beq :+
    dec sprite_y
: lda #SPRITE_HEART_PALETTE
  sta sprite_attributes
  lda #SPRITE_HEART
  jmp sprite_draw_wide
done:
  rts
.endproc

.proc coins_draw
  lda #SPRITE_COIN_PALETTE
  sta sprite_attributes
  ldy coin_count
next_coin:
  dey
  bmi done
  lda bit_masks,y
  and coins_taken
  bne next_coin
  lda coin_place,y
  jsr sprite_at_place
  lda sprite_x
  ora #4
  sta sprite_x
  lda room_clock
  lsr
  lsr
  and #%110
  clc
  adc #SPRITE_COIN
  jsr sprite_draw
  jmp next_coin
done:
  rts
.endproc

;; The one that the player will come back to is raised, and waves.
.proc flags_draw
  lda #SPRITE_FLAG_PALETTE
  sta sprite_attributes
  ldy flag_count
next_flag:
  dey
  bmi done
  lda flag_place,y
  jsr sprite_at_place
  lda sprite_x
  ora #6
  sta sprite_x
  lda flag_place,y
  cmp respawn_place
  beq raised
    lda #SPRITE_FLAG
    bne draw                      ; always
raised:
  lda room_clock
  lsr
  lsr
  and #2
  clc
  adc #SPRITE_FLAG + 2
draw:
  jsr sprite_draw
  jmp next_flag
done:
  rts
.endproc
