; The pictures of hazards and shots. The routines are as `things_draw` calls them.

.code

.proc shots_draw
  slot = view_scratch
  spark = view_scratch + 1

  lda #0
  .repeat ::MAX_SHOTS, index
    ora shot_y+index
  .endrepeat
  beq done
  lda room_clock
  lsr
  lsr
  and #1                          ; the other picture, every four ticks
  clc
  adc #PIECE_SHOT
  sta spark
  ldx #MAX_SHOTS - 1
next_shot:
  lda shot_y,x
  beq skip
  sta sprite_y
  lda shot_x,x
  sta sprite_x
  ldy spark
  lda shot_warning,x
  bne :+
    iny                           ; the two in flight follow the two sparks
    iny
: stx slot
  jsr sprite_draw
  ldx slot
skip:
  dex
  bpl next_shot
done:
  rts
.endproc

.proc patrol_draw
  jsr patrol_locate
  .assert POSE_RETURNING >> 1 = OAM_FLIP_X, error, "the pose shifts into the flip bit"
  lsr
  tax
  ldy #PIECE_PATROL
  lda sprite_x
  and #4                          ; the other step, every four pixels
  beq :+
    ldy #PIECE_PATROL + 2
: txa
  jmp sprite_draw_flipped
.endproc

;; It has the colours of harm from its warning to the end of its slam.
.proc crusher_draw
  ASLEEP = PIECE_CRUSHER
  RISING = PIECE_CRUSHER + 2
  AWAKE = PIECE_CRUSHER + 4
  ceiling = view_scratch + 1

  lda hazard_y,y
  sta ceiling
  jsr crusher_locate
  cmp #POSE_WARNING
  bcc calm
  bne awake
  lda room_clock                  ; it shakes by a pixel each way
  and #2
  adc sprite_x                    ; carry is set
  sbc #1                          ; and clear
  sta sprite_x
awake:
  ldy #AWAKE
  lda piece_attributes,y
  and #OAM_PALETTE
  eor #PALETTE_FIRE
  jsr sprite_draw_flipped
  jmp chain
calm:
  ldy #ASLEEP
  lda sprite_y
  cmp ceiling
  beq :+
    ldy #RISING
: jsr sprite_draw_wide

chain:
  lda sprite_x
  clc
  adc #4                          ; centres the chain, which is half as wide
  sta sprite_x
  lda ceiling
  ldy #PIECE_CHAIN
  jmp sprite_draw_column
.endproc

.proc bat_draw
  jsr bat_locate
  lda room_clock
  lsr
  and #%110                       ; four pictures of two pieces, for four ticks each
  clc
  adc #PIECE_BAT
  tay
  jmp sprite_draw_wide
.endproc

.proc spinner_draw
  HUB = PIECE_SPINNER
  LINK = PIECE_SPINNER + 1
  INSET = 4                       ; from the corner of 16 pixels to that of the 8 in their middle
  hub_x = view_scratch
  hub_y = view_scratch + 1

  lda hazard_x,y
  ora #INSET                      ; a hub is at a cell's corner, so this adds
  sta hub_x
  lda hazard_y,y
  ora #INSET
  sta hub_y
  jsr spinner_locate
  ldy #PIECE_FIREBALL
  lda room_clock
  and #4
  beq :+
    ldy #PIECE_FIREBALL + 2
: jsr sprite_draw_wide

  lda sprite_x
  clc
  adc #INSET
  sta sprite_x
  lda sprite_y
  clc
  adc #INSET
  sta sprite_y
  ldy #LINK
  jsr draw_half_way               ; links at a half and a quarter of the arm
  jsr draw_half_way
  lda hub_x
  sta sprite_x
  lda hub_y
  sta sprite_y
  ldy #HUB
  jmp sprite_draw

draw_half_way:
  lda sprite_x
  sec                             ; rounds to the nearest
  adc hub_x
  ror                             ; halves the sum, whose ninth bit is the carry
  sta sprite_x
  lda sprite_y
  sec
  adc hub_y
  ror
  sta sprite_y
  jmp sprite_draw
.endproc

.proc leaper_draw
  BUBBLES_RISE = 8                ; pixels, to clear the flames of the pit

  jsr leaper_locate
  cmp #POSE_WARNING
  bcc done                        ; calm, and out of sight
  beq bubbles
  .assert POSE_RETURNING = OAM_FLIP_Y, error, "it falls head first"
  and #POSE_RETURNING
  sta sprite_flips
  lda room_clock
  and #4                          ; it flickers by being mirrored, every four ticks
  beq :+
    lda #OAM_FLIP_X
: ora sprite_flips
  ldy #PIECE_FLAME
  jmp sprite_draw_flipped

bubbles:
  lda sprite_y
  sbc #BUBBLES_RISE               ; carry is set
  sta sprite_y
  ldy #PIECE_BUBBLES
  lda room_clock
  and #4
  beq :+
    ldy #PIECE_BUBBLES + 2
: jmp sprite_draw_wide
done:
  rts
.endproc

;; A popped one is seen to gather again, for a warning's length.
.proc wisp_draw
  GATHERING = PIECE_WISP + 4

  jsr bat_locate
  lda bit_masks,y
  and wisps_popped
  beq afloat
  lda wisp_timer
  cmp #WARNING_TICKS + 1
  bcs done
  ldy #GATHERING
  jmp sprite_draw_wide
afloat:
  ldy #PIECE_WISP
  lda room_clock
  and #8                          ; the other picture, every eight ticks
  beq :+
    ldy #PIECE_WISP + 2
: jmp sprite_draw_wide
done:
  rts
.endproc

.proc shade_draw
  ASLEEP = PIECE_SHADE
  AWAKE = PIECE_SHADE + 2

  jsr shade_locate
  ldy #ASLEEP
  cmp #POSE_WARNING
  bcc facing
  bne chasing
  lda room_clock                  ; it shakes by a pixel
  lsr
  and #1
  eor sprite_x
  sta sprite_x
chasing:
  ldy #AWAKE
  lda room_clock
  and #8                          ; the other picture, every eight ticks
  beq facing
  ldy #AWAKE + 2
facing:
  lda player_x
  cmp sprite_x
  lda #0
  bcs :+
    lda #OAM_FLIP_X
: jmp sprite_draw_flipped
.endproc
