; The player's picture: two sprites, and before them the scarf in colours of its own.

HERO_SPRITES  = 3
SQUASH_FRAMES = 5
SCARF_HANG    = 8                 ; pixels by which its sprite may reach under the feet

; A pit takes the player under the lines that a TV is sure to show. So the hero
; is thrown back up, from the lowest of them.
PIT_LEAP_FROM   = 240 - 16 - 16   ; y of the picture
PIT_LEAP_PIXELS = 24

; The order of scarf.png.
.enum
  SCARF_HANGING
  SCARF_HIGH
  SCARF_LOW
  SCARF_RISING
  SCARF_STRAIGHT
.endenum

;; Calls `entry` with each frame of hero.png, in order: its name, its scarf, and
;; the pixels from its corner to the scarf's.
.macro each_hero_frame entry
  entry HERO_IDLE,   SCARF_HANGING,  3, 5
  entry HERO_WAG,    SCARF_HANGING,  3, 5
  entry HERO_BLINK,  SCARF_HANGING,  3, 5
  entry HERO_RUN,    SCARF_HIGH,     2, 5
  entry HERO_RUN_2,  SCARF_LOW,      2, 6
  entry HERO_RUN_3,  SCARF_HIGH,     2, 5
  entry HERO_RUN_4,  SCARF_LOW,      2, 6
  entry HERO_JUMP,   SCARF_HANGING,  3, 4
  entry HERO_FALL,   SCARF_RISING,   2, 6
  entry HERO_SQUASH, SCARF_LOW,      3, 7
  entry HERO_DASH,   SCARF_STRAIGHT, 1, 5
  entry HERO_HURT,   SCARF_RISING,   2, 5
  entry HERO_DOWN,   SCARF_LOW,      1, 8
  entry HERO_CHEER,  SCARF_LOW,      3, 6
.endmacro
HERO_RUN_FRAMES = 4

hero_frames_named .set 0
.macro hero_frame_name name, scarf, across, down
  name = hero_frames_named
  hero_frames_named .set hero_frames_named + 1
.endmacro
.macro hero_frame_scarf name, scarf, across, down
  .byte PIECE_SCARF + scarf
.endmacro
.macro hero_frame_offset name, scarf, across, down
  .byte down * 16 + across
.endmacro

.rodata
each_hero_frame hero_frame_name
scarf_pieces:  each_hero_frame hero_frame_scarf
scarf_offsets: each_hero_frame hero_frame_offset

.bss
squash_frames: .res 1

.code

;; Call it first in a frame.
;; Clobbers: A, X, Y, view_scratch, sprite_x, sprite_y
.proc hero_draw
  lda player_x
  sec
  sbc #(16 - PLAYER_WIDTH) / 2
  bcs :+
    lda #0                        ; a sprite cannot hang off the left edge
: sta sprite_x
  jsr hero_top
  sta sprite_y
  jsr hero_frame
  tax
  lda player_facing
  lsr
  .assert OAM_FLIP_X = $80 >> 1, error, "facing left no longer shifts into the flip bit"
  ldy dash_timer                  ; a dash that protects
  bne protected
  ldy option_steady
  beq :+
  ldy hurt_timer
  beq :+
protected:
    ora #PALETTE_FOX ^ PALETTE_BLUE
: jsr hero_draw_frame
  jsr scarf_show_dash

  lda option_steady
  bne done
  lda hurt_timer
  and #FLICKER_BIT
  beq done
  jsr play_is_held                ; then so is the timer, and the player would stay hidden
  bne done
  lda #OAM_HIDDEN_Y
  .repeat ::HERO_SPRITES, index
    sta oam+index*SPRITE_BYTES+OAM_Y
  .endrepeat
done:
  rts
.endproc

;; The scarf is blue for a dash that protects, the fox's own colour for one that does
;; not, and gone while none is ready. During a dash it tells of that one.
;; Clobbers: A
.proc scarf_show_dash
  lda dash_timer
  bne done
  lda dash_motion
  bne plain
  lda dash_wait
  ora dash_spent
  bne gone
  lda dash_cooldown
  beq done
