; A run: how it begins, and its way from room to room.

.enum
  MODE_NORMAL
  MODE_ARCADE
  MODE_COUNT
.endenum

CARD_SECONDS = 3                  ; its fades included
LABEL_LENGTH = 4

; The room that a run begins in, from 0.
grace_setting FIRST_ROOM, 0
.if FIRST_ROOM < 0 || FIRST_ROOM >= ROOM_COUNT
  .error "FIRST_ROOM must be the number of a room, counted from 0"
.endif

.bss
run_mode:        .res 1
run_is_partial:  .res 1           ; 1 if it did not begin in the first room
run_first_label: .res LABEL_LENGTH
room_label:      .res LABEL_LENGTH ; the world and the room in it, as text: "2-5 "
room_password:   .res 1           ; the number of the password that resumes this world
ending_is_last:  .res 1           ; 0 if the locked world lies beyond it, or else 1
room_is_due:     .res 1           ; non-zero while `room` is yet to be fetched
start_pauses:    .res 1           ; 1 while a room is entered by a door, and not from a menu
pause_is_due:    .res 1           ; non-zero once Start has been pressed in that time

.code

;; Starts a run in the mode at `menu_cursor`.
;; Clobbers: everything
.proc game_begin
  ldx menu_cursor
  lda #FIRST_ROOM
  falls_into run_begin
.endproc

;; In: A = room, X = mode
;; Clobbers: everything
.proc run_begin
  pha
  cmp #1
  lda #0
  rol
  sta run_is_partial
  stx run_mode
  lda mode_healths,x
  jsr sim_new_game
  jsr records_clear
  lda #0
  sta hint_was_shown
  sta medal_timer
  jsr protection_apply
  pla
  jsr room_enter
  jsr progress_reach

  ldx #LABEL_LENGTH - 1
: lda room_label,x
  sta run_first_label,x
  dex
  bpl :-
  jmp menu_leave

mode_healths: .byte NORMAL_HEALTH, ARCADE_HEALTH
.endproc

;; Goes through the door. The last room leads to an ending, and so does the last
;; before the locked world.
;; Clobbers: everything
.proc room_leave
  jsr medals_award
  ldx room
  inx
  cpx #ROOM_COUNT
  lda #1
  bcs ending
  cpx #FIRST_LOCKED_ROOM
  bne room_advance
  jsr progress_win
  lda #0
ending:
  sta ending_is_last
  lda #STATE_ENDING
  jmp scene_begin
.endproc

;; Clobbers: everything
.proc room_advance
  ldx room
  inx
  txa
  jsr room_enter
  jsr progress_reach
  ldx room
  lda room_world-1,x
  cmp room_world_now
  bne card_enter
  inc start_pauses
  falls_into pause_watch
.endproc

;; Notes a press of Start, to pause once the room is shown.
;; Clobbers: A
.proc pause_watch
  lda new_buttons
  and #BUTTON_START
  ora pause_is_due
  sta pause_is_due
  rts
.endproc

;; Names the world of the room that is being entered.
;; Clobbers: A, X
.proc card_enter
  lda #STATE_CARD
  jmp scene_begin
.endproc

;; The room itself comes once the old scene has faded, with `room_arrive`.
;; In: A = room
;; Clobbers: everything
.proc room_enter
  jsr sim_choose_room
  lda #1
  sta room_is_due
  lda room
  jsr room_identify
  jmp room_show
.endproc

;; In: the room as `room_fetch` leaves it
;; Clobbers: everything
.proc room_arrive
  lda #0
  sta room_is_due
  jsr room_unpack
  jsr sim_enter_room
  jmp footing_at_the_checkpoint
.endproc

;; Clobbers: everything
.proc room_restart
  jsr sim_restart_room
  falls_into room_show
.endproc

.proc room_show
  lda #0
  sta start_pauses
  sta pause_is_due
  jsr undo_refill
  jsr takeback_withdraw
  jsr footing_at_the_checkpoint
  jsr cadence_restart
  jsr par_restart
  lda #STATE_ENTERING
  jmp scene_begin
.endproc

;; Sets `room_world_now`, `room_label` and `room_password`.
;; In: A = room
;; Clobbers: A, X, Y
.proc room_identify
  pha
  tay
  ldx room_world,y
  stx room_world_now
  txa
  .assert MODE_COUNT = 2, error, "a password's number is its world, doubled, and its mode"
  asl
  ora run_mode
  sta room_password
  txa
  adc #'1'                        ; the shift left the carry clear
  sta room_label
  lda #'-'
  sta room_label+1
  lda #' '
  sta room_label+3

  pla
  sec
  sbc world_first_room,x
  adc #0                          ; and the carry, to count from 1
  jsr decimal_digits
  ldx #2
  cpy #'0'
  beq :+
    sty room_label+2
    inx
: sta room_label,x
  rts
.endproc

;; In: A = 0 to 99
;; Out: Y = its tens and A = its ones, as text
.proc decimal_digits
  ldy #'0' - 1
  sec
count_tens:
  iny
  sbc #10
  bcs count_tens
  adc #'0' + 10
  rts
.endproc

;; As in any room change, a press is kept for the room's first tick.
.proc card_update
  jsr play_buttons
  jsr sim_keep_presses
  lda waited_seconds
  cmp #CARD_SECONDS
  bcs room_show
  rts
.endproc

;; No tick runs, but a press is kept for the room's first.
.proc entering_update
  jsr play_buttons
  jsr sim_keep_presses
  lda start_pauses
  beq :+
    jsr pause_watch
: jsr scene_is_shown
  bcc done
  lda #STATE_PLAYING
  sta game_state
  lda pause_is_due
  beq done
  jmp pause_enter
done:
  rts
.endproc
