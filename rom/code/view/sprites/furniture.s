; The pictures of what does no harm. The `_draw` routines are as `things_draw` calls them.

SPRING_FRAMES = 16                ; of a bounce

.bss
spring_frames: .res 1             ; left of the bounce
sprung_spring: .res 1             ; which one it is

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

.proc heart_draw
  lda heart_taken
  bne done
  lda heart_place
  ldy #PIECE_HEART
  jmp draw_floating
done:
  rts
.endproc

.proc switch_draw
  lda switch_place,y
  ldy #PIECE_SWITCH
  ldx solid_mask
  cpx #FIRST_SOLID
  beq draw_floating
  ldy #PIECE_SWITCH + 2
  falls_into draw_floating
.endproc

;; Draws a wide picture that bobs in its cell.
;; In: A = place, Y = piece
;; Clobbers: A, X, sprite_x, sprite_y
.proc draw_floating
  sprite_at_place 0
  lda room_clock
  and #32                         ; a pixel higher for half of every 64 ticks
  beq :+
    dec sprite_y
: jmp sprite_draw_wide
.endproc

;; The one that the player will come back to is raised, and waves.
.proc flag_draw
  lda flag_place,y
  sprite_at_place 5
  ldy #PIECE_FLAG
  cpx respawn_place               ; `sprite_at_place` left the place in X
  bne draw
  iny
  lda room_clock
  and #8                          ; the other waving picture, every eight ticks
  beq draw
  iny
draw:
  jmp sprite_draw
.endproc

.proc lift_draw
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

.proc spring_draw
  AT_REST = PIECE_SPRING
  PRESSED = PIECE_SPRING + 2
  STRETCHED = PIECE_SPRING + 4

  lda spring_place,y
  sprite_at_place 0
  cpy sprung_spring               ; Y is still the spring's number
  bne at_rest
  lda spring_frames
  lsr
  tax
  ldy bounce,x
  jmp sprite_draw_wide
at_rest:
  ldy #AT_REST
  jmp sprite_draw_wide

; From its end to its start, two frames to each.
bounce:
  .byte AT_REST, PRESSED, AT_REST, STRETCHED, AT_REST, PRESSED, STRETCHED, STRETCHED
  .assert (* - bounce) * 2 = SPRING_FRAMES, error, "a picture for each frame of a bounce"
.endproc

;; Starts the bounce of the spring that has just thrown the player.
;; Clobbers: A, Y
.proc springs_update
  RISEN = 16                      ; more pixels than the player can rise in the frame of a throw

  lda spring_frames
  beq :+
    dec spring_frames
: test_event frame_events, EVENT_SPRING
  beq done
  ; The event does not say which spring it was, so find the one that the player is at.
  ldy spring_count
next_spring:
  dey
  bmi done
  lda spring_place,y
  and #$F0
  unless_overlapping player_y, PLAYER_HEIGHT + RISEN, 0, CELL_SIZE, next_spring
  lda spring_place,y
  .repeat 4
    asl
  .endrepeat
  unless_overlapping player_x, PLAYER_WIDTH, 0, CELL_SIZE, next_spring
  sty sprung_spring
  lda #SPRING_FRAMES - 1
  sta spring_frames
done:
  rts
.endproc

;; The bars in the doorway, while the boss lives. They are one sprite wide, since
;; they share their lines with the hero and the boss.
.proc gate_draw
  lda boss_step
  beq done
  lda door_place
  sprite_at_place 4
  ldy #PIECE_GATE + 1
  jsr sprite_draw
  lda sprite_y
  sec
  sbc #CELL_SIZE
  sta sprite_y
  dey                             ; the upper half's piece
  jmp sprite_draw
done:
  rts
.endproc
