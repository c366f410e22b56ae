; Select takes back the last jump or dash.
;
; Only a tick knows whether it takes off, so the block is copied before every
; one that might. Of two copies, one is the snapshot and the other is the spare
; that gets written; a takeoff swaps them.
;
; Nobody wants to return to mid-air over a pit. A takeoff from there is undone
; with the one that began the flight, or failing that, to the last safe footing.

UNDOS_PER_ROOM = 3
grace_duration REWIND_TICKS, REWIND_MS, 500
UNDO_COPY_SIZE = <(sim_end - sim_start)

; Where an undo would put the player.
.enum
  UNDO_NOWHERE
  UNDO_TO_TAKEOFF
  UNDO_TO_FOOTING
  UNDO_AS_BEFORE                  ; only of the spare: its takeoff is one with the snapshot's
.endenum

.zeropage
undos_left:     .res 1
undo_target:    .res 1            ; an UNDO_, for the snapshot
undo_in_flight: .res 1            ; non-zero until the snapshot's takeoff meets ground
undo_hold:      .res 1            ; ticks for which play waits after an undo
hold_step:      .res 1            ; taken off that on each; 0 to wait for a press however long
undo_spare:     .res 1            ; offset of the spare in `undo_copies`
spare_target:   .res 1            ; an UNDO_, for the spare

.bss
undo_copies: .res 2 * UNDO_COPY_SIZE

.code

;; After an undo the player needs a moment to see where things are. The wait
;; takes the place of ticks, so the block stays as it was restored. A fresh press
;; ends it, and acts.
;; In: sim_pad
;; Out: Z clear if this tick is not to be played
;; Clobbers: A
.proc undo_wait
  lda undo_hold
  beq done
  lda pad_held
  eor #$FF
  and sim_pad
  ora kept_presses                ; half speed leaves a press here
  and #BUTTONS_THAT_MOVE
  bne undo_end_wait
  lda sim_pad
  jsr sim_ignore_presses          ; so that a release is seen
  jsr sim_forget_presses
  lda undo_hold
  sec
  sbc hold_step
  sta undo_hold
  lda #1
done:
  rts
.endproc

;; Out: Z set
;; Clobbers: A
.proc undo_end_wait
  lda #0
  sta undo_hold
  rts
.endproc

;; For where a pad that stays still could cost a life.
;; Clobbers: A
.proc undo_wait_for_a_press
  lda #1
  sta undo_hold
  lda #0
  sta hold_step
  rts
.endproc

;; Out: Z clear if no tick is being played: in the pause, in the wait after an
;; undo, or before a room's first
;; Clobbers: A
.proc play_is_held
  lda game_state
  eor #STATE_PLAYING
  ora undo_hold
  rts
.endproc

;; Copies the block if this tick could jump or dash. That is seldom so
;; for both ticks of a frame.
;; In: sim_pad
;; Clobbers: A, X, scratch
.proc undo_before_tick
  lda freeze_timer
  bne done
  lda health                      ; a respawn gives footing and a dash
  beq copy

  lda pad_held
  eor #$FF
  and sim_pad
  ora kept_presses
  tax
  and #BUTTON_B
  ora dash_buffer
  beq jump
  lda dash_wait
  cmp #2                          ; the tick takes one off first
  bcc copy
jump:
  txa
  and #BUTTON_A
  ora jump_buffer
  beq done
  lda on_ground
  ora coyote_timer
  ora chord_jump
  bne copy
done:
  rts

copy:
  ldx undo_spare
  .repeat ::UNDO_COPY_SIZE, offset ; unrolled, at 8 cycles a byte
    lda sim_start + offset
    sta undo_copies + offset,x
  .endrepeat
  jsr undo_choose_target
  sta spare_target
  rts
.endproc

