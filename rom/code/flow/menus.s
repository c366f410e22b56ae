; The title, the pause, and the two screens that end a run.

BUTTONS_CHOOSE = BUTTON_START | BUTTON_A
BUTTONS_CURSOR = BUTTON_UP | BUTTON_DOWN | BUTTON_SELECT

; The room that a run begins in, from 0.
grace_setting FIRST_ROOM, 0
.if FIRST_ROOM < 0 || FIRST_ROOM >= ROOM_COUNT
  .error "FIRST_ROOM must be the number of a room, counted from 0"
.endif

.code

.proc title_enter
  lda #STATE_TITLE
  jmp scene_begin
.endproc

;; Takes input even while its picture is being drawn, so no early Start is lost.
.proc title_update
  jsr menu_update
  bne game_begin
  rts
.endproc

;; Starts a run in the mode at `menu_cursor`.
;; Clobbers: everything
.proc game_begin
  ldx menu_cursor
  lda mode_healths,x
  jsr sim_new_game
  lda #FIRST_ROOM
  jsr room_enter
  jmp menu_leave

mode_healths: .byte NORMAL_HEALTH, ARCADE_HEALTH
.endproc

.proc pause_enter
  raise frame_events, EVENT_CURSOR
  lda #STATE_PAUSED
  sta game_state
  lda #0
  sta menu_cursor
  rts
.endproc

;; Resume, or restart the room.
.proc pause_update
  jsr menu_update
  beq done
  lda menu_cursor
  bne restart
  lda #STATE_PLAYING
  sta game_state
  jmp menu_leave
restart:
  jsr room_restart
  jmp menu_leave
done:
  rts
.endproc

;; Continue in the same room, or go to the title. Like the ending, it waits until
;; it can be seen, so that a player who is still pressing A does not skip it.
.proc game_over_update
  lda scene_age
  cmp #SCENE_CHANGE_FRAMES
  bcc done
  jsr menu_update
  beq done
  lda menu_cursor
  bne title_enter
  jsr sim_continue
  jsr room_restart
  jmp menu_leave
done:
  rts
.endproc

.proc ending_update
  lda scene_age
  cmp #SCENE_CHANGE_FRAMES
  bcc done
  jsr menu_chosen
  bne title_enter
done:
  rts
.endproc

;; Every way from a menu into play ends here, so that no press leaks.
;; Clobbers: A
.proc menu_leave
  jsr play_buttons
  jmp sim_ignore_presses
.endproc

;; Works a menu of two items. A player who resumes is often holding a direction
;; already, and a thumb that rolls to a diagonal must not restart the room.
;; Out: Z clear if the item at `menu_cursor` was chosen
;; Clobbers: A
.proc menu_update
  lda buttons
  and #BUTTON_LEFT | BUTTON_RIGHT
  bne menu_chosen
  lda new_buttons
  and #BUTTONS_CURSOR
  beq menu_chosen
    lda menu_cursor
    eor #1
    sta menu_cursor
    raise frame_events, EVENT_CURSOR
  falls_into menu_chosen
.endproc

;; Out: Z clear if a button that chooses was pressed
;; Clobbers: A
.proc menu_chosen
  lda new_buttons
  and #BUTTONS_CHOOSE
  beq done
    raise frame_events, EVENT_CHOICE
done:
  rts
.endproc
