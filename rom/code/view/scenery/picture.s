; Draws a scene's background. A picture is PICTURE_ROWS rows of 16 metatiles; a
; metatile is four tiles and a palette. The rows above it are blank, for the HUD.

.bss
attribute_row: .res 8             ; an attribute byte spans two rows of cells

.code

;; Queues one row of cells, with its palettes.
;; In: A = row of the screen, 0 to 14
;; Clobbers: A, X, Y, view_pointer, view_scratch
.proc picture_draw_row
  row = view_scratch
  cell = view_scratch + 1         ; index into the picture
  pair = view_scratch + 2

  sta row
  jsr screen_picture
  lda row
  sec
  sbc #PICTURE_TOP_ROW
  bcs :+
    lda #<blank_row
    sta view_pointer
    lda #>blank_row
    sta view_pointer+1
    lda #0
: .repeat 4
    asl
  .endrepeat
  sta cell

  lda row                         ; NAMETABLE + row * 64
  lsr
  lsr
  ora #>NAMETABLE
  tax
  lda row
  lsr
  ror
  ror
  and #%11000000
  tay
  lda #64
  jsr queue_run

next_cell:
  ldy cell
  lda (view_pointer),y
  tay
  lda metatile_top_left,y
  sta queue,x
  lda metatile_top_right,y
  sta queue+1,x
  lda metatile_bottom_left,y
  sta queue+32,x
  lda metatile_bottom_right,y
  sta queue+33,x
  lda metatile_palette,y
  jsr shift_palette_in
  inx
  inx
  inc cell
  lda cell
  and #15
  bne next_cell

  lda row                         ; ATTRIBUTES + row / 2 * 8
  and #%1110
  asl
  asl
  ora #<ATTRIBUTES
  tay
  ldx #>ATTRIBUTES
  lda #8
  jsr queue_run
  ldy #0
next_attribute:
  lda row
  lsr
  lda attribute_row,y
  bcs :+
    .repeat 4                     ; an even row is the low half, and only half shifted in
      lsr
    .endrepeat
: sta queue,x
  inx
  iny
  cpy #8
  bne next_attribute
  rts

; Four cells, in the order that they are drawn, shift in from the top.
shift_palette_in:
  sta pair
  lda cell
  and #15
  lsr
  tay
  lda attribute_row,y
  .repeat 2
    lsr pair
    ror
  .endrepeat
  sta attribute_row,y
  rts
.endproc

;; Out: view_pointer = the scene's picture
;; Clobbers: A, X
.proc screen_picture
  ldx scene
  lda pictures_hi,x
  beq in_room
  sta view_pointer+1
  lda pictures_lo,x
  sta view_pointer
  rts
in_room:
  ldx room
  lda room_picture_lo,x
  sta view_pointer
  lda room_picture_hi,x
  sta view_pointer+1
  rts

.define SCREEN_PICTURES picture_title, picture_game_over, picture_game_over, 0, picture_game_over, picture_ending
pictures_lo: .lobytes SCREEN_PICTURES
pictures_hi: .hibytes SCREEN_PICTURES
.endproc

;; Queues the cells of the room that have changed, as far as the queue has room.
.proc room_cells_draw
  rts
.endproc

.rodata
blank_row: .res 16, METATILE_BLANK
