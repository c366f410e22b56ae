; Quit asks before it ends a run, in the pause and at game over. The cursor
; starts on NO, and only Up or Down moves it, so no amount of pressing A, Start
; or Select gets through.

.enum
  QUIT_NO
  QUIT_YES
  QUIT_ITEMS
.endenum

.bss
quit_is_asked: .res 1             ; 1 while the question takes the menu's place

.code

;; Clobbers: A
.proc quit_ask
  inc quit_is_asked
  lda #QUIT_NO
  sta menu_cursor
  rts
.endproc

;; B is NO too, and so is a choice with Left or Right down, as if to resume.
.proc quit_update
  lda new_buttons
  and #BUTTON_B
  bne refuse
  lda new_buttons
  and #BUTTON_SELECT
  bne :+
    lda #QUIT_ITEMS
    jsr menu_move
: jsr menu_chosen
  beq done
  lda buttons
  and #BUTTONS_SIDEWAYS
  bne refuse
  lda menu_cursor
  cmp #QUIT_YES
  bne refuse
  dec quit_is_asked
  jmp title_enter

refuse:
  raise frame_events, EVENT_CHOICE
  .assert PAUSE_RESUME = 0 && GAME_OVER_CONTINUE = 0, error, "both menus go back to their first item"
  lda #0
  sta quit_is_asked
  sta menu_cursor
done:
  rts
.endproc
