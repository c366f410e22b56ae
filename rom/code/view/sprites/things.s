; Decides in which order a room's sprites are drawn. The PPU shows only the first
; eight on a line, and `oam` holds only so many, so in a crowd the order changes
; on every frame. Otherwise it stands still, since two things that overlap would
; flicker if it did not.

; The hero, the shots and the lift underfoot come first on every frame, since a
; life can hang on seeing them. Explosions aside, no other thing has more than five
; sprites on a line, so beside the hero the one whose turn it is shows whole.
LINE_SPRITES = 8

; The kinds of thing that follow the HAZARD_ kinds.
.enum
  THING_BOSS = HAZARD_KINDS
  THING_PIPS
  THING_KEY
  THING_COIN
  THING_LIFT
  THING_NOTHING
.endenum
; The 4 are the three kinds from THING_BOSS to THING_KEY, and a THING_NOTHING.
MAX_THINGS = 4 + MAX_HAZARDS + MAX_COINS + MAX_LIFTS
.assert MAX_HAZARDS <= 8 && MAX_COINS <= 8, error, "a thing's number has three bits"

BANDS = 17                        ; rows of cells that any sprite, even a hidden one, can reach into

.zeropage
thing_count:  .res 1              ; 0 until the room's things are listed
thing_cursor: .res 1
thing_step:   .res 1              ; added to the cursor, modulo `thing_count`
thing_first:  .res 1              ; whose turn it is
is_crowded:   .res 1              ; bit 7: whether the last frame may have lost a sprite
band_load:    .res BANDS          ; the sprites in each, as last counted and without the puffs

.bss
things:      .res MAX_THINGS      ; front to back: its kind times 8, plus its number among that kind
drawn_clock: .res 1               ; `room_clock` at the last frame

.rodata

; In a crowd, two frames go through the list from the same place, one forwards and
; one backwards, and then that place moves on by a stride. These are by half the
; list's length, which is odd. None shares a factor with its length, so every thing
; gets to be first, and each is the one that leaves neighbours the shortest wait.
turn_strides:
  .byte 0, 1, 2, 3, 4, 3, 5, 4, 5, 8, 8, 5, 7
.assert * - turn_strides = MAX_THINGS / 2 + 1, error, "a stride for each length"

.code

;; Clobbers: everything
.proc room_sprites_draw
  lda game_state
  cmp #STATE_PAUSED
  beq :+
    jsr puffs_age
    jsr puffs_raise
    jsr springs_update
    jsr burst_update
: jsr hero_draw                   ; first in `oam`, so nothing hides it or crowds it out
  jsr things_draw

  lda room_clock
  tax
  sec
  sbc drawn_clock                 ; the ticks that this frame has played
  stx drawn_clock
  cmp #2                          ; a frame of two ticks has no time to count
  beq :+
    jsr find_crowds
: jmp puffs_draw                  ; last, and only where there is room
.endproc

;; Counts the sprites that reach into each row of cells. That may find a crowd
;; where no line has one, but misses none.
;; Out: is_crowded, band_load
;; Clobbers: A, X, Y
.proc find_crowds
  MOST_COUNTED = 48               ; in the time of a tick
  GRID_TOP = 2                    ; the room's, in rows of cells
  GRID_ROWS = 12

  lda #0
  ldy oam_next
  cpy #MOST_COUNTED * SPRITE_BYTES + 1
  bcs too_many
  jsr bands_fill
next_sprite:
  lda oam-SPRITE_BYTES+OAM_Y,y
  .repeat 4
    lsr
  .endrepeat
  tax
  inc band_load+1,x               ; its last line is 16 past OAM's y, so in the next row
  lda oam-SPRITE_BYTES+OAM_Y,y
  ora #$F0
  cmp #$FF                        ; it starts on a row's first line
  beq :+
    inc band_load,x
: .repeat ::SPRITE_BYTES
    dey
  .endrepeat
  bne next_sprite

  sty is_crowded                  ; Y is 0
  ldx #GRID_ROWS - 1
