; The boss's picture, its weak point, and the bars on its door.

; The order of art/sprites/boss-top.png. boss-legs.png has two frames for each
; but the last.
.enum
  BOSS_CALM
  BOSS_ANGRY
  BOSS_OPEN
.endenum
CORE_FADES_TICKS = 30             ; it blinks for this long before the shell shuts

.code

;; Clobbers: A, X, Y, view_scratch, sprite_ variables
.proc boss_draw
  mood = view_scratch
  left = view_scratch + 1

  lda boss_step
  bne :+
    rts
: lda boss_y
  sta sprite_y
  jsr boss_mood
  tax
  lda moods,x
  sta mood
  lda view_clock
  and shakes,x
  lsr
  clc
  adc boss_x
  sta left

  cpx #MOOD_OPEN
  bne :+
    jsr core_draw
: lda boss_facing
  lsr
  ora #SPRITE_BOSS_TOP_PALETTE
  sta sprite_attributes

  lda mood
  ldy #SPRITE_BOSS_TOP
  jsr draw_row
  lda sprite_y
  clc
  adc #16
  sta sprite_y
  lda mood
  cmp #BOSS_OPEN
  bcs :+
    lda left                      ; the other legs every eight pixels, or as it shakes
    lsr
    lsr
    lsr
    eor left
    lsr
    lda mood
    rol
    bcc legs                      ; always
: asl
legs:
  ldy #SPRITE_BOSS_LEGS
  jsr draw_row
  jmp gate_draw

; In: A = frame, Y = the sheet's first tile
draw_row:
  sty view_scratch + 2
  asl
  asl
  asl
  adc view_scratch + 2
  tay
  lda left
  bit boss_facing
  bpl :+
    adc #16                       ; carry is clear
: sta sprite_x
  tya
  jsr sprite_draw_wide
  lda left
  clc
  bit boss_facing
  bmi :+
    adc #16
: sta sprite_x
  tya
  clc
  adc #4
  jmp sprite_draw_wide

; By MOOD_.
moods:  .byte BOSS_CALM, BOSS_ANGRY, BOSS_ANGRY, BOSS_CALM, BOSS_OPEN, BOSS_OPEN
shakes: .byte 0, 2, 0, 0, 0, 6
.endproc

;; In: sprite_y = the boss's top, which is kept
.proc core_draw
  ldy boss_step
  lda boss_script+1,y
  sec
  sbc boss_timer
  cmp #CORE_FADES_TICKS
  bcs shown
  and #2
  bne done
shown:
  lda boss_x
  clc
  adc #CORE_LEFT
  sta sprite_x
  lda #SPRITE_CORE_PALETTE
  sta sprite_attributes
  lda room_clock
  lsr
  and #4
  clc
  adc #SPRITE_CORE
  jmp sprite_draw_wide
done:
  rts
.endproc

;; Clobbers: A, X, Y, sprite_ variables
.proc gate_draw
  lda #SPRITE_GATE_PALETTE
  sta sprite_attributes
  lda door_place
  jsr draw_cell
  lda door_place
  sec
  sbc #16
draw_cell:
  jsr sprite_at_place
  lda #SPRITE_GATE
  jsr sprite_draw
  lda sprite_x
  ora #8
  sta sprite_x
  lda #SPRITE_GATE
  jmp sprite_draw
.endproc
