; The sprites of the screens that are not rooms.

; Where the hero stands.
STAGE_X = 120
STAGE_Y = 192

.code

;; Clobbers: everything
.proc scene_sprites_draw
  lda #HERO_DOWN
  ldx scene
  cpx #SCENE_MENU
  beq done
  cpx #SCENE_GAME_OVER
  beq draw
  lda view_clock
  jsr hero_idle_frame
draw:
  jmp hero_draw_on_stage
done:
  rts
.endproc

;; In: A = frame
;; Clobbers: A, X, Y, view_scratch, sprite_x, sprite_y
.proc hero_draw_on_stage
  tax
  lda #STAGE_X
  sta sprite_x
  lda #STAGE_Y
  sta sprite_y
  lda #0
  jmp hero_draw_frame
.endproc
