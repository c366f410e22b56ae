; Unpacks a room from ROM into the tables that the sim reads.
;
; A room is a picture, a metatile for each cell, and the tables of `room_things`
; that it fills. Each is a length, its offset there and its bytes; a length of 0
; ends the list.

PICTURE_FIRST_PLACE = PICTURE_TOP_ROW * 16
PICTURE_CELLS = PICTURE_ROWS * 16

.code

;; In: A = room
;; Clobbers: A, X, Y, flow_pointer, scratch
.proc room_unpack
  pha
  jsr unpack_cells
  pla
  jsr unpack_things
  falls_into mark_pickups
.endproc

;; Writes the pickups into `room_cells`, where the player touches them.
.proc mark_pickups
  ldy heart_place
  beq :+
    lda #CELL_HEART
    sta room_cells,y

: ldx coin_count
next_coin:
  dex
  bmi flags
  ldy coin_place,x
  txa
  ora #CELL_COIN
  sta room_cells,y
  bne next_coin                   ; always

flags:
  ldx flag_count
next_flag:
  dex
  bmi done
  ldy flag_place,x
  lda #CELL_FLAG
  sta room_cells,y
  lda room_cells-16,y             ; the air above it counts, so a hop does not miss it
  bne next_flag
  lda #CELL_FLAG
  sta room_cells-16,y
  bne next_flag                   ; always
done:
  rts
.endproc

;; In: A = room
.proc unpack_things
  length = scratch

  tax
  lda room_things_lo,x
  sta flow_pointer
  lda room_things_hi,x
  sta flow_pointer+1

  lda #0
  ldx #room_things_end - room_things
clear:
  sta room_things-1,x
  dex
  bne clear

  ldy #0
next_table:
  lda (flow_pointer),y
  beq done
  sta length
  iny
  lda (flow_pointer),y
  tax
  iny
next_byte:
  lda (flow_pointer),y
  sta room_things,x
  inx
  iny
  dec length
  bne next_byte
  beq next_table                  ; always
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
