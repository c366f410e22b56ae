; Draws a scene's background, a row of cells a frame. A cell is a metatile: four
; tiles and a palette. A room is its world's backdrop with its looks on top.
;
; Pictures lie in CHR. They are packed against the row that `picture_row` holds. A token's low
; nibble is a count of cells less one. Its high nibble is how many columns to
; the left to copy each from, wrapping round, so that 0 keeps the row above; or
; it is PICTURE_LITERAL, and the cells follow.

.zeropage
; The five tables of this bank's metatiles. Every bank begins with the same ones.
picture_tables:
top_lefts:       .res 2
top_rights:      .res 2
bottom_lefts:    .res 2
bottom_rights:   .res 2
cell_palettes:   .res 2
picture_tables_end:

picture_place:   .res 1           ; the cell being drawn: row * 16 + column
quarter_sources: .res 4           ; the metatile that each of its tiles comes from

.bss
picture_bank:  .res 1             ; of its tiles
picture_row:   .res 16
attribute_row: .res 8             ; an attribute byte spans two rows of cells

.code

;; Queues one row of cells, with its palettes. Rows must come in order, with the screen off.
;; In: A = row of the screen, 0 to 14
;; Clobbers: A, X, Y, view_scratch
.proc picture_draw_row
  slot = view_scratch             ; index into `queue`

  .repeat 4
    asl
  .endrepeat
  sta picture_place
  bne :+                          ; Z is from the shifts: row 0 begins a picture
    jsr picture_begin
: jsr picture_unpack_row

  lda picture_place
  jsr place_to_address
  lda #64                         ; two rows of tiles, which are one run
  jsr queue_run
  stx slot

next_cell:
  jsr picture_choose_cell
  ldx slot
  ldy quarter_sources + 3
  lda (bottom_rights),y
  sta queue+33,x
  ldy quarter_sources + 2
  lda (bottom_lefts),y
  sta queue+32,x
  ldy quarter_sources + 1
  lda (top_rights),y
  sta queue+1,x
  ldy quarter_sources
  lda (top_lefts),y
  sta queue,x
  inx
  inx
  stx slot

  ; Four cells, in the order that they are drawn, shift in from the top.
  lda picture_place
  and #15
  lsr
  tax
  lda (cell_palettes),y           ; Y is still the top left quarter's metatile
  .repeat 2
    lsr
    ror attribute_row,x
  .endrepeat

  lda picture_place
  and #15
  cmp #15
  beq picture_queue_attributes
  inc picture_place
  bne next_cell                   ; always
.endproc

;; Clobbers: A, X, Y
.proc picture_queue_attributes
  lda picture_place               ; ATTRIBUTES + row / 2 * 8
  and #%11100000
  lsr
  lsr
  ora #<ATTRIBUTES
  tay
  ldx #>ATTRIBUTES
  lda #8
  jsr queue_run
  ldy #0
next_attribute:
  lda picture_place
  and #16
  cmp #16                         ; carry = the row is odd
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
.endproc

;; Finds the scene's picture and loads its colours.
;; Clobbers: A, X, Y, view_scratch
.proc picture_begin
  lda #METATILE_BLANK
  ldx #15
: sta picture_row,x
  dex
  bpl :-

  ldy scene
  ldx scene_pictures,y
  cpy #SCENE_OPENING
  beq card
  cpy #SCENE_WORLD
  beq card
  cpy #SCENE_ROOM
  bne found
  jsr changes_reset
  ldy room_world_now
  ldx world_backdrop,y
  jmp found
card:
  ldy room_world_now
  ldx world_card,y
found:
  lda picture_spot_lo,x
  sta chr_spot
  lda picture_spot_hi,x
  sta chr_spot+1
  ldy picture_banks,x
  sty picture_bank
  txa
  pha
  jsr picture_find_tables
  pla
  tax
  ldy picture_palettes,x
  jmp palette_load_scenery

; By scene; 0 where the world decides.
scene_pictures:
  .byte PICTURE_TITLE, PICTURE_MENU, 0, 0, PICTURE_GAME_OVER, PICTURE_ENDING, 0, PICTURE_ENDING
  .assert * - scene_pictures = SCENE_COUNT, error, "a picture for each scene"
.endproc

;; In: Y = a bank of tiles
;; Clobbers: A, X
.proc picture_find_tables
  lda metatiles_lo,y
  sta picture_tables
  lda metatiles_hi,y
  sta picture_tables+1
  ldx #0
next_table:
  lda picture_tables,x
  sec                             ; the count is stored less one, since it may be 256
  adc last_metatiles,y
  sta picture_tables+2,x
  lda picture_tables+1,x
  adc #0
  sta picture_tables+3,x
  inx
  inx
  cpx #picture_tables_end - picture_tables - 2
  bne next_table
  rts
.endproc

;; Out: picture_row = the next row
;; Clobbers: A, X, Y, view_scratch
.proc picture_unpack_row
  count = view_scratch
  distance = view_scratch + 1

  jsr chr_seek
  ldx #0
next_token:
  jsr chr_read
  pha
  and #15
  sta count
  pla
  .repeat 4
    lsr
  .endrepeat
  sta distance

next_cell:
  lda distance
  cmp #PICTURE_LITERAL
  bne copy
  jsr chr_read
  jmp store
copy:
  txa
  sec
  sbc distance
  and #15
  tay
  lda picture_row,y
store:
  sta picture_row,x
  inx
  dec count
  bpl next_cell
  cpx #16
  bne next_token
  rts
.endproc

;; Out: quarter_sources, for the cell at `picture_place`
;; Clobbers: A, X, Y, view_scratch+1 to +3
.proc picture_choose_cell
  lda picture_place
  ldx scene
  cpx #SCENE_ROOM
  bne picture_use_column
  cmp #ROOM_FIRST_PLACE
  bcc picture_use_column          ; behind the HUD
  jmp look_choose_cell
.endproc

;; Takes the cell from the picture.
;; In: A = its column, in the low nibble
;; Out: quarter_sources
;; Clobbers: A, X
.proc picture_use_column
  and #15
  tax
  lda picture_row,x
  falls_into picture_use_metatile
.endproc

;; In: A = a metatile
;; Out: quarter_sources
.proc picture_use_metatile
  .repeat 4, quarter
    sta quarter_sources + quarter
  .endrepeat
  rts
.endproc

;; In: A = a place in column 0
;; Out: X, Y = the high and low bytes of its top left tile's PPU address
;; Clobbers: A
.proc place_to_address
  asl                             ; NAMETABLE + row * 64
  rol
  tay
  rol
  and #%11                        ; the row's top two bits, rotated round
  ora #>NAMETABLE
  tax
  tya
  and #%11000000                  ; its other two, without the bit that came round
  tay
  rts
.endproc
