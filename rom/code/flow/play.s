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
  ; So the extra ticks are numbers 1, 7, 13 and so on of each room, and input
  ; that changes only on even ticks plays the same in every region.
  lda #0
  sta cadence
  lda #STATE_ENTERING
  jmp scene_begin
.endproc

.proc entering_update
  lda scene_age
  cmp #SCENE_CHANGE_FRAMES
  bcs play_resume
  rts
.endproc

;; Goes into play, from the next frame on.
;; Clobbers: A
.proc play_resume
  lda #STATE_PLAYING
  sta game_state
  lda buttons
  and #<~BUTTON_START
  jmp sim_ignore_presses
.endproc

.proc play_update
  lda buttons
  and #<~BUTTON_START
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
  jsr sim_tick
  .repeat ::EVENT_BYTES, index
    lda sim_events + index
    ora frame_events + index
    sta frame_events + index
  .endrepeat

  test_event sim_events, EVENT_DOOR
  beq :+
    jsr room_leave
: test_event sim_events, EVENT_GAME_OVER
  beq :+
    lda #STATE_GAME_OVER
    jsr scene_begin
: lda game_state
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
