; The screen that starts a run in any room that has been reached. It shows a row
; for each world, and the medal code.

.bss
chosen_room: .res 1
chosen_mode: .res 1

.code

;; Clobbers: A, X, Y, scratch
.proc rooms_enter
  jsr code_write
  ldx rooms_open
  dex
  jsr rooms_choose
  lda #STATE_ROOMS
  jmp scene_begin
.endproc

;; Left and Right go through the rooms, and Up and Down through the worlds. Select
;; changes the mode.
.proc rooms_update
  jsr scene_is_shown
  bcc done
  .assert BUTTON_B = $40, error, "BIT puts B in V"
  bit new_buttons
  bvs leave
  jsr menu_chosen
  bne begin
  lda new_buttons
  and #BUTTON_SELECT
  bne change_mode
  lda new_buttons
  and #BUTTONS_SIDEWAYS
  bne sideways
  jsr menu_presses
  bne rooms_change_world
done:
  rts

leave:
  raise frame_events, EVENT_CHOICE
  jmp title_enter
begin:
  lda chosen_room
  ldx chosen_mode
  jmp run_begin
change_mode:
  .assert MODE_COUNT = 2, error, "one bit holds the mode"
  lda chosen_mode
  eor #1
  sta chosen_mode
  raise frame_events, EVENT_CURSOR
  rts
sideways:
  ldy rooms_open
  sty menu_count
  ldy chosen_room
  and #BUTTON_LEFT
  jsr menu_step
  tya
  tax
  falls_into rooms_choose
.endproc

;; In: X = room
;; Clobbers: A, X, Y
.proc rooms_choose
  stx chosen_room
  txa
  jmp room_identify
.endproc

;; Goes to the first room of the world above or below, if that is open.
;; In: A = the presses
;; Clobbers: A, X, Y
.proc rooms_change_world
  ldy room_world_now
  and #BUTTON_UP
  beq down
up:
  dey
  bmi done
  ldx world_first_room,y
  cpx #NO_ROOM
  beq up
  bne try                         ; always
down:
  iny
  cpy #WORLD_COUNT
  bcs done
  ldx world_first_room,y
  cpx #NO_ROOM
  beq down
try:
  cpx rooms_open
  bcs done
  raise frame_events, EVENT_CURSOR
  jmp rooms_choose
done:
  rts
.endproc
