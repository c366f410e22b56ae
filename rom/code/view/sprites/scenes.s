; The sprites of the screens that are not rooms.

.code

;; Clobbers: everything
.proc scene_sprites_draw
  lda #HERO_DOWN
  ldx scene
  cpx #SCENE_MENU
  beq done
  cpx #SCENE_GAME_OVER
  beq draw
  lda #HERO_IDLE
draw:
  jmp hero_draw_on_stage
done:
  rts
.endproc
