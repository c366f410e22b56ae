; Keeps the cells that change in play in step with the sim: blocks and crumbling
; ledges. An undo, a respawn and a restart change them without an event, so this
; compares the state with what it last drew.

HALF_CELL_BYTES  = 5              ; of the queue: a run of two tiles
BLOCKS_A_FRAME   = 3              ; these two keep a frame under 700 cycles
CRUMBLES_A_FRAME = 2
SHAKE_BIT = %100                  ; of `crumble_timer`: picks one of two cracked pictures

; The order of art/tiles/crumbling.png. Only the top half of each is drawn again.
CRUMBLE_WHOLE   = 0               ; so that a timer of 0 is its own picture
CRUMBLE_CRACKED = 1               ; and the next
CRUMBLE_GONE    = 3

.zeropage
shown_solid_mask: .res 1
stale_blocks:     .res 1          ; how many, from the first, are yet to match it

.bss
shown_crumbles: .res MAX_CRUMBLES ; a CRUMBLE_ picture each

.code

;; Notes how `look_choose_cell` draws these cells: as they are when a room begins.
;; Clobbers: A, X, Y, view_scratch
.proc changes_reset
  lda #FIRST_SOLID
  sta shown_solid_mask
  lda #0
  sta stale_blocks
  ldx #MAX_CRUMBLES - 1
: sta shown_crumbles,x
  dex
  bpl :-
  jmp props_list
.endproc

;; Queues the cells of the room that have changed, as far as the queue has room.
;; The rest wait for a later frame.
;; Clobbers: A, X, Y, view_scratch
.proc room_cells_draw
  lda solid_mask
  cmp shown_solid_mask
  beq :+
    sta shown_solid_mask
    lda block_count
    sta stale_blocks
: lda stale_blocks
  beq crumbles_draw
  falls_into blocks_draw
.endproc

;; Clobbers: A, X, Y, view_scratch
.proc blocks_draw
  left = view_scratch + 1

  lda #BLOCKS_A_FRAME
  sta left
next_block:
  lda queue_length
  cmp #QUEUE_SIZE - 2 * HALF_CELL_BYTES + 1
  bcs done
  ldy stale_blocks
  ldx block_place-1,y
  ldy #METATILE_FIRST_BLOCK
  lda room_cells,x
  cmp #CELL_FIRST_BLOCK
  beq :+
    ldy #METATILE_SECOND_BLOCK
: and solid_mask                  ; A is still the cell
  bne :+
    iny                           ; its ghost
: txa
  jsr queue_cell

  dec stale_blocks
  beq done
  dec left
  bne next_block
done:
  rts
.endproc

;; Clobbers: A, X, Y, view_scratch
.proc crumbles_draw
  left = view_scratch + 1
  index = view_scratch + 2

  lda #CRUMBLES_A_FRAME
  sta left
  ldx crumble_count
next_crumble:
  dex
  bmi done
  lda crumble_timer,x
  beq compare
  ldy #CRUMBLE_GONE
  cmp #CRUMBLE_TICKS + 1
  bcs chosen
  ldy #CRUMBLE_CRACKED
  and #SHAKE_BIT
  beq chosen
  iny
chosen:
  tya
compare:
  cmp shown_crumbles,x
  beq next_crumble

  ldy queue_length
  cpy #QUEUE_SIZE - HALF_CELL_BYTES + 1
  bcs done
  sta shown_crumbles,x
  adc #METATILE_CRUMBLING         ; carry is clear
  tay
  lda crumble_place,x
  stx index
  jsr queue_top_half
  txa
  clc
  adc #HALF_CELL_BYTES
  sta queue_length
  ldx index
  dec left
  bne next_crumble
done:
  rts
.endproc

;; Queues a whole cell. The queue must have room for two HALF_CELL_BYTES.
;; In: A = a place, Y = a metatile that every bank has
;; Clobbers: A, X, view_scratch+0
.proc queue_cell
  jsr queue_top_half

  ; The bottom half is a second run, at the first one's address plus a row of 32 tiles.
  lda #2
  sta queue+5,x
  lda queue+1,x
  sta queue+6,x
  lda queue+2,x
  ora #32
  sta queue+7,x
  lda metatile_bottom_left,y
  sta queue+8,x
  lda metatile_bottom_right,y
  sta queue+9,x
  txa
  clc
  adc #2 * HALF_CELL_BYTES
  sta queue_length
  rts
.endproc

;; Writes a run at the end of the queue, but leaves `queue_length` to the caller.
;; In: A = a place, Y = a metatile
;; Out: X = `queue_length`
;; Clobbers: A, view_scratch+0
.proc queue_top_half
  place = view_scratch

  sta place
  ldx queue_length
  asl                             ; NAMETABLE + row * 64 + column * 2
  rol
  rol
  and #%11                        ; the row's top two bits, rotated round
  ora #>NAMETABLE
  sta queue+1,x
  lda place
  and #$F0
  clc
  adc place                       ; row * 32 + column, which the shift doubles
  asl
  sta queue+2,x
  lda #2
  sta queue,x
  lda metatile_top_left,y
  sta queue+3,x
  lda metatile_top_right,y
  sta queue+4,x
  rts
.endproc
