; Keeps the cells that change in play in step with the sim: blocks and crumbling
; ledges. An undo, a respawn and a restart change them without an event, so this
; compares the state with what it last drew.

BLOCK_BYTES   = 10                ; of the queue: two runs of two tiles
CRUMBLE_BYTES = 5                 ; a ledge is only the top half of its cell
CHANGE_BYTES  = 40                ; a frame, which bounds the cycles too
SHAKE_BIT     = %100              ; of `crumble_timer`: picks one of two cracked pictures

; The order of art/tiles/crumbling.png.
CRUMBLE_WHOLE   = 0
CRUMBLE_CRACKED = 1               ; and the next
CRUMBLE_GONE    = 3

.zeropage
shown_solid_mask: .res 1
stale_blocks:     .res 1          ; how many, from the first, are yet to match it

.bss
shown_crumbles: .res MAX_CRUMBLES ; a CRUMBLE_ picture each

.code

;; Notes how `look_choose_cell` draws these cells: as they are when a room begins.
;; Clobbers: A, X
.proc changes_reset
  lda #FIRST_SOLID
  sta shown_solid_mask
  lda #CRUMBLE_WHOLE
  sta stale_blocks
  ldx #MAX_CRUMBLES - 1
: sta shown_crumbles,x
  dex
  bpl :-
  rts
.endproc
.assert CRUMBLE_WHOLE = 0, error, "a whole ledge is told by a zero"

;; Queues the cells of the room that have changed, as far as the queue has room.
;; The rest wait for a later frame.
;; Clobbers: A, X, Y, view_scratch
.proc room_cells_draw
  limit = view_scratch            ; a cell may be queued while `queue_length` is below this
  index = view_scratch + 1
  place = view_scratch + 2

  lda queue_length
  clc
  adc #CHANGE_BYTES - BLOCK_BYTES + 1
  cmp #QUEUE_SIZE - BLOCK_BYTES + 1
  bcc :+
    lda #QUEUE_SIZE - BLOCK_BYTES + 1
: sta limit

  lda solid_mask
  cmp shown_solid_mask
  beq next_block
  sta shown_solid_mask
  lda block_count
  sta stale_blocks

next_block:
  ldx stale_blocks
  beq crumbles
  lda queue_length
  cmp limit
  bcc :+
    rts
: dec stale_blocks
  ldy block_place-1,x
  sty place
  ldx #METATILE_FIRST_BLOCK
  lda room_looks,y
  cmp #LOOK_FIRST_BLOCK
  beq :+
    ldx #METATILE_SECOND_BLOCK
: lda room_cells,y
  and solid_mask
  bne :+
    inx                           ; its ghost
: txa
  tay
  jsr queue_top_half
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
  adc #BLOCK_BYTES
  sta queue_length
  bne next_block                  ; always

crumbles:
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
  cpy limit
  bcs done
  sta shown_crumbles,x
  adc #METATILE_CRUMBLING
  tay
  lda crumble_place,x
  sta place
  stx index
  jsr queue_top_half
  txa
  clc
  adc #CRUMBLE_BYTES
  sta queue_length
  ldx index
  bpl next_crumble                ; always
done:
  rts

; Writes a run at the end of the queue, but leaves `queue_length` to the caller.
; In: Y = a metatile (kept), place. Out: X = `queue_length`
queue_top_half:
  ldx queue_length
  lda #2
  sta queue,x
  lda place
  asl
  rol
  rol
  and #%11
  ora #>NAMETABLE
  sta queue+1,x
  lda place                       ; row * 64 + column * 2
  and #$F0
  clc
  adc place
  asl
  sta queue+2,x
  lda metatile_top_left,y
  sta queue+3,x
  lda metatile_top_right,y
  sta queue+4,x
  rts
.endproc