;; Out: A = the UNDO_ for a takeoff from where the player is
;; Clobbers: X, scratch
.proc undo_choose_target
  lda health
  beq to_takeoff                  ; which is the checkpoint
  lda chord_dash
  ora chord_jump
  bne as_before
  lda on_ground
  bne to_takeoff
  jsr player_is_over_a_pit
  bcc to_takeoff
  lda undo_in_flight
  bne as_before
  lda #UNDO_TO_FOOTING
  rts
as_before:
  lda #UNDO_AS_BEFORE
  rts
to_takeoff:
  lda #UNDO_TO_TAKEOFF
  rts
.endproc

;; Clobbers: A
.proc undo_refill
  lda #UNDOS_PER_ROOM
  sta undos_left
  jsr undo_end_wait
  falls_into undo_discard
.endproc

;; Clobbers: A
.proc undo_discard
  .assert UNDO_NOWHERE = 0, error, "one zero clears both"
  lda #0
  sta undo_target
  sta undo_in_flight
  rts
.endproc

;; Select acts after its tick, which keeps it alike in every region. A tick that
;; leaves the room or the life, or sets the boss back, comes first and leaves
;; nothing to undo.
;; Clobbers: A, X, Y, scratch
.proc undo_after_tick
  ENDING_EVENTS = 1 << (EVENT_DOWN & 7) | 1 << (EVENT_DOOR & 7) | 1 << (EVENT_WOUND & 7) | 1 << (EVENT_VICTORY & 7)
  .assert EVENT_WOUND / 8 = EVENT_DOOR / 8, error, "the four events must share a byte"

  lda sim_events + EVENT_DOOR / 8
  and #ENDING_EVENTS
  bne undo_discard

  lda sim_presses
  and #BUTTON_SELECT
  beq undo_watch_for_takeoff
  lda undos_left
  beq undo_watch_for_takeoff
  lda undo_target
  bne undo_now

  ; A walk off an edge has no takeoff, but Select can mean only one thing.
  lda on_ground
  bne undo_watch_for_takeoff
  lda health
  beq undo_watch_for_takeoff
  bit player_speed_y
  bmi undo_watch_for_takeoff
  jsr player_is_over_a_pit
  bcc undo_watch_for_takeoff
  jsr undo_spend
  jmp footing_return
.endproc

;; Clobbers: A, X
.proc undo_watch_for_takeoff
  test_event sim_events, EVENT_JUMP
  bne takeoff
  test_event sim_events, EVENT_DASH
  bne takeoff
landing:
  lda on_ground
  beq done
    lda #0
    sta undo_in_flight
done:
  rts

takeoff:
  lda spare_target
  cmp #UNDO_AS_BEFORE
  beq landing
  sta undo_target
  sta undo_in_flight
  ; Protection does not come back with an undo, so a takeoff that only it made
  ; safe would come back as a hit.
  lda hurt_timer
  beq swap
  lda sim_spared
  bne undo_discard
swap:
  lda undo_spare
  eor #UNDO_COPY_SIZE
  sta undo_spare
  ldx #FOOTING_OF_UNDO
  jsr footing_keep
  jmp landing
.endproc

;; Clobbers: A, X, Y, scratch
.proc undo_now
  lda undo_target
  pha
  jsr undo_spend
  lda undo_spare
  eor #UNDO_COPY_SIZE
  clc
  adc #<undo_copies
  ldx #>undo_copies
  bcc :+
    inx
: jsr sim_restore
  ldy #FOOTING_OF_UNDO
  jsr footing_rewind

  pla
  cmp #UNDO_TO_FOOTING
  bne wait
  jmp footing_return              ; protection and the edge guard stand in for the wait
wait:
  lda guard_floor
  bne guarded
  jmp undo_wait_for_a_press       ; as on a lift or a crumbling ledge
guarded:
  lda #REWIND_TICKS
  sta undo_hold
  lda #1
  sta hold_step
  rts
.endproc

;; Clobbers: A
.proc undo_spend
  dec undos_left
  raise frame_events, EVENT_UNDO
  jmp undo_discard
.endproc
