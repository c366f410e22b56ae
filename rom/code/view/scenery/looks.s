; Chooses the tiles for a room's cells from `room_looks`.

; A wall is drawn a quarter at a time, from the one of these five metatiles that
; has the same neighbours at that corner.
.enum
  SHAPE_LONE
  SHAPE_LEVEL_STRIP               ; joined at the side
  SHAPE_UPRIGHT_STRIP             ; joined above or below
  SHAPE_CROSSING                  ; both, but not on the diagonal: an inner corner
  SHAPE_INSIDE
.endenum

; Which kinds of wall run on into a look without an edge.
JOINS_WALL     = %01
JOINS_FAR_WALL = %10

PIT_PLACE = ROOM_END_PLACE - 16   ; the grid's last row

.code

;; Out: quarter_sources, for the cell at `picture_place`
;; Clobbers: A, X, Y, view_scratch+1 to +3
.proc look_choose_cell
  ldx picture_place
  ldy room_looks,x
  cpy #LOOK_ORNAMENT + 1
  bcs not_pit
  .assert LOOK_AIR < LOOK_ORNAMENT && LOOK_FAR_WALL < LOOK_ORNAMENT, error, "a pit shows through these three"
  cpx #PIT_PLACE
  bcc not_pit
  cpx #ROOM_END_PLACE
  ldx room_world_now
  lda world_pit,x
  adc #0                          ; and the carry, for its lower half under the grid
  bcc whole                       ; always
not_pit:
  cpy #LOOK_DASH_SIGN
  beq look_choose_dash_sign
  lda look_metatiles,y
  bne whole

  ldx room_world_now
  lda world_ornament,x
  cpy #LOOK_ORNAMENT
  beq whole
  lda world_ledge,x
  cpy #LOOK_LEDGE
  beq whole
  cpy #LOOK_FAR_WALL
  beq far_wall
  cpy #LOOK_WALL
  beq wall

  ; Each room sees the backdrop five columns further on, so no two of a world look alike.
  lda room
  asl
  asl
  clc
  adc room
  adc picture_place               ; only the sum's low nibble is used
  jmp picture_use_column

whole:
  jmp picture_use_metatile
far_wall:
  lda world_far_wall,x
  ldy #JOINS_FAR_WALL
  bne look_join_quarters          ; always
wall:
  lda world_wall,x
  ldy #JOINS_WALL
  bne look_join_quarters          ; always
.endproc

;; Over a jump's sign it borrows that sign's arrow, and so says "dash upwards".
;; In: X = the sign's place
;; Out: quarter_sources
;; Clobbers: A, X, Y
.proc look_choose_dash_sign
  ldy room_looks + 16,x
  lda #METATILE_SIGNS + 1
  jsr picture_use_metatile
  cpy #LOOK_JUMP_SIGN
  bne done
  dec quarter_sources + 1         ; the right half
  dec quarter_sources + 3
done:
  rts
.endproc

; By look; 0 where the world decides.
look_metatiles:
  .byte 0, 0, 0, METATILE_SIGNS, METATILE_SIGNS + 1, METATILE_DOOR, METATILE_DOOR + 1, 0
  .byte METATILE_TURRET, METATILE_TURRET + 1, METATILE_SPIKES, METATILE_SPIKES + 1
  .byte 0, METATILE_CRUMBLING, METATILE_FIRST_BLOCK, METATILE_SECOND_BLOCK + 1
  .byte METATILE_SPRING, METATILE_SWITCH, METATILE_HEART, METATILE_FLAG, METATILE_GEM, METATILE_CRACKED
.assert * - look_metatiles = LOOK_COUNT, error, "an entry for each look"

;; In: A = the first of five shapes, Y = a JOINS_ bit
;; Out: quarter_sources
;; Clobbers: A, X, Y, view_scratch+1 to +3
.proc look_join_quarters
  kind = view_scratch + 1
  beside = view_scratch + 2       ; a place
  shape = view_scratch + 3

  jsr picture_use_metatile
  sty kind
  ldx #3
next_quarter:
  lda picture_place
  clc
  adc across,x
  sta beside
  eor picture_place               ; a step off the side of the screen changes the row
  and #$F0
  beq :+
    lda picture_place             ; a wall runs on past the side of the screen
    sta beside

: lda #SHAPE_LONE
  sta shape
  lda picture_place
  jsr joins_over_or_under
  beq :+
    lda #SHAPE_UPRIGHT_STRIP
    sta shape
: ldy beside
  jsr joins
  beq shaped
  inc shape                       ; lone becomes a level strip, and upright a crossing
  lda shape
  cmp #SHAPE_CROSSING
  bne shaped
  lda beside                      ; a crossing is inside if the diagonal joins too
  jsr joins_over_or_under
  beq shaped
  inc shape
shaped:
  lda quarter_sources,x
  clc
  adc shape
  sta quarter_sources,x
  dex
  bpl next_quarter
  rts

; In: A = a place, X = the quarter. Out: Z clear if the cell on that quarter's side of it joins.
joins_over_or_under:
  clc
  adc down,x
  tay
; In: Y = a place
joins:
  lda room_looks,y
  tay
  lda look_joins,y
  and kind
  rts

across: .lobytes -1, 1, -1, 1
down:   .lobytes -16, -16, 16, 16
look_joins:
  .repeat ::LOOK_COUNT, look
    .if look = ::LOOK_WALL
      .byte JOINS_WALL | JOINS_FAR_WALL
    .elseif look = ::LOOK_FAR_WALL || look = ::LOOK_ORNAMENT
      .byte JOINS_FAR_WALL
    .else
      .byte 0
    .endif
  .endrepeat
.endproc
