; Plays the boss's script, and decides what touching it does.

BOSS_SIZE  = 32                   ; its picture, pixels
LEAP_SPEED = 2                    ; pixels a tick

; The part of the picture that hurts, and the weak point, which takes a jump to reach.
BOSS_LEFT   = 4
BOSS_WIDTH  = 24
BOSS_TOP    = 12
BOSS_HEIGHT = 20
CORE_LEFT   = 8
CORE_WIDTH  = 16
CORE_TOP    = 0
CORE_HEIGHT = 16

.code

;; Sends the boss home to begin its phase again. Its wounds stay, so that a death
;; costs no progress and every respawn meets the same opening.
;; Clobbers: A, Y
.proc boss_reset
  lda boss_home
  beq done
  sta boss_x
  jsr boss_begin_phase
  lda boss_wounds
  cmp #BOSS_PHASES
  bcc done
  ldy #0
  jmp boss_begin_step
done:
  rts
.endproc

;; Turns the boss to the longer stretch of floor.
;; Out: Y = the phase's first step
;; Clobbers: A
.proc boss_begin_phase
  lda boss_left
  clc
  adc boss_right
  ror
  cmp boss_x
  ror
  and #$80
  eor #$80
  sta boss_facing
  ldy boss_wounds
  lda boss_first_steps,y
  tay
  falls_into boss_begin_step
.endproc

;; In: Y = step, which is kept
;; Clobbers: A
.proc boss_begin_step
  sty boss_step
  lda #0
  sta boss_timer
  rts
.endproc

;; Out: A = what the boss is doing, a MOVE_
;; Clobbers: Y
.proc boss_move
  ldy boss_step
  lda boss_script,y
  rts
.endproc

;; Out: A = top of its picture
;; Clobbers: Y
.proc boss_y
  jsr boss_move
  cmp #MOVE_LEAP
  beq leaping
  lda boss_top
  rts
leaping:
  ldy boss_timer
  lda boss_top
  sbc leap_heights,y              ; carry is set
  rts
.endproc

;; Clobbers: A, X, Y
.proc boss_update
  ldy boss_step
  beq done
  lda boss_timer
  cmp boss_script+1,y
  bcc act
    jsr boss_next_step
act:
  inc boss_timer
  ldx boss_script,y
  jump_by_x moves_lo, moves_hi
done:
  rts

.define BOSS_MOVES done-1, boss_rage-1, boss_charge-1, boss_spit-1, boss_leap-1, done-1, done-1, boss_reel-1, boss_vanish-1
moves_lo: .lobytes BOSS_MOVES
moves_hi: .hibytes BOSS_MOVES
.endproc

;; Out: Y = the new step
;; Clobbers: A
.proc boss_next_step
  jsr boss_move
  cmp #MOVE_REEL
  beq boss_begin_phase
  .repeat ::BOSS_STEP_SIZE
    iny
  .endrepeat
  lda boss_script,y
  cmp #MOVE_AGAIN
  beq boss_begin_phase
  jmp boss_begin_step
.endproc

.proc boss_rage
  lda boss_timer
  cmp #1
  bne done
    raise sim_events, EVENT_WARNING
done:
  rts
.endproc

;; Once it is wounded, its crash throws a shot back at a player who follows.
.proc boss_charge
  ldx boss_wounds
  lda boss_charge_speeds,x
  jsr boss_advance
  bcc done
  raise sim_events, EVENT_SLAM
  jsr boss_next_step
  lda boss_wounds
  beq done
  ldx #3
  lda boss_facing
  eor #$80
  jmp boss_fire
done:
  rts
.endproc

;; Two spits in a row are on steps whose bit 1 differs, so they get slots 0 and 1.
.proc boss_spit
  lda boss_timer
  cmp #1
  bne done
  lda boss_step
  lsr
  and #1
  tax
  lda boss_facing
  jmp boss_fire
done:
  rts
.endproc

.proc boss_leap
  lda #LEAP_SPEED
  jsr boss_advance
  lda boss_timer
  cmp #LEAP_TICKS
  bne done
  raise sim_events, EVENT_SLAM
  ldx #2
  lda #$80
  jsr boss_fire
  inx
  lda #0
  jmp boss_fire
done:
  rts
.endproc

;; Its first tick is the first live one after the wound.
.proc boss_reel
  lda boss_timer
  cmp #1
  bne done
    jsr protect
done:
  rts
.endproc

.proc boss_vanish
  raise sim_events, EVENT_VICTORY
  ldy #0
  jmp boss_begin_step
.endproc

;; Moves the boss the way that it faces, no further than its floor goes.
;; In: A = pixels
;; Out: carry set if it is at the end
;; Clobbers: A
.proc boss_advance
  bit boss_facing
  bmi left
  clc
  adc boss_x
  cmp boss_right
  bcc store
  lda boss_right
  bcs store                       ; always
left:
  eor #$FF
  sec
  adc boss_x
  bcc left_end
  cmp boss_left
  beq left_end
  bcc left_end
  clc
  bcc store                       ; always
left_end:
  lda boss_left
  sec
store:
  sta boss_x
  rts
.endproc

;; Lights a shot beside the boss, low enough to jump over.
;; In: X = slot, which is kept; A = side, bit 7 set for left
;; Clobbers: A, Y
.proc boss_fire
  tay
  lda boss_top
  clc
  adc #BOSS_SIZE - SHOT_SIZE - 2
  sta shot_y,x
  lda #BOSS_SIZE - SHOT_SIZE / 2
  cpy #$80
  bcc :+
    lda #<(-SHOT_SIZE / 2)
: clc
  adc boss_x
  sta shot_x,x
  tya
  jmp shot_light
.endproc

;; Clobbers: A, X, Y, scratch
.proc boss_meet
  jsr boss_move
  cmp #MOVE_DAZED
  beq boss_meet_core
  bcs done
  jsr boss_y
  unless_overlapping player_y, PLAYER_HEIGHT, BOSS_TOP, BOSS_HEIGHT, done
  lda boss_x
  unless_overlapping player_x, PLAYER_WIDTH, BOSS_LEFT, BOSS_WIDTH, done
  lda boss_x
  clc
  adc #BOSS_SIZE / 2
  jmp harm_lightly
done:
  rts
.endproc

;; A dash into the weak point changes the phase, and the player bounces off.
;; Clobbers: A, X, Y
.proc boss_meet_core
  lda dash_timer
  beq done
  lda health
  beq done
  lda boss_top
  unless_overlapping player_y, PLAYER_HEIGHT, CORE_TOP, CORE_HEIGHT, done
  lda boss_x
  unless_overlapping player_x, PLAYER_WIDTH, CORE_LEFT, CORE_WIDTH, done

  inc boss_wounds
  ldy boss_wounds
  lda boss_first_steps,y
  sec
  sbc #BOSS_STEP_SIZE
  tay
  jsr boss_begin_step
  jsr shots_clear
  lda #PHASE_TICKS
  sta freeze_timer
  raise sim_events, EVENT_WOUND

  jsr settle
  jsr player_stop_x
  lda #KNOCKBACK_TICKS            ; away from the wall, to land clear of the body
  sta knockback_timer
  lda boss_facing
  eor #$80
  sta knockback_side
  lda #<-BOUNCE_SPEED
  jmp player_launch
done:
  rts
.endproc