plain:
  lda oam+OAM_ATTRIBUTES
  eor #PALETTE_BLUE ^ PALETTE_FOX
  sta oam+OAM_ATTRIBUTES
done:
  rts
gone:
  lda #SPRITE_CLEAR
  sta oam+OAM_TILE
  rts
.endproc

;; Out: A = y of the hero's picture
.proc hero_top
  lda player_y
  cmp #PIT_Y
  bcs in_a_pit
  sec
  sbc #16 - PLAYER_HEIGHT
  rts

in_a_pit:
  lda freeze_timer
  bne leaping
    lda takeback_timer            ; it bobs while game over waits, so that nothing looks stuck
    and #%1000
    lsr
    lsr
    lsr
leaping:
  cmp #PIT_LEAP_PIXELS / 2
  bcc :+
    lda #PIT_LEAP_PIXELS / 2
: asl
  adc #PIT_LEAP_FROM - PIT_LEAP_PIXELS ; carry is clear
  rts
.endproc

;; Call it first in a frame.
;; In: X = frame; A = OAM_FLIP_X to face left, and a tint; sprite_x, sprite_y
;; Clobbers: A, X, Y, view_scratch
.proc hero_draw_frame
  frame = view_scratch

  stx frame
  ldy scarf_pieces,x
  pha
  and #OAM_FLIP_X
  eor piece_attributes,y
  sta oam+OAM_ATTRIBUTES
  lda piece_tile,y
  sta oam+OAM_TILE
  lda #SPRITE_BYTES
  sta oam_next
  txa
  asl
  adc #PIECE_HERO                 ; carry is clear
  tay
  pla
  jsr sprite_draw_flipped

  ldx frame
  lda scarf_offsets,x
  and #$0F
  bit sprite_flips
  bvc :+
    eor #$FF
    sec
    adc #8
: clc
  adc sprite_x
  sta oam+OAM_X
  lda scarf_offsets,x
  .repeat 4
    lsr
  .endrepeat
  clc
  adc oam+SPRITE_BYTES+OAM_Y
  sta oam+OAM_Y
  rts
.endproc

;; Out: A = the frame that shows what the player is doing
;; Clobbers: X, Y
.proc hero_frame
  test_event frame_events, EVENT_LAND
  beq :+
    lda #SQUASH_FRAMES + 1
    sta squash_frames
: lda squash_frames
  beq :+
    dec squash_frames

: lda #HERO_HURT
  ldx player_y
  cpx #PIT_Y
  bcs done
  lda #HERO_DOWN
  ldx health
  beq done
  lda #HERO_JUMP
  ldx dash_is_upward
  bne done
  lda #HERO_DASH
  ldx dash_motion
  bne done
  lda #HERO_HURT
  ldx knockback_timer
  beq :+
  ldx boss_step                   ; the bounce off a boss's core is a win
  ldy boss_script,x
  cpy #MOVE_REEL
  bne done
  lda #HERO_CHEER
  rts
: ldx on_ground
  beq in_the_air
  lda #HERO_SQUASH
  ldx squash_frames
  bne done
  lda room_clock
  ldx player_speed_x
  beq hero_idle_frame
  jmp hero_run_frame

in_the_air:
  lda #HERO_JUMP
  bit player_speed_y
  bmi done
  lda #HERO_FALL
done:
  rts
.endproc

;; In: A = a clock
;; Out: A = frame
.proc hero_idle_frame
  cmp #256 - 8
  bcs blink
  and #32
  beq done
  lda #HERO_WAG
done:
  .assert HERO_IDLE = 0, error, "a clear bit is the idle frame"
  rts
blink:
  lda #HERO_BLINK
  rts
.endproc

;; In: A = a clock
;; Out: A = frame
.proc hero_run_frame
  lsr
  lsr
  and #HERO_RUN_FRAMES - 1
  clc
  adc #HERO_RUN
  rts
.endproc
