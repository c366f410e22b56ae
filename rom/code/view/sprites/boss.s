; A boss's picture, its core, and the sign of the wounds that it has left.

; The order of each sheet in art/sprites/bosses.
.enum
  BOSS_FRAME_CALM                 ; two frames
  BOSS_FRAME_WARNING = 2
  BOSS_FRAME_ATTACKING            ; two frames
  BOSS_FRAME_FADED = 5
  BOSS_FRAME_OPEN                 ; with room for the core
  BOSS_FRAME_REELING
.endenum
BOSS_PIECES = 8                   ; to a frame
.assert BOSS_FRAME_REELING + 1 = BOSS_FRAMES, error, "the build cuts a different number of frames"

CORE_FADES_TICKS = 30             ; it blinks for this long before the boss shuts

.zeropage
; The pieces of this room's boss, whose tiles differ from bank to bank.
boss_tiles:      .res 2
boss_attributes: .res 2

.code

;; Finds the boss's pieces, and loads its colours.
;; Clobbers: A, Y
.proc boss_load
  lda boss_home
  beq done
  ldy picture_bank
  lda bank_first_bosses,y
  clc
  adc boss_kind
  tay
  lda boss_pieces_lo,y
  sta boss_tiles
  adc #BOSS_FRAMES * BOSS_PIECES  ; carry is clear
  sta boss_attributes
  lda boss_pieces_hi,y
  sta boss_tiles+1
  adc #0
  sta boss_attributes+1

  lda boss_kind
  asl
  asl                             ; four colours to a boss, of which the first is clear
  tay
  .repeat 3, color
    lda boss_palettes+1+color,y
    sta palette+16+BOSS_PALETTE*4+1+color
  .endrepeat
done:
  rts
.endproc

;; As `things_draw` calls it.
.proc boss_draw
  mood = view_scratch + 3

  lda boss_step
  bne :+
    jmp burst_draw
: jsr boss_mood
  sta mood
  cmp #MOOD_OPEN
  bne :+
    jsr core_draw
: lda mood
  cmp #MOOD_REELING
  bne :+
    jsr blasts_draw

: ldx mood
  lda boss_y
  sta sprite_y
  lda room_clock
  and shakes,x
  lsr                             ; a shake of one pixel in a warning, and two in a reel
  clc
  adc boss_x
  sta sprite_x

  lda shakes,x
  beq :+                          ; with A = 0, which is no tint
    jsr boss_flash
: sta sprite_flips
  lda room_clock
  and beats,x
  cmp #1                          ; the beat's bit into the carry, which adds a frame
  lda frames,x
  adc #0
  asl                             ; times BOSS_PIECES
  asl
  asl
  tay
  jsr boss_draw_row
  lda sprite_y
  clc
  adc #16
  sta sprite_y
  jsr boss_draw_row

  lda boss_kind
  cmp #BOSS_PISTON
  beq shaft_draw
  rts

; By mood: the frame, the clock's bit that picks the frame after it, and the bit that shakes it.
frames: .byte BOSS_FRAME_CALM, BOSS_FRAME_WARNING, BOSS_FRAME_ATTACKING, BOSS_FRAME_FADED, BOSS_FRAME_OPEN, BOSS_FRAME_REELING
beats:  .byte 8, 0, 4, 0, 0, 0
shakes: .byte 0, 2, 0, 0, 0, 4
.endproc

;; Clobbers: A, X, Y, view_scratch, sprite_x, sprite_y
.proc shaft_draw
  lda boss_x
  clc
  adc #(BOSS_SIZE - 8) / 2
  sta sprite_x
  lda boss_y
  sta sprite_y
  lda boss_top
  ldy #PIECE_SHAFT
  jmp sprite_draw_column
.endproc

;; In: X = its mood
;; Out: A = the tint of a boss that shakes, as a warning or from a wound
.proc boss_flash
  lda option_steady
  bne tinted
  lda view_clock
  and #4
  beq done
tinted:
  lda #BOSS_PALETTE ^ PALETTE_FIRE
  cpx #MOOD_REELING
  bne done
  lda #BOSS_PALETTE ^ PALETTE_BLUE
done:
  rts
.endproc

;; In: Y = the first of four boss pieces, sprite_x, sprite_y; sprite_flips = a tint
;; Out: Y = the piece after them
;; Clobbers: A, X, view_scratch
.proc boss_draw_row
  left = view_scratch

  lda sprite_x
  sta left
  ldx oam_next
next_piece:
  lda (boss_tiles),y
  beq skip                        ; tile 0 stands for a piece that is all clear
  cpx #OAM_END
  bcs skip
  sta oam+OAM_TILE,x
  lda (boss_attributes),y
  eor sprite_flips
  sta oam+OAM_ATTRIBUTES,x
  lda left
  sta oam+OAM_X,x
  lda sprite_y
  sbc #0                          ; takes one off, since carry is clear
  sta oam+OAM_Y,x
  .repeat ::SPRITE_BYTES
    inx
  .endrepeat
skip:
  lda left
  clc
  adc #8
  sta left
  iny
  tya
  and #3                          ; a row ends at a multiple of four
  bne next_piece
  stx oam_next
  rts
.endproc

;; Near the end it blinks, or with `option_steady` turns red.
;; Clobbers: A, X, Y, sprite_x, sprite_y
.proc core_draw
  lda boss_x
  clc
  adc #CORE_LEFT
  sta sprite_x
  lda boss_y
  sta sprite_y
  ldy #PIECE_CORE
  ldx boss_step
  lda boss_lengths,x
  sec
  sbc boss_timer                  ; the step's length less its age: ticks until it shuts
  cmp #CORE_FADES_TICKS
  bcs shown
  ldx option_steady
  bne tinted
  and #4                          ; A is still those ticks
  beq shown
  rts
tinted:
  lda #PALETTE_BLUE ^ PALETTE_FIRE
  jmp sprite_draw_flipped
shown:
  lda room_clock                  ; its facets turn
  and #8
  beq :+
    lda #OAM_FLIP_X
: jmp sprite_draw_flipped
.endproc

;; A small core for each wound that the boss can still take, over it while it
;; is open or reeling.
;; As `things_draw` calls it.
.proc pips_draw
  SPACING = 10                    ; pixels
  ABOVE = 16                      ; clear of the boss's lines
  pip = view_scratch

  lda boss_step
  beq done
  jsr boss_mood
  .assert MOOD_REELING = MOOD_OPEN + 1, error, "the last two moods"
  cmp #MOOD_OPEN
  bcc done
  lda boss_y
  sbc #ABOVE                      ; carry is set
  sta sprite_y
  lda #0
  sta pip
  ; They are centred over the boss, and drawn from the right.
  lda boss_x
  clc
  adc #(BOSS_SIZE - 8 + SPACING * (BOSS_PHASES - 1)) / 2
next_pip:
  sta sprite_x
  ldy #PIECE_PIP
  lda pip
  cmp boss_wounds
  bcs :+
    iny                           ; the picture of a wound that is dealt
: jsr sprite_draw
  inc pip
  lda sprite_x
  sec
  sbc #SPACING
  ldx pip
  cpx #BOSS_PHASES
  bne next_pip
done:
  rts
.endproc