next_row:
  lda #LINE_SPRITES
  cmp band_load+GRID_TOP,x
  bcs :+
    ; Sets bit 7, and 12 rows are too few to clear it again.
    dec is_crowded
: dex
  bpl next_row
  rts

too_many:
  ror is_crowded                  ; carry is set
  lda #LINE_SPRITES
  falls_into bands_fill
.endproc

;; In: A = the load of every band
;; Clobbers: nothing
.proc bands_fill
  .repeat ::BANDS, band
    sta band_load + band
  .endrepeat
  rts
.endproc

;; Draws all that is in the room but the hero and the puffs.
;; Clobbers: everything
.proc things_draw
  jsr shots_draw
  ldy lift_ridden
  beq :+
    jsr lift_draw
: lda thing_count
  bne :+
    jsr things_list
: ldy thing_count
  sty things_left
  lda #1
  sta thing_step
  ldx #0                          ; with no crowd, forwards from the first
  bit is_crowded
  bpl next_thing

  ldx thing_first
  and view_clock                  ; A is still 1: even frames go forwards, and odd ones back
  beq next_thing
  dey                             ; the length less one, which is a step of -1
  sty thing_step
  tya
  lsr                             ; of an even number, so it clears the carry
  tay
  txa
  adc turn_strides,y              ; carry is clear
  cmp thing_count
  bcc :+
    sbc thing_count
: sta thing_first                 ; for the next two frames; this one starts from X

next_thing:
  stx thing_cursor
  jsr draw_thing
  lda thing_cursor
  clc
  adc thing_step
  cmp thing_count
  bcc :+
    sbc thing_count
: tax
  dec things_left
  bne next_thing
nothing:
  rts

; Each kind's routine takes the thing's number in Y, and may clobber A, X, Y,
; scratch, view_scratch, sprite_x and sprite_y.
draw_thing:
  lda things,x
  and #7
  tay
  lda things,x
  lsr
  lsr
  lsr
  tax
  jump_by_x draws_lo, draws_hi

.define HAZARD_DRAWS patrol_draw-1, crusher_draw-1, bat_draw-1, spinner_draw-1, leaper_draw-1, wisp_draw-1, shade_draw-1
.define LONE_DRAWS boss_draw-1, pips_draw-1, key_draw-1
.define OTHER_DRAWS coin_draw-1, other_lift_draw-1, nothing-1
draws_lo: .lobytes HAZARD_DRAWS, LONE_DRAWS, OTHER_DRAWS
draws_hi: .hibytes HAZARD_DRAWS, LONE_DRAWS, OTHER_DRAWS
.endproc

;; Out: things, thing_count
;; Clobbers: A, X, Y, view_scratch
.proc things_list
  ldx #0
  stx thing_first
  stx is_crowded

  ldy hazard_count
  beq lone_things
next_hazard:
  dey
  sty view_scratch
  lda hazard_kind,y
  asl
  asl
  asl
  ora view_scratch
  sta things,x
  inx
  tya
  bne next_hazard

lone_things:
  lda boss_home
  beq :+
    lda #THING_PIPS * 8
    jsr add_one
    lda #THING_BOSS * 8
    jsr add_one
: lda #THING_KEY * 8
  ldy key_place
  beq :+
    jsr add_one

: lda #THING_COIN * 8
  ldy coin_count
  jsr add
  lda #THING_LIFT * 8
  ldy lift_count
  jsr add

  txa
  ora #1                          ; an odd length, as `turn_strides` expects
  sta thing_count
  lda #THING_NOTHING * 8          ; past the end, unless the length was even
add_one:
  ldy #1
; In: A = the first entry, Y = how many, X = where
add:
  dey
  bmi done
  sta things,x
  inx
  clc
  adc #1                          ; the next number of the same kind
  bne add                         ; always
done:
  rts
.endproc
