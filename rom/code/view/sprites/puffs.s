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

;; As `things_draw` calls it.
.proc puffs_draw
  puff = view_scratch

  ldx #PUFF_COUNT - 1
next_puff:
  lda puff_life,x
  beq skip
  lda puff_x,x
  sta sprite_x
  lda puff_y,x
  sta sprite_y
  ldy puff_piece,x
  stx puff
  jsr sprite_draw
  ldx puff
skip:
  dex
  bpl next_puff
  rts
.endproc

;; Ages the puffs, and adds those of this frame.
;; Clobbers: A, X, Y
.proc puffs_update
  ldx #PUFF_COUNT - 1
next_puff:
  lda puff_life,x
  beq skip
  dec puff_life,x
  lsr
  bcc skip
  lsr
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
  falls_into puffs_raise
.endproc

.proc puffs_raise
  ; Offsets into `kinds`.
  KIND_BYTES = 4
  DUST         = 0 * KIND_BYTES
  DUST_PAIR    = 1 * KIND_BYTES
  DUST_ABOVE   = 3 * KIND_BYTES
  SPARKLE_PAIR = 4 * KIND_BYTES
  CLOUD_PAIR   = 6 * KIND_BYTES
  STREAK       = 8 * KIND_BYTES

  lda frame_events
  .repeat ::EVENT_BYTES - 1, index
    ora frame_events+1+index
  .endrepeat
  beq dashing
  ldy #CLOUD_PAIR
  test_events EVENT_DOWN, EVENT_UNDO
  bne pair
  test_event frame_events, EVENT_RESPAWN
  bne pair
  ldy #SPARKLE_PAIR
  test_events EVENT_COIN, EVENT_HEAL
  bne pair
  test_events EVENT_CHECKPOINT, EVENT_SWITCH
  bne pair
  ldy #DUST_PAIR
  test_events EVENT_LAND, EVENT_SPRING
  bne pair
  ldy #DUST
  test_events EVENT_JUMP, EVENT_SKID
  bne one
  ldy #DUST_ABOVE
  test_events EVENT_NUDGE, EVENT_BUMP
  bne one

dashing:
  lda dash_timer
  beq done
  lda view_clock
  and #3
  bne done
  ldy #STREAK
  bne one                         ; always
pair:
  jsr one
  .repeat KIND_BYTES
    iny
  .endrepeat
one:
  lda player_x
  clc
  adc kinds+1,y
  cmp #256 - 8
  bcs done
  ldx puff_next
  sta puff_x,x
  lda player_y
  adc kinds+2,y                   ; carry is clear
  sta puff_y,x
  lda kinds,y
  sta puff_piece,x
  lda kinds+3,y
  sta puff_drift,x
  lda #PUFF_FRAMES
  sta puff_life,x
  inx
  txa
  and #PUFF_COUNT - 1
  sta puff_next
done:
  rts

; The first piece, signed pixels right of and below the player's corner, and the drift.
FEET = PLAYER_HEIGHT - 7
kinds:
  .byte PIECE_DUST, 1, FEET, 0
  .byte PIECE_DUST, <-5, FEET, <-1
  .byte PIECE_DUST, 7, FEET, 1
  .byte PIECE_DUST, 1, <-3, 0
  .byte PIECE_SPARKLE, <-6, <-5, <-1
  .byte PIECE_SPARKLE, 8, <-8, 1
  .byte PIECE_DUST, <-7, 0, <-1
  .byte PIECE_DUST, 9, 0, 1
  .byte PIECE_STREAK, 1, 3, 0
.endproc
