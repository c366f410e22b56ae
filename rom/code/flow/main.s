; The main loop: once a frame, read the pad, run the state, draw.

; The first four values are fixed: tools outside the project read them.
.enum
  STATE_TITLE
  STATE_PLAYING
  STATE_GAME_OVER
  STATE_ENDING
  STATE_PAUSED
  STATE_ENTERING                  ; a room is being drawn; its first tick is yet to come
.endenum

; What a state looks and sounds like.
.enum
  SCENE_TITLE
  SCENE_MENU
  SCENE_WORLD                     ; the card before a world's first room
  SCENE_ROOM
  SCENE_GAME_OVER
  SCENE_ENDING
.endenum

; The view fades the old scene out, draws the new one and fades it in within
; this many frames. Flow counts them itself, so it never waits on the view.
SCENE_CHANGE_FRAMES = 28

; 0 draws and sounds nothing, to show that play does not depend on the view.
grace_setting VIEW, 1

; 1 goes from power-on straight into FIRST_ROOM, in Normal mode.
grace_setting SKIP_TITLE, 0

.zeropage
game_state:   .res 1
scene:        .res 1
scene_age:    .res 1              ; frames since the scene began, up to SCENE_CHANGE_FRAMES
frame_events: .res EVENT_BYTES    ; the events of all this frame's ticks, for the view
menu_cursor:  .res 1

.code

.proc main
  jsr options_init
  jsr view_init
  .if ::SKIP_TITLE
    jsr game_begin
  .else
    jsr title_enter
  .endif
frame:
  .if ::VIEW
    jsr view_update
  .endif
  jsr ppu_present
  jsr pad_read
  jsr flow_update
  jmp frame
.endproc

;; Clobbers: everything
.proc flow_update
  clear_events frame_events
  lda scene_age
  cmp #SCENE_CHANGE_FRAMES
  bcs :+
    inc scene_age
: ldx game_state
  jump_by_x updates_lo, updates_hi

.define STATE_UPDATES title_update-1, play_update-1, game_over_update-1, ending_update-1, pause_update-1, entering_update-1
updates_lo: .lobytes STATE_UPDATES
updates_hi: .hibytes STATE_UPDATES
.endproc

;; Goes to a state that has a new picture.
;; In: A = state
;; Clobbers: A, X
.proc scene_begin
  sta game_state
  tax
  lda scenes,x
  sta scene
  lda #0
  sta scene_age
  sta menu_cursor
  rts

scenes: .byte SCENE_TITLE, SCENE_ROOM, SCENE_GAME_OVER, SCENE_ENDING, SCENE_ROOM, SCENE_ROOM
.endproc
