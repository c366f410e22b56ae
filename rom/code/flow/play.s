; Runs the sim at 60 ticks a second in every region, and acts on what it reports.

CADENCE_FRAMES = 5                ; at 50 Hz, these hold six ticks

.zeropage
cadence: .res 1                   ; frames until the next one that runs two ticks

.code

;; In: A = room
;; Clobbers: everything
.proc room_enter
  pha
  jsr room_unpack
  pla
  jsr sim_enter_room
  jmp room_show
.endproc

;; Clobbers: everything
.proc room_restart
  jsr sim_restart_room
  falls_into room_show
.endproc

.proc room_show
  jsr undo_refill
  ; So the extra ticks are numbers 1, 7, 13 and so on of each room, and input
  ; that changes only on even ticks plays the same in every region.
  lda #0
  sta cadence
  lda #STATE_ENTERING
  jmp scene_begin
.endproc

;; No tick runs, but a press is kept for the room's first.
.proc entering_update
  jsr play_buttons
  jsr sim_keep_presses
  lda scene_age
  cmp #SCENE_CHANGE_FRAMES
  bcc done
    lda #STATE_PLAYING
    sta game_state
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
  jsr play_buttons
  sta sim_pad
  jsr play_tick
  bne done

  .assert REGION_NTSC = 0, error, "the other regions are told by being non-zero"
  lda region
  beq ticked
  dec cadence
  bpl ticked
    lda #CADENCE_FRAMES - 1
    sta cadence
    jsr play_tick
    bne done
ticked:

  ; After the ticks, so that a press which comes with Start is not lost.
  lda new_buttons
  and #BUTTON_START
  beq done
  jmp pause_enter
done:
  rts
.endproc

;; Out: Z clear if the tick ended play in this room
;; Clobbers: everything
.proc play_tick
  jsr undo_wait
  bne played
  jsr undo_before_tick
  jsr sim_tick
  jsr undo_after_tick
  .repeat ::EVENT_BYTES, index
    lda sim_events + index
    ora frame_events + index
    sta frame_events + index
  .endrepeat

  test_event sim_events, EVENT_DOOR
  beq :+
    jsr room_leave
: test_event sim_events, EVENT_GAME_OVER
  beq played
    lda #STATE_GAME_OVER
    jsr scene_begin
played:
  lda game_state
  cmp #STATE_PLAYING
  rts
.endproc

;; Clobbers: everything
.proc room_leave
  ldx room
  inx
  txa
  cmp #ROOM_COUNT
  bcs :+
    jmp room_enter
: lda #STATE_ENDING
  jmp scene_begin
.endproc
