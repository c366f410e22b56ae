; Fills `oam` from the front, with sprites of 8 by 16 pixels.

SPRITE_BYTES = 4
; The last sprite stays unused, so that `oam_next` never wraps.
OAM_END = 256 - SPRITE_BYTES

; The corner of the picture to draw, in pixels. A `_locate` routine sets it.
sprite_x = located_x
sprite_y = located_y

.zeropage
oam_next:     .res 1              ; index of the first free sprite
oam_hidden:   .res 1              ; all from this index on are hidden; 0 if none is known to be
sprite_flips: .res 1
things_left:  .res 1              ; to draw in this frame, with the one in hand

;; Sets sprite_x and sprite_y to the corner of a cell, moved right by `inset` pixels.
;; In: A = place
;; Clobbers: A, X
.macro sprite_at_place inset
  tax
  and #$F0
  sta sprite_y
  txa
  .repeat 4
    asl
  .endrepeat
  .if inset
    ora #inset
  .endif
  sta sprite_x
.endmacro

.code

;; Call it once for each scene, in the dark, with a room's things unpacked.
;; Clobbers: A, X, Y
.proc sprites_enter_scene
  ldx #15
: lda sprite_palettes,x
  sta palette+16,x
  dex
  bpl :-
  lda #COLOR_BLACK                ; the hero's outline is black wherever that would show
  cmp palette                     ; the backdrop
  beq :+
    sta palette+16+PALETTE_FOX*4+1
: lda scene
  cmp #SCENE_ROOM
  bne :+
    jsr boss_load
: lda #0
  sta z:thing_count               ; has the things listed afresh; `z:` as it is declared later
  sta squash_frames
  sta burst_frames
  jsr bands_fill
  jsr act_begin
  jmp puffs_clear
.endproc

;; Clobbers: A
.proc sprites_begin
  lda #0
  sta oam_next
  rts
.endproc

;; Hides the sprites that the last frame used and this one did not.
;; Clobbers: A, X
.proc sprites_end
  ldx oam_hidden
  beq hide                        ; from 0, X wraps round to the last sprite
  cpx oam_next
  bcc done
  beq done
hide:
  .repeat ::SPRITE_BYTES
    dex
  .endrepeat
  lda #OAM_HIDDEN_Y
  sta oam+OAM_Y,x
  cpx oam_next
  bne hide
done:
  lda oam_next
  bne :+
    lda #SPRITE_BYTES             ; 0 would mean that none is known to be hidden
: sta oam_hidden
  rts
.endproc

;; Draws one piece.
;; In: Y = piece, sprite_x, sprite_y; all are kept
;; Clobbers: A, X
.proc sprite_draw
  ldx oam_next
  cpx #OAM_END
  bcs oam_is_full
  txa
  adc #SPRITE_BYTES               ; carry is clear
  sta oam_next
  lda sprite_y
  sbc #0                          ; takes one off: the PPU draws a sprite one line lower
  sta oam+OAM_Y,x
  lda piece_tile,y
  sta oam+OAM_TILE,x
  lda piece_attributes,y
  sta oam+OAM_ATTRIBUTES,x
  lda sprite_x
  sta oam+OAM_X,x
  rts
.endproc

;; Leaves the remaining things for their turn in another frame.
;; Clobbers: A
.proc oam_is_full
  lda #1                          ; `things_draw` counts this down to 0, and stops
  sta things_left
  rts
.endproc

;; As `sprite_draw_flipped`, just as the sheet has it.
.proc sprite_draw_wide
  lda #0
  falls_into sprite_draw_flipped
.endproc

;; Draws a picture 16 pixels wide.
;; In: A = attribute bits to invert, which flip it or tint it;
;;     Y = its left piece, sprite_x, sprite_y, which are kept
;; Clobbers: A, X
.proc sprite_draw_flipped
  RIGHT = SPRITE_BYTES

  ldx oam_next
  cpx #OAM_END - SPRITE_BYTES
  bcs oam_is_full
  sta sprite_flips
  eor piece_attributes,y
  sta oam+OAM_ATTRIBUTES,x
  lda sprite_flips
  eor piece_attributes+1,y
  sta oam+RIGHT+OAM_ATTRIBUTES,x
  lda piece_tile,y
  sta oam+OAM_TILE,x
  lda piece_tile+1,y
  sta oam+RIGHT+OAM_TILE,x
  txa
  adc #2 * SPRITE_BYTES           ; carry is clear
  sta oam_next
  lda sprite_y
  sbc #0                          ; takes one off, and sets carry
  sta oam+OAM_Y,x
  sta oam+RIGHT+OAM_Y,x

  lda sprite_x
  .assert OAM_FLIP_X = $40, error, "BIT puts bit 6 in V"
  bit sprite_flips
  bvs mirrored
  sta oam+OAM_X,x
  adc #8 - 1                      ; carry is still set
  sta oam+RIGHT+OAM_X,x
  rts
mirrored:
  sta oam+RIGHT+OAM_X,x
  adc #8 - 1                      ; likewise
  sta oam+OAM_X,x
  rts
.endproc

;; Draws a piece over and over, from a ceiling down to behind what hangs from it.
;; In: A = y of the ceiling; Y = piece; sprite_x; sprite_y = top of what hangs
;; Clobbers: A, X, sprite_y, view_scratch
.proc sprite_draw_column
  line = view_scratch             ; as OAM has it, one above the piece

  cmp sprite_y
  bcs done
  sbc #0                          ; takes one off, since carry is clear
  dec sprite_y                    ; one above, to compare with `line`
  ldx oam_next
next_piece:
  cpx #OAM_END
  bcs full
  sta line
  sta oam+OAM_Y,x
  lda piece_tile,y
  sta oam+OAM_TILE,x
  lda piece_attributes,y
  sta oam+OAM_ATTRIBUTES,x
  lda sprite_x
  sta oam+OAM_X,x
  txa
  adc #SPRITE_BYTES               ; carry is clear
  tax
  lda line
  adc #16                         ; and still is
  cmp sprite_y
  bcc next_piece
full:
  stx oam_next
done:
  rts
.endproc
