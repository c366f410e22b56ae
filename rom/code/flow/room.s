; Unpacks a room from ROM into the tables that the sim and the view read.
;
; Its cells are runs, a byte each: a LOOK_, and the length less one in the high
; nibble. Its things are the tables of `room_things` that it fills. Each is a
; length, its offset there and its bytes; a length of 0 ends the list.

; What a cell of the grid is. The view chooses tiles by it.
.enum
  LOOK_AIR
  LOOK_FAR_WALL                   ; from here to the door, only scenery
  LOOK_ORNAMENT
  LOOK_JUMP_SIGN
  LOOK_DASH_SIGN
  LOOK_DOOR_TOP
  LOOK_DOOR
  LOOK_WALL
  LOOK_TURRET_LEFT
  LOOK_TURRET_RIGHT
  LOOK_SPIKES
  LOOK_HANGING_SPIKES
  LOOK_LEDGE
  LOOK_CRUMBLING_LEDGE
  LOOK_FIRST_BLOCK                ; solid until the switch is thrown
  LOOK_SECOND_BLOCK               ; solid while it is
  LOOK_COUNT
.endenum
.assert LOOK_COUNT <= 16, error, "a look is a nibble"

ROOM_FIRST_PLACE = ROOM_TOP_ROW * 16
ROOM_END_PLACE   = ROOM_FIRST_PLACE + ROOM_ROWS * 16

;; Writes `cell` at each place of a table, plus the place's index if `numbered`.
;; Clobbers: A, X, Y
.macro mark_cells count, places, cell, numbered
  .local next_place, done
  ldx count
next_place:
  dex
  bmi done
  ldy places,x
  .ifblank numbered
    lda #cell
  .else
    txa
    ora #cell                     ; a numbered cell's low bits are 0, so this adds
  .endif
  sta room_cells,y
  bne next_place                  ; always
done:
.endmacro

.zeropage
flow_pointer: .res 2

.bss
; By place, as `room_cells` is. The rows behind the HUD are wall, and under the
; grid its last row's walls go on.
room_looks: .res 256
room_world_now: .res 1            ; from 0

.code

;; In: A = room
;; Clobbers: A, X, Y, flow_pointer, scratch
.proc room_unpack
  pha
  jsr unpack_cells
  pla
  jsr unpack_things
  falls_into mark_things
.endproc

;; Writes what the player can touch into `room_cells`.
.proc mark_things
  ldy heart_place
  beq :+                          ; place 0 is behind the HUD, and stands for none
    lda #CELL_HEART
    sta room_cells,y

: mark_cells coin_count, coin_place, CELL_COIN, numbered
  mark_cells crumble_count, crumble_place, CELL_CRUMBLING, numbered
  mark_cells spring_count, spring_place, CELL_SPRING
  mark_cells switch_count, switch_place, CELL_SWITCH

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

;; In: A = room
.proc unpack_cells
  length = scratch

  tax
  lda room_world,x
  sta room_world_now
  lda room_runs_lo,x
  sta flow_pointer
  lda room_runs_hi,x
  sta flow_pointer+1

  ldx #0
  lda #LOOK_WALL
ceiling:
  sta room_looks,x
  inx
  cpx #ROOM_FIRST_PLACE
  bne ceiling

  ldy #0
next_run:
  lda (flow_pointer),y
  .repeat 4
    lsr
  .endrepeat
  sta length
  lda (flow_pointer),y
  and #$0F
: sta room_looks,x
  inx
  dec length
  bpl :-                          ; the length was stored less one
  iny
  cpx #ROOM_END_PLACE
  bne next_run

below:
  lda room_looks-16,x             ; the cell above, from the grid's end to the page's
  cmp #LOOK_WALL
  beq :+
    lda #LOOK_AIR
: sta room_looks,x
  inx
  bne below

next_cell:
  ldy room_looks,x                ; X has wrapped to 0
  lda cells,y
  sta room_cells,x
  inx
  cpx #ROOM_END_PLACE + 16
  bne next_cell
  lda #CELL_EMPTY                 ; the row under the screen is open
: sta room_cells,x
  inx
  bne :-
  rts

cells:
  .byte CELL_EMPTY, CELL_EMPTY, CELL_EMPTY, CELL_EMPTY, CELL_EMPTY, CELL_DOOR, CELL_DOOR
  .byte CELL_SOLID, CELL_SOLID, CELL_SOLID, CELL_SPIKES, CELL_HANGING_SPIKES
  .byte CELL_LEDGE, CELL_CRUMBLING, CELL_FIRST_BLOCK, CELL_SECOND_BLOCK
  .assert * - cells = LOOK_COUNT, error, "a cell for each look"
.endproc
