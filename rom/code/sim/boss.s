; Plays a boss's script, and decides what touching it does.

BOSS_SIZE = 32                    ; its picture, pixels

; The part of the picture that hurts, and the weak point.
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
  beq done                        ; the room has no boss
  sta boss_x
  lda boss_top
  sta boss_y
  jsr boss_begin_phase
  lda boss_wounds
  cmp #BOSS_PHASES
  bcc done
  ldy #0                          ; it is beaten already, and step 0 is no boss
  jmp boss_begin_step
done:
  rts
.endproc

;; Turns the boss to the longer stretch of its lane.
;; Out: A = boss_facing
.proc boss_face_the_middle
  lda boss_left
  clc
  adc boss_right
  ror                             ; the lane's middle: the carry is the sum's ninth bit
  cmp boss_x
  ror                             ; the carry, into bit 7: clear if the middle is to the left
  and #$80
  eor #$80
  sta boss_facing
  rts
.endproc

;; Out: A = the first step of the phase that its wounds have brought it to
;; Clobbers: Y
.proc boss_first_step
  .assert BOSS_PHASES + 1 = 4, error, "two shifts find a boss's row"
  lda boss_kind
  asl
  asl
  ora boss_wounds
  tay
  lda boss_first_steps,y
  rts
.endproc

;; Out: Y = the phase's first step
;; Clobbers: A
.proc boss_begin_phase
  lda #0
  sta boss_has_hit
  jsr boss_face_the_middle
  jsr boss_first_step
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

;; Out: A = how it should look, a MOOD_
;; Clobbers: Y
.proc boss_mood
  jsr boss_move
  tay
  lda move_moods,y
  rts
.endproc

;; Clobbers: A, X, Y, scratch
.proc boss_update
  ldy boss_step
  beq done
  lda boss_timer
  cmp boss_lengths,y
  bcc :+
    jsr boss_next_step

  ; It opens only to a player who has dodged the whole round.
: lda boss_has_hit
  beq act
  lda boss_script,y
  cmp #MOVE_DAZED
  bne act
    jsr boss_begin_phase
act:
  inc boss_timer
  ldx boss_script,y               ; Y is the step, old or new
  jump_by_x move_routines_lo, move_routines_hi
done:
  rts
.endproc

;; A move that only takes time.
.proc boss_wait
  rts
.endproc

;; Out: Y = the new step
;; Clobbers: A
.proc boss_next_step
  jsr boss_move
  cmp #MOVE_REEL
  beq boss_begin_phase
  iny                             ; `boss_move` left the step in Y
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
  ldy #0                          ; step 0 is no boss, which unbars the door
  jmp boss_begin_step
.endproc

;; Moves the boss along its lane towards an x, and never past it.
;; In: A = the x, Y = pixels at most
;; Clobbers: A, X, scratch
.proc boss_approach
  most = scratch

  sty most
  ldx #0
  sec
  sbc boss_x
  beq done
  bcs :+
    ldx #$80                      ; it is to the left, and the distance must be negated
    eor #$FF
    adc #1                        ; carry is clear
: stx boss_facing
  cmp most
  bcc boss_advance
  tya                             ; Y is still the most
  bcs boss_advance                ; always
done:
  rts
.endproc

;; Moves the boss the way that it faces, no further than its lane goes.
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
  eor #$FF                        ; `boss_x` less A
  sec
  adc boss_x
  bcc left_end                    ; past the screen's edge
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

;; Clobbers: A, X, Y, scratch
.proc boss_meet
  jsr boss_move
  cmp #MOVE_DAZED
  beq boss_meet_core
  bcs done                        ; the moves that are listed after it are harmless
  lda boss_y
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
  lda dash_motion
  beq done
  lda boss_has_hit                ; earlier in this tick
  bne done
  lda health                      ; a player who died earlier in this tick deals no wound
  beq done
  lda boss_y
  unless_overlapping player_y, PLAYER_HEIGHT, CORE_TOP, CORE_HEIGHT, done
  lda boss_x
  unless_overlapping player_x, PLAYER_WIDTH, CORE_LEFT, CORE_WIDTH, done

  inc boss_wounds
  jsr boss_first_step
  tay
  dey                             ; the reel, which lies just before the new phase
  jsr boss_begin_step
  jsr shots_clear
  lda #PHASE_TICKS
  sta freeze_timer
  raise sim_events, EVENT_WOUND

  jsr dash_settle
  jsr player_stop_x
  lda #KNOCKBACK_TICKS            ; away from the wall, to land clear of the body
  sta knockback_timer
  jsr boss_face_the_middle
  sta knockback_side
  lda #<-BOUNCE_SPEED
  jmp player_launch
done:
  rts
.endproc
