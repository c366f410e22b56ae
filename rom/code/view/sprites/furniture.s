; The pictures of what does no harm. The `_draw` routines are as `things_draw` calls them.

.code

.proc coin_draw
  lda bit_masks,y
  and coins_taken
  bne done
  lda coin_place,y
  sprite_at_place 4
  lda room_clock
  lsr
  lsr
  and #7                          ; eight pictures, for four ticks each
  clc
  adc #PIECE_COIN
  tay
  jmp sprite_draw
done:
  rts
.endproc

;; It bobs in its cell, and once it is taken floats over the player.
.proc key_draw
  lda key_taken
  bne carried
  lda key_place
  sprite_at_place 4
  jmp bob
carried:
  lda player_x
  sta sprite_x
  lda player_y
  sec
  sbc #18                         ; clear of the hero's lines
  sta sprite_y
bob:
  lda room_clock
  and #32                         ; a pixel higher for half of every 64 ticks
  beq :+
    dec sprite_y
: ldy #PIECE_KEY
  jmp sprite_draw
.endproc

;; The lift underfoot is drawn before the things that take turns.
.proc other_lift_draw
  iny
  cpy lift_ridden
  bne lift_draw
  rts
.endproc

;; In: Y = lift, from 1
;; Clobbers: A, X, Y, scratch, sprite_x, sprite_y
.proc lift_draw
  dey
  jsr lift_locate
  ldy #PIECE_LIFT
  jsr sprite_draw_wide
  lda sprite_x
  clc
  adc #16
  sta sprite_x
  ldy #PIECE_LIFT + 2
  jmp sprite_draw_wide
.endproc
