; Unpacks a room from CHR into the tables that the sim and the view read.
;
; Its cells are runs, a byte each: a LOOK_, and the length less one in the high
; nibble. Its things are the tables of `room_things` that it fills. Each is a
; length, its offset there and its bytes; a length of 0 ends the list. In CHR the
; things come first, and each of the two parts follows a byte with its length.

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
  PACKED_LOOKS                    ; the rest follow from the room's things
  LOOK_SPRING = PACKED_LOOKS
  LOOK_SWITCH
  LOOK_HEART
  LOOK_FLAG
  LOOK_GEM
  LOOK_CRACKED_BLOCK
  LOOK_COUNT
.endenum
.assert PACKED_LOOKS <= 16, error, "a look is packed in a nibble"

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

;; Copies a part of a room from the PPU, after its length.
;; Clobbers: A, X, Y
.macro copy_part page
  .local next_byte
  ldy PPUDATA
  ldx #0
next_byte:
  lda PPUDATA
  sta page,x
  inx
  dey
  bne next_byte
.endmacro

;; Gives each place of a table a look.
;; Clobbers: A, X, Y
.macro mark_looks count, look
  lda #look
  ldx #<(count - room_things)
  jsr mark_looks_of_table
.endmacro

.bss
; By place, as `room_cells` is. The rows behind the HUD are wall, and under the
; grid its last row's walls go on.
room_looks: .res 256
room_world_now: .res 1            ; from 0

.code

; Each packed part waits in a page that is filled only after the part is unpacked.
packed_things = room_looks
packed_runs   = room_cells

;; Copies `room` out of CHR. The screen must be off.
;; Out: packed_things, packed_runs
;; Clobbers: A, X, Y
.proc room_fetch
  ldx room
  lda room_spot_lo,x
  sta chr_spot
  lda room_spot_hi,x
  sta chr_spot+1
  jsr chr_seek
  copy_part packed_things
  copy_part packed_runs
  rts
.endproc

;; In: packed_things, packed_runs
;; Clobbers: A, X, Y, scratch
.proc room_unpack
  jsr unpack_things
  jsr unpack_cells
  jsr mark_things
  falls_into mark_props
.endproc

;; Writes the looks of the things that stand still.
.proc mark_props
  mark_looks spring_count, LOOK_SPRING
  mark_looks switch_count, LOOK_SWITCH
  mark_looks flag_count, LOOK_FLAG
  mark_looks gem_count, LOOK_GEM
  mark_looks crack_count, LOOK_CRACKED_BLOCK
  ldy heart_place
  beq done
    lda #LOOK_HEART
    sta room_looks,y
done:
  rts
.endproc

;; In: A = a look, X = offset in `room_things` of a count, which its places follow
;; Clobbers: X, Y, scratch
.proc mark_looks_of_table
  left = scratch

  ldy room_things,x
  sty left
next_place:
  dec left
  bmi done
  inx
  ldy room_things,x
  sta room_looks,y
  jmp next_place
done:
  rts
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

  ldx crack_count
next_crack:
  dex
  bmi flags
  ldy crack_place,x
  lda crack_block,x
  ora #CELL_CRACKED
  sta room_cells,y
  bne next_crack                  ; always

; All the air above a flag counts, up to a ledge, a block or a wall, so no leap misses it.
flags:
  ldx flag_count
next_flag:
  dex
  bmi done
  ldy flag_place,x
next_cell:
  lda room_cells,y
  cmp #CELL_CRUMBLING
  bcs next_flag
  cmp #CELL_EMPTY
  bne :+
    lda #CELL_FLAG
    sta room_cells,y
: tya
  sec
  sbc #16
  tay
  bcs next_cell                   ; always: the rows behind the HUD are wall
done:
  rts
.endproc

.proc unpack_things
  length = scratch

  lda #0
  ldx #room_things_end - room_things
clear:
  sta room_things-1,x
  dex
  bne clear

  ldy #0
next_table:
  lda packed_things,y
  beq done
  sta length
  iny
  lda packed_things,y
  tax
  iny
next_byte:
  lda packed_things,y
  sta room_things,x
  inx
  iny
  dec length
  bne next_byte
  beq next_table                  ; always
done:
  rts
.endproc

.proc unpack_cells
  length = scratch

  ldx #0
  lda #LOOK_WALL
ceiling:
  sta room_looks,x
  inx
  cpx #ROOM_FIRST_PLACE
  bne ceiling

  ldy #0
next_run:
  lda packed_runs,y
  .repeat 4
    lsr
  .endrepeat
  sta length
  lda packed_runs,y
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
  .assert * - cells = PACKED_LOOKS, error, "a cell for each look"
.endproc
