; Dust, sparkles and streaks, which give each of the player's actions a mark where
; it happened.

PUFF_COUNT  = 4
PUFF_FRAMES = 16                  ; four to each picture

.zeropage
puff_life: .res PUFF_COUNT        ; frames left

.bss
puff_x:     .res PUFF_COUNT
puff_y:     .res PUFF_COUNT
puff_drift: .res PUFF_COUNT       ; signed pixels, every other frame
puff_piece: .res PUFF_COUNT
puff_next:  .res 1                ; the oldest, which the next one replaces

;; Clears Z if the frame had either of two events, which must share a byte.
;; Clobbers: A
.macro test_events first, second
  .assert first / 8 = second / 8, error, "the two events are in different bytes"
  lda frame_events + first / 8
  and #1 << (first & 7) | 1 << (second & 7)
.endmacro

.rodata

; Each is its first piece, signed pixels right of and below the player's corner, and its drift.
PUFF_KIND_BYTES = 4
puff_kinds:
PUFF_DUST = * - puff_kinds
  .byte PIECE_DUST, 1, PLAYER_HEIGHT - 7, 0
PUFF_DUST_PAIR = * - puff_kinds
  .byte PIECE_DUST, <-5, PLAYER_HEIGHT - 7, <-1
  .byte PIECE_DUST, 7, PLAYER_HEIGHT - 7, 1
PUFF_DUST_ABOVE = * - puff_kinds
  .byte PIECE_DUST, 1, <-3, 0
PUFF_SPARKLE_PAIR = * - puff_kinds
  .byte PIECE_SPARKLE, <-6, <-5, <-1
  .byte PIECE_SPARKLE, 8, <-8, 1
PUFF_CLOUD_PAIR = * - puff_kinds
  .byte PIECE_DUST, <-7, 0, <-1
  .byte PIECE_DUST, 9, 0, 1
PUFF_STREAK = * - puff_kinds
  .byte PIECE_STREAK, 1, 3, 0

.code

;; Clobbers: A, X
.proc puffs_clear
  lda #0
  sta puff_next
  ldx #PUFF_COUNT - 1
: sta puff_life,x
  dex
  bpl :-
  rts
.endproc

;; A puff is left out where it could be one sprite too many on a line.
;; Clobbers: A, X, Y, view_scratch, sprite_x, sprite_y
.proc puffs_draw
  puff = view_scratch
  most = view_scratch + 1         ; the load of a band that has room for the next

  lda #LINE_SPRITES - 1
  sta most
  ldx #PUFF_COUNT - 1
next_puff:
  lda puff_life,x
  beq skip
  lda puff_x,x
  sta sprite_x
  lda puff_y,x
  sta sprite_y
  column_of_x                     ; here, its band
  tay
  lda most
  cmp band_load,y
  bcc skip
  cmp band_load+1,y
  bcc skip
  dec most
  ldy puff_piece,x
  stx puff
  jsr sprite_draw
  ldx puff
skip:
  dex
  bpl next_puff
  rts
.endproc

;; Clobbers: A, X
.proc puffs_age
  ldx #PUFF_COUNT - 1
next_puff:
  lda puff_life,x
  beq skip
  dec puff_life,x
  lsr                             ; A is the life before the `dec`: it drifts when that is odd
  bcc skip
  lsr                             ; and every second time, takes its next picture
  bcs :+
    inc puff_piece,x
: lda puff_x,x
  clc
  adc puff_drift,x
  cmp #256 - 1                    ; not round the edge of the screen
  bcs skip
  sta puff_x,x
skip:
  dex
  bpl next_puff
  rts
.endproc

;; Adds the puffs of this frame's events.
;; Clobbers: A, X, Y, sprite_x, sprite_y
.proc puffs_raise
  lda player_x
  sta sprite_x
  lda player_y
  cmp #PIT_Y
  bcc :+
    lda #PIT_LEAP_FROM            ; a fall into a pit is marked where it can be seen
: sta sprite_y
  ; Only the first of these events that the frame had is marked.
  ldy #PUFF_CLOUD_PAIR
  test_events EVENT_DOWN, EVENT_UNDO
  bne puff_add_pair
  test_event frame_events, EVENT_RESPAWN
  bne puff_add_pair
  ldy #PUFF_SPARKLE_PAIR
  test_events EVENT_COIN, EVENT_HEAL
  bne puff_add_pair
  test_events EVENT_CHECKPOINT, EVENT_SWITCH
  bne puff_add_pair
  test_event frame_events, EVENT_WOUND
  bne puff_add_pair
  test_events EVENT_GEM, EVENT_KEY
  bne puff_add_pair
  ldy #PUFF_CLOUD_PAIR
  test_events EVENT_BREAK, EVENT_POP
  bne puff_add_pair
  ldy #PUFF_DUST_PAIR
  test_events EVENT_LAND, EVENT_SPRING
  bne puff_add_pair
  ldy #PUFF_DUST
  test_events EVENT_JUMP, EVENT_SKID
  bne puff_add
  ldy #PUFF_DUST_ABOVE
  test_events EVENT_NUDGE, EVENT_BUMP
  bne puff_add

  ; A dash that protects leaves streaks, and one that does not leaves dust.
  lda dash_motion
  beq done
  ldy #PUFF_DUST
  lda dash_timer
  beq :+
    ldy #PUFF_STREAK
: lda view_clock
  and #3                          ; one every four frames
  beq puff_add
done:
  rts
.endproc

;; As `puff_add`, for a kind and the one after it.
;; Clobbers: A, X, Y
.proc puff_add_pair
  jsr puff_add
  .repeat ::PUFF_KIND_BYTES
    iny
  .endrepeat
  falls_into puff_add
.endproc

;; In: Y = a PUFF_ kind; sprite_x, sprite_y = the corner of the player's box; all are kept
;; Clobbers: A, X
.proc puff_add
  lda sprite_x
  clc
  adc puff_kinds+1,y
  cmp #256 - 8                    ; off either side, since an x below 0 wraps
  bcs done
  ldx puff_next
  sta puff_x,x
  lda sprite_y
  adc puff_kinds+2,y              ; carry is clear
  sta puff_y,x
  lda puff_kinds,y
  sta puff_piece,x
  lda puff_kinds+3,y
  sta puff_drift,x
  lda #PUFF_FRAMES
  sta puff_life,x
  inx
  txa
  and #PUFF_COUNT - 1
  sta puff_next
done:
  rts
.endproc
