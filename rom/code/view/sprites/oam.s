; Fills `oam` from the front, with sprites of 8 by 16 pixels.

;; Fails the build unless a sheet has the frames that the code will draw.
.macro sheet_width constant, file, pixels
  .assert constant = pixels, error, .concat("rom/art/sprites/", file, ".png must be ", .string(pixels), " pixels wide")
.endmacro

sheet_width SPRITE_BOSS_LEGS_WIDTH, "boss-legs", 160
sheet_width SPRITE_BOSS_TOP_WIDTH, "boss-top", 96
sheet_width SPRITE_CHAIN_WIDTH, "chain", 8
sheet_width SPRITE_COIN_WIDTH, "coin", 32
sheet_width SPRITE_CORE_WIDTH, "core", 32
sheet_width SPRITE_CRUSHER_WIDTH, "crusher", 32
sheet_width SPRITE_FLAG_WIDTH, "flag", 24
sheet_width SPRITE_GATE_WIDTH, "gate", 8
sheet_width SPRITE_HEART_WIDTH, "heart", 16
sheet_width SPRITE_HERO_WIDTH, "hero", 208
sheet_width SPRITE_PATROL_WIDTH, "patrol", 32
sheet_width SPRITE_PUFF_WIDTH, "puff", 32
sheet_width SPRITE_SHOT_WIDTH, "shot", 32

.zeropage
oam_next:          .res 1         ; index of the first free sprite
sprite_x:          .res 1         ; left and top of the picture to draw, pixels
sprite_y:          .res 1
sprite_attributes: .res 1

.code

;; Call it once for each scene, in the dark.
;; Clobbers: everything
.proc sprites_enter_scene
  jmp puffs_clear
.endproc

;; Clobbers: A
.proc sprites_begin
  lda #0
  sta oam_next
  rts
.endproc

;; Hides the sprites that this frame did not use.
;; Clobbers: A, X
.proc sprites_end
  ldx oam_next
  lda #OAM_HIDDEN_Y
hide:
  sta oam+OAM_Y,x
  .repeat 4
    inx
  .endrepeat
  bne hide
  rts
.endproc

;; Draws a picture 16 pixels wide, from two sprites that follow each other in CHR.
;; In: A = the left one's tile, sprite_x, sprite_y, sprite_attributes
;; Clobbers: A, X, sprite_x
.proc sprite_draw_wide
  bit sprite_attributes
  .assert OAM_FLIP_X = $40, error, "BIT puts bit 6 in V"
  bvc :+
    eor #2                        ; mirrored, the halves change places
: pha
  jsr sprite_draw
  lda sprite_x
  clc
  adc #8
  sta sprite_x
  pla
  eor #2
  falls_into sprite_draw
.endproc

;; Draws one sprite, unless `oam` is full.
;; In: A = its tile, sprite_x, sprite_y, sprite_attributes
;; Clobbers: A, X
.proc sprite_draw
  ldx oam_next
  cpx #252                        ; the last is left for `sprites_end` to hide
  bcs done
  sta oam+OAM_TILE,x
  lda sprite_x
  sta oam+OAM_X,x
  lda sprite_attributes
  sta oam+OAM_ATTRIBUTES,x
  lda sprite_y
  sta oam+OAM_Y,x
  dec oam+OAM_Y,x                 ; the PPU draws a sprite one line lower
  txa
  adc #4                          ; carry is clear
  sta oam_next
done:
  rts
.endproc

;; Sets sprite_x and sprite_y to the corner of a cell.
;; In: A = place
;; Clobbers: A
.proc sprite_at_place
  pha
  and #$F0
  sta sprite_y
  pla
  .repeat 4
    asl
  .endrepeat
  sta sprite_x
  rts
.endproc
