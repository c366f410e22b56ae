; The hero on the screens that are not rooms, where it acts out a script. The
; places are those of the floors in art/screens and on the worlds' cards.

.bss
act_step:   .res 1                ; index into `acts` of the next step
act_frames: .res 1                ; left of the one before it
act_x:      .res 1                ; corner of the hero's picture, pixels
act_y:      .res 1
act_facing: .res 1                ; 0 or OAM_FLIP_X

;; A step: how many frames, the hero's picture, and its pixels a frame forwards and down.
.macro act frames, picture, forwards, down
  .byte frames, picture, <(forwards), <(down)
.endmacro
ACT_BYTES = 4

;; Goes on from an earlier step, after inverting `act_facing` by `turn`.
.macro act_again step, turn
  .byte 0, step - acts, turn
.endmacro

.rodata

.proc acts
title:
  act 100, HERO_IDLE, 0, 0
  act 4, HERO_SQUASH, 0, 0
  act 8, HERO_JUMP, 2, -2
  act 48, HERO_DASH, 4, 0
  act 8, HERO_FALL, 2, 2
  act 5, HERO_SQUASH, 0, 0
  act 40, HERO_IDLE, 0, 0
  act_again title, OAM_FLIP_X
card:
  act 28, HERO_RUN, 1, 0
wait:
  act 255, HERO_IDLE, 0, 0
  act_again wait, 0
game_over:
  act 255, HERO_DOWN, 0, 0
  act_again game_over, 0
ending:
  act 32, HERO_RUN, 1, 0
  act 30, HERO_IDLE, 0, 0
cheer:
  act 5, HERO_SQUASH, 0, 0
  act 6, HERO_CHEER, 0, -2
  act 4, HERO_CHEER, 0, -1
  act 4, HERO_CHEER, 0, 0
  act 4, HERO_CHEER, 0, 1
  act 6, HERO_CHEER, 0, 2
  act 40, HERO_CHEER, 0, 0
  act_again cheer, 0
opening:
  act 150, HERO_DOWN, 0, 0
  act 6, HERO_SQUASH, 0, 0
  act 200, HERO_IDLE, 0, 0
  act 40, HERO_RUN, 1, 0
  act_again cheer, 0
credits:
  act 120, HERO_IDLE, 0, 0
  act 8, HERO_SQUASH, 0, 0
  act_again game_over, 0
.endproc

.code

;; Clobbers: A, X
.proc act_begin
  ldx scene
  lda steps,x
  sta act_step
  lda lefts,x
  sta act_x
  lda tops,x
  sta act_y
  lda #0
  sta act_frames
  sta act_facing
  rts

; By scene. A menu and a room have no act.
steps: .byte acts::title - acts, 0, acts::card - acts, 0, acts::game_over - acts, acts::ending - acts
       .byte acts::opening - acts, acts::credits - acts
lefts: .byte 4, 0, 92, 0, 120, 88, 88, 120
tops:  .byte 112, 0, 192, 0, 192, 192, 192, 192
.assert * - tops = SCENE_COUNT, error, "a place for each scene"
.endproc

;; Call it on each frame of a scene that is not a room.
;; Clobbers: everything
.proc scene_sprites_draw
  picture = view_scratch + 1

  lda scene
  cmp #SCENE_MENU
  bne :+
    rts
: jsr act_advance
  lda acts+1-ACT_BYTES,y          ; the picture of the running step, which Y is just past
  sta picture
  cmp #HERO_IDLE
  bne :+
    lda view_clock
    jsr hero_idle_frame
: cmp #HERO_RUN
  bne :+
    lda view_clock
    jsr hero_run_frame
: tax
  lda act_facing
  jsr hero_draw_frame

  jsr puffs_age
  lda sprite_x                    ; puffs are placed from the player's box
  clc
  adc #(16 - PLAYER_WIDTH) / 2
  sta sprite_x
  lda view_clock
  ldx picture
  cpx #HERO_DASH
  beq streak
  cpx #HERO_CHEER
  bne draw
  and #31                         ; A is still `view_clock`: every 32 frames
  bne draw
  ldy #PUFF_SPARKLE_PAIR
  jsr puff_add_pair
  jmp puffs_draw
streak:
  and #3                          ; and here every four
  bne draw
  ldy #PUFF_STREAK
  jsr puff_add
draw:
  jmp puffs_draw
.endproc

;; Plays a frame of the script.
;; Out: Y = act_step; sprite_x, sprite_y
;; Clobbers: A
.proc act_advance
  ldy act_step
  lda act_frames
  bne move
  lda acts,y
  bne begin                       ; 0 frames marks an `act_again`
    lda acts+2,y
    eor act_facing
    sta act_facing
    lda acts+1,y
    tay
    lda acts,y
begin:
  sta act_frames
  .repeat ::ACT_BYTES
    iny
  .endrepeat
  sty act_step

move:
  dec act_frames
  lda acts+2-ACT_BYTES,y          ; forwards, in the step that Y is just past
  clc
  bit act_facing                  ; puts OAM_FLIP_X in V
  bvc :+
    eor #$FF                      ; with the carry, negates it
    sec
: adc act_x
  sta act_x
  sta sprite_x
  lda acts+3-ACT_BYTES,y
  clc
  adc act_y
  sta act_y
  sta sprite_y
  rts
.endproc
