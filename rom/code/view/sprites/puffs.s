; Dust, which gives each of the player's actions a mark where it happened.

PUFF_COUNT  = 4
PUFF_FRAMES = 16                  ; four to each picture

.bss
puff_life: .res PUFF_COUNT        ; frames left
puff_x:    .res PUFF_COUNT
puff_y:    .res PUFF_COUNT
puff_next: .res 1                 ; the oldest, which the next one replaces

.code

;; Clobbers: A, X
.proc puffs_clear
  lda #0
  ldx #PUFF_COUNT - 1
: sta puff_life,x
  dex
  bpl :-
  rts
.endproc

;; Clobbers: A, X, Y, sprite_ variables
.proc puffs_draw
  lda game_state
  cmp #STATE_PLAYING
  bne :+
    jsr puffs_raise

: lda #SPRITE_PUFF_PALETTE
  sta sprite_attributes
  ldy #PUFF_COUNT - 1
next_puff:
  lda puff_life,y
  beq skip
  lda puff_x,y
  sta sprite_x
  lda puff_y,y
  sta sprite_y
  lda #PUFF_FRAMES
  sec
  sbc puff_life,y
  lsr
  and #%110
  clc
  adc #SPRITE_PUFF
  jsr sprite_draw
skip:
  dey
  bpl next_puff
  rts
.endproc

;; Ages the puffs, and adds those of this frame.
.proc puffs_raise
  FEET = PLAYER_HEIGHT - 7
  MIDDLE = 3
  HEAD = <-3

  ldx #PUFF_COUNT - 1
age:
  lda puff_life,x
  beq :+
    dec puff_life,x
: dex
  bpl age

  ldy #FEET
  test_event frame_events, EVENT_LAND
  bne either_side
  test_event frame_events, EVENT_JUMP
  bne one
  test_event frame_events, EVENT_SKID
  bne one
  ldy #HEAD
  test_event frame_events, EVENT_NUDGE
  bne one
  ldy #MIDDLE
  test_event frame_events, EVENT_RESPAWN
  bne either_side
  test_event frame_events, EVENT_UNDO
  bne either_side
  test_event frame_events, EVENT_WOUND
  bne either_side

  lda dash_timer
  beq done
  lda view_clock
  and #3
  bne done
one:
  lda #1
  jmp puff_add
either_side:
  lda #<-7
  jsr puff_add
  lda #9
  jmp puff_add
done:
  rts
.endproc

;; In: A, Y = signed pixels right of and below the player's corner; Y is kept
;; Clobbers: A, X
.proc puff_add
  ldx puff_next
  clc
  adc player_x
  sta puff_x,x
  tya
  clc
  adc player_y
  sta puff_y,x
  lda #PUFF_FRAMES
  sta puff_life,x
  inx
  txa
  and #PUFF_COUNT - 1
  sta puff_next
  rts
.endproc
