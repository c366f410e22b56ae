; Hop: a square on a ledge, with a patch of lava. It shows how a game uses grace/.
; Left and Right run, A jumps and B dashes. It plays one tick a frame, so it is for NTSC.

; 1. Set any durations that should differ, then include the sizes, the state and the routines.
COYOTE_MS  = 150
PROTECT_MS = 1500
.include "grace/durations.inc"

.zeropage
.include "grace/state.inc"
presses:  .res 1
square_x: .res 1                  ; pixels
square_y: .res 1
speed_y:  .res 1                  ; signed quarter pixels a tick
facing:   .res 1                  ; 1 or -1
standing: .res 1

.code
.include "grace/grace.s"
.include "console.s"

FLOOR_Y     = 152                 ; the square's y when it stands
FLOOR_LEFT  = 25                  ; the first and last x at which it has ground
FLOOR_RIGHT = 223
LAVA_LEFT   = 121
LAVA_RIGHT  = 175
START_X     = 64
PIT_Y       = 224

.proc game_start
  lda #3
  sta full_health
  sta health
  jmp go_to_start
.endproc

.proc go_to_start
  lda #START_X
  sta square_x
  lda #FLOOR_Y
  sta square_y
  lda #1
  sta facing
  sta standing
  lda #0
  sta speed_y
  jmp settle
.endproc

; 2. Begin each tick with `grace_tick`, and stop there while the world is frozen.
;; In: A = the buttons that are down
.proc game_tick
  jsr grace_tick
  bcc frozen
  sta presses
  lda health
  bne :+
    jsr revive
    jsr go_to_start
: jsr move_across
  jsr move_up_and_down
  jmp decide_hits
frozen:
  rts
.endproc

; 3. Ask grace/ whether to dash and whether there is a push; how far is up to the game.
.proc move_across
  lda presses
  and #BUTTON_B
  ldx standing
  jsr dash_update
  jsr knockback_update
  beq :+
    lda knockback_side
    jsr step

: lda dash_timer
  beq run
    lda facing
    asl
    asl
    jmp step
run:
  lda pad_held
  and #BUTTON_LEFT | BUTTON_RIGHT
  tax
  lda directions,x
  beq step
  sta facing
step:
  clc
  adc square_x
  sta square_x
  rts

directions: .byte 0, 1, <-1, 0
.endproc

; 4. Ask it whether to jump. Coyote time and the buffer are both in that answer.
.proc move_up_and_down
  lda presses
  and #BUTTON_A
  ldx standing
  jsr jump_update
  bcc :+
    lda #<-18
    sta speed_y

: inc speed_y
  lda speed_y
  .repeat 2                       ; to whole pixels, with the sign kept
    cmp #$80
    ror
  .endrepeat
  clc
  adc square_y
  ldy square_y
  sta square_y

  ; It lands if it was above the floor, and is no longer.
  ldx #0
  cpy #FLOOR_Y + 1
  bcs done
  cmp #FLOOR_Y
  bcc done
  lda square_x
  cmp #FLOOR_LEFT
  bcc done
  cmp #FLOOR_RIGHT + 1
  bcs done
  stx speed_y
  lda #FLOOR_Y
  sta square_y
  inx
done:
  stx standing
  rts
.endproc

; 5. Last, offer every touch to `hurt`. It knows when to refuse one.
.proc decide_hits
  lda square_y
  cmp #PIT_Y
  bcc lava
    lda #255                      ; carry is set, so this pierces
    bne offer                     ; always
lava:
  lda standing
  beq done
  lda square_x
  cmp #LAVA_LEFT
  bcc done
  cmp #LAVA_RIGHT + 1
  bcs done
  lda #1                          ; carry is clear
offer:
  ldx #0
  jsr hurt
  beq done
  lda #0                          ; push backwards
  sec
  sbc facing
  jsr stagger
done:
  rts
.endproc

; 6. Draw from the timers, and never decide anything from what is drawn.
.proc game_draw
  ldx square_y
  dex                             ; a sprite shows one line lower
  lda hurt_timer
  and #FLICKER_BIT
  beq :+
    ldx #$FF
: stx oam
  lda #TILE_SQUARE
  sta oam+1
  lda #0
  sta oam+2
  lda square_x
  sta oam+3
  rts
.endproc
