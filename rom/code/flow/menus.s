; The title, the pause, and the two screens that end a run.

BUTTONS_CHOOSE   = BUTTON_START | BUTTON_A
BUTTONS_SIDEWAYS = BUTTON_LEFT | BUTTON_RIGHT

IDLE_SECONDS   = 10               ; of a title that nobody touches, before the opening
ENDING_SECONDS = 3                ; before A can leave the ending

; The title's items, after the modes.
TITLE_PASSWORD = MODE_COUNT
TITLE_ROOMS    = MODE_COUNT + 1
TITLE_OPTIONS  = MODE_COUNT + 2
TITLE_ITEMS    = MODE_COUNT + 3

; Two columns of two: bit 0 is the row, and bit 1 the column.
.enum
  PAUSE_RESUME
  PAUSE_RESTART
  PAUSE_OPTIONS
  PAUSE_QUIT
  PAUSE_ITEMS
.endenum

.enum
  GAME_OVER_CONTINUE
  GAME_OVER_QUIT
  GAME_OVER_ITEMS
.endenum

menu_count = scratch              ; in, for `menu_step`

.bss
pause_presses: .res 1             ; the buttons pressed since the pause began

.code

;; Takes input even while its picture is being drawn, so no early Start is lost.
.proc title_update
  lda buttons
  beq :+
    jsr wait_begin
: lda waited_seconds
  cmp #IDLE_SECONDS
  bcc :+
    jmp opening_enter

: lda #TITLE_ITEMS
  jsr menu_move
  jsr menu_chosen
  beq done
  lda menu_cursor
  cmp #TITLE_PASSWORD
  bcs :+
    jmp game_begin
: bne :+
    jmp password_enter
: cmp #TITLE_ROOMS
  bne :+
    jmp rooms_enter
: jmp options_enter
done:
  rts
.endproc

.proc pause_enter
  raise frame_events, EVENT_CURSOR
  lda #STATE_PAUSED
  sta game_state
  lda #PAUSE_RESUME
  sta menu_cursor
  lda #0
  sta pause_presses
  rts
.endproc

;; A player who resumes often holds a direction first, ready for play. So with
;; Left or Right down, a choice resumes wherever that has moved the cursor.
.proc pause_update
  jsr scene_is_shown              ; it is not, on the way back from the options
  bcc done
  lda quit_is_asked
  beq :+
    jmp quit_update
: lda new_buttons
  ora pause_presses
  sta pause_presses
  jsr pause_move
  jsr menu_chosen
  beq done
  lda buttons
  and #BUTTONS_SIDEWAYS
  bne resume
  ldx menu_cursor
  .assert PAUSE_RESUME = 0, error, "resuming is told by zero"
  beq resume
  cpx #PAUSE_OPTIONS
  bcc pause_restart
  beq options
  jmp quit_ask

options:
  jmp options_enter
resume:
  ; A direction that was pressed with the room in view is as good as a fresh press.
  lda buttons
  and pause_presses
  and #BUTTONS_SIDEWAYS
  beq :+
    jsr sim_end_guard
    jsr undo_end_wait
: lda #STATE_PLAYING
  sta game_state
  jmp menu_leave
done:
  rts
.endproc

;; A restart is no way out of a pit: that life is lost first.
.proc pause_restart
  jsr player_is_lost
  bcc :+
    jsr sim_end_life
    jsr records_count_death
    raise frame_events, EVENT_DOWN
: lda lives
  beq game_over_enter
  jsr room_restart
  jmp menu_leave
.endproc

;; Clobbers: A, X
.proc game_over_enter
  lda #STATE_GAME_OVER
  jmp scene_begin
.endproc

;; Clobbers: A, Y, scratch
.proc pause_move
  lda new_buttons
  and #BUTTON_SELECT
  beq :+
    lda #PAUSE_ITEMS
    jmp menu_move

: ldy #%10
  lda new_buttons
  and #BUTTONS_SIDEWAYS
  bne flip
  ldy #%01
  jsr menu_presses
  beq done
flip:
  tya
  eor menu_cursor
  sta menu_cursor
  raise frame_events, EVENT_CURSOR
done:
  rts
.endproc

;; Like the ending, it waits until it can be seen, so that a player who is still
;; pressing A does not skip it.
.proc game_over_update
  jsr scene_is_shown
  bcc done
  lda quit_is_asked
  beq :+
    jmp quit_update
: lda #GAME_OVER_ITEMS
  jsr menu_move
  jsr menu_chosen
  beq done
  lda menu_cursor
  .assert GAME_OVER_CONTINUE = 0, error, "continuing is told by zero"
  beq continue
  jmp quit_ask
continue:
  jsr sim_continue
  jsr room_restart
  jmp menu_leave
done:
  rts
.endproc

;; The records are not shown again, so a stray jump must not put them away.
.proc ending_update
  jsr scene_is_shown
  bcc done
  lda waited_seconds
  cmp #ENDING_SECONDS
  bcs :+
    lda new_buttons
    and #BUTTON_START
    beq done
: jsr menu_chosen
  beq done
  jmp credits_enter
done:
  rts
.endproc

;; Clobbers: A, X
.proc title_enter
  lda #STATE_TITLE
  jmp scene_begin
.endproc

;; Every way from a menu into play ends here, so that no press leaks.
;; Clobbers: A
.proc menu_leave
  jsr play_buttons
  jmp sim_ignore_presses
.endproc

;; A thumb that rolls to a diagonal does not count.
;; Out: A = the presses that move a cursor up or down, with Z set if none
.proc menu_presses
  lda buttons
  and #BUTTONS_SIDEWAYS
  beq :+
    lda #0
    rts
: lda new_buttons
  and #BUTTON_UP | BUTTON_DOWN | BUTTON_SELECT
  rts
.endproc

;; Moves `menu_cursor` through a list.
;; In: A = how many items it has
;; Clobbers: A, Y, scratch
.proc menu_move
  sta menu_count
  jsr menu_presses
  beq done
  ldy menu_cursor
  and #BUTTON_UP
  jsr menu_step
  sty menu_cursor
done:
  rts
.endproc

;; Steps through a ring of choices, with the cursor's sound.
;; In: Y = one of `menu_count` choices, A = non-zero to go back
;; Out: Y = the next
;; Clobbers: A
.proc menu_step
  cmp #0
  bne back
  iny
  cpy menu_count
  bcc stepped
  ldy #0
  beq stepped                     ; always
back:
  dey
  bpl stepped
  ldy menu_count
  bne back                        ; always
stepped:
  raise frame_events, EVENT_CURSOR
  rts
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
