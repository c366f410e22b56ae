; Runs the sim at 60 ticks a second in every region, and acts on what it reports.
; A beat is the time of one tick. At half speed every second beat is a rest.

CADENCE_FRAMES = 5                ; at 50 Hz, these hold six beats

.zeropage
cadence:    .res 1                ; frames until the next one that has two beats
beat_rests: .res 1                ; at half speed, 1 if the next beat is a rest
rest_pad:   .res 1                ; what was held through the last rest

.code

;; So the extra ticks are numbers 1, 7, 13 and so on of each room, and input
;; that changes only on even ticks plays the same in every region.
;; Clobbers: A
.proc cadence_restart
  lda #0
  sta cadence
  sta beat_rests
  sta rest_pad
  rts
.endproc

;; Call it once a frame.
;; Out: carry set if this frame has a second beat
;; Clobbers: A
.proc cadence_update
  clc
  .assert REGION_NTSC = 0, error, "the other regions are told by being non-zero"
  lda region
  beq done
  dec cadence
  bpl done
    lda #CADENCE_FRAMES - 1
    sta cadence
    sec
done:
  rts
.endproc

;; Out: A = the buttons that are down, but for Start, which is flow's alone
.proc play_buttons
  lda buttons
  and #<~BUTTON_START
  rts
.endproc

.proc play_update
  jsr play_beat
  bne done
  jsr cadence_update
  bcc :+
    jsr play_beat
    bne done

  ; After the ticks, so that a press which comes with Start is not lost.
: lda new_buttons
  and #BUTTON_START
  beq done
  jmp pause_enter
done:
  rts
.endproc

;; Out: Z clear if play in this room has ended
;; Clobbers: everything
.proc play_beat
  jsr play_buttons
  sta sim_pad
  ldx option_slow
  beq play_tick
  lsr beat_rests
  bcc after_a_rest
  sta rest_pad
  jsr sim_keep_presses
  lda #0
  rts

; The sim steers by what is held, so a tap that was over within the rest is held now.
; `kept_presses` alone will not do: it also holds every tap of a freeze.
after_a_rest:
  inc beat_rests
  and #BUTTON_LEFT | BUTTON_RIGHT
  bne play_tick
  lda kept_presses
  and rest_pad
  and #BUTTON_LEFT | BUTTON_RIGHT
  ora sim_pad
  sta sim_pad
  falls_into play_tick
.endproc

;; In: sim_pad
;; Out: Z clear if the tick ended play in this room
;; Clobbers: everything
.proc play_tick
  jsr records_count_tick
  jsr undo_wait
  bne played
  jsr undo_before_tick
  lda protection_ticks
  jsr sim_tick_assisted
  test_event sim_events, EVENT_DOWN
  beq :+
    jsr records_count_death
: jsr footing_after_tick
  jsr takeback_after_tick
  bcs played
  jsr undo_after_tick
  jsr events_gather

  test_event sim_events, EVENT_DOOR
  beq :+
    jsr room_leave
: test_event sim_events, EVENT_GAME_OVER
  beq played
    jsr game_over_enter
played:
  lda game_state
  cmp #STATE_PLAYING
  rts
.endproc

;; Adds the last tick's events to the frame's.
;; Clobbers: A
.proc events_gather
  .repeat ::EVENT_BYTES, index
    lda sim_events + index
    ora frame_events + index
    sta frame_events + index
  .endrepeat
  rts
.endproc
