; The title, the pause, and the two screens that end a run.

BUTTONS_CHOOSE = BUTTON_START | BUTTON_A
BUTTONS_CURSOR = BUTTON_UP | BUTTON_DOWN | BUTTON_LEFT | BUTTON_RIGHT | BUTTON_SELECT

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
  lda #0
  jmp room_enter

mode_healths: .byte NORMAL_HEALTH, ARCADE_HEALTH
.endproc

.proc pause_enter
  raise frame_events, EVENT_CURSOR
  lda #STATE_PAUSED
  sta game_state
  rts
.endproc

.proc pause_update
  jsr menu_chosen
  beq done
    jmp play_resume
done:
  rts
.endproc

;; Game over and the ending. They wait until they can be seen, so that a player
;; who is still pressing A does not skip them.
.proc farewell_update
  lda scene_age
  cmp #SCENE_CHANGE_FRAMES
  bcc done
  jsr menu_chosen
  bne title_enter
done:
  rts
.endproc

;; Works a menu of two items.
;; Out: Z clear if the item at `menu_cursor` was chosen
;; Clobbers: A
.proc menu_update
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
