; The sprites of everything in a room but the player. Hazards come first, so that
; on a crowded line it is a coin that the PPU drops.

.code

;; Clobbers: A, X, Y, scratch, view_scratch, sprite_ variables
.proc things_draw
  ldy hazard_count
next_hazard:
  dey
  bmi pickups
  jsr draw_hazard
  jmp next_hazard
pickups:
  jsr heart_draw
  jmp coins_draw

; Each kind's routine takes the hazard's number in Y, and keeps it.
draw_hazard:
  ldx hazard_kind,y
  jump_by_x draws_lo, draws_hi

.define HAZARD_DRAWS patrol_draw-1, crusher_draw-1
draws_lo: .lobytes HAZARD_DRAWS
draws_hi: .hibytes HAZARD_DRAWS
.endproc

.proc patrol_draw
  jsr patrol_x
  sta sprite_x
  lda hazard_y,y
  sta sprite_y
  jsr patrol_time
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
  jsr sprite_draw_wide

  ; The chain hangs from the ceiling, and its last link lies behind the head.
  lda #SPRITE_CHAIN_PALETTE
  sta sprite_attributes
  lda hazard_x,y
  clc
  adc #4
  sta sprite_x
  lda sprite_y
  sta view_scratch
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
  .assert SPRITE_COIN_WIDTH = 4 * 8, error, "a coin spins through four frames"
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
