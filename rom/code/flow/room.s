; Unpacks a room from ROM into the tables that the sim reads.
;
; A room is a picture, a metatile for each cell, and a list of what stands in it:
; the start's place, the heart's, a count of coins and their places, and a count
; of hazards with five bytes for each.

PICTURE_FIRST_PLACE = PICTURE_TOP_ROW * 16
PICTURE_CELLS = PICTURE_ROWS * 16

.code

;; In: A = room
;; Clobbers: A, X, Y, flow_pointer
.proc room_unpack
  pha
  jsr unpack_cells
  pla
  falls_into unpack_things
.endproc

;; In: A = room
.proc unpack_things
  tax
  lda room_things_lo,x
  sta flow_pointer
  lda room_things_hi,x
  sta flow_pointer+1
  ldy #0

  jsr next_byte
  sta start_place
  jsr next_byte
  sta heart_place
  tax
  beq :+
    lda #CELL_HEART
    sta room_cells,x

: jsr next_byte
  sta coin_count
  ldx #0
next_coin:
  cpx coin_count
  beq hazards
  jsr next_byte
  sta coin_place,x
  sty scratch
  tay
  txa
  ora #CELL_COIN
  sta room_cells,y
  ldy scratch
  inx
  bne next_coin                   ; always

hazards:
  jsr next_byte
  sta hazard_count
  ldx #0
next_hazard:
  cpx hazard_count
  beq done
  jsr next_byte
  sta hazard_kind,x
  jsr next_byte
  sta hazard_x,x
  jsr next_byte
  sta hazard_y,x
  jsr next_byte
  sta hazard_reach,x
  jsr next_byte
  sta hazard_phase,x
  inx
  bne next_hazard                 ; always

next_byte:
  lda (flow_pointer),y
  iny
done:
  rts
.endproc

;; The rows behind the HUD are a ceiling, and the row under the screen is open.
;; In: A = room
.proc unpack_cells
  tax
  lda room_picture_lo,x
  sta flow_pointer
  lda room_picture_hi,x
  sta flow_pointer+1

  ldy #0
  lda #CELL_SOLID
ceiling:
  sta room_cells,y
  iny
  cpy #PICTURE_FIRST_PLACE
  bne ceiling

  ldy #0
picture:
  lda (flow_pointer),y
  tax
  lda metatile_cell,x
  sta room_cells+PICTURE_FIRST_PLACE,y
  iny
  cpy #PICTURE_CELLS
  bne picture

  lda #CELL_EMPTY
below:
  sta room_cells+PICTURE_FIRST_PLACE,y
  iny
  cpy #256 - PICTURE_FIRST_PLACE
  bne below
  rts
.endproc
