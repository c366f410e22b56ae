; The main loop: once a frame, read the pad, run the state, draw.

; The first four values are fixed: tools outside the project read them.
.enum
  STATE_TITLE
  STATE_PLAYING
  STATE_GAME_OVER
  STATE_ENDING
  STATE_PAUSED
  STATE_ENTERING                  ; a room is being drawn; its first tick is yet to come
  STATE_CARD                      ; the same, while a new world is named
  STATE_PASSWORD
  STATE_OPTIONS
  STATE_DEMO
  STATE_ROOMS                     ; the choice of a room
  STATE_OPENING
  STATE_CREDITS
  STATE_COUNT
.endenum

; What a state looks and sounds like.
.enum
  SCENE_TITLE
  SCENE_MENU
  SCENE_WORLD                     ; the card before a world's first room
  SCENE_ROOM
  SCENE_GAME_OVER
  SCENE_ENDING
  SCENE_OPENING
  SCENE_CREDITS
  SCENE_COUNT
.endenum

; The view fades the old scene out, draws the new one and fades it in within
; this many frames. Flow counts them itself, so it never waits on the view.
SCENE_CHANGE_FRAMES = 28

; For this long in between the screen is off, so that CHR can be read. The first
; of those frames is flow's, to fetch a room in.
AGE_OF_FETCH = 5
OFF_FRAMES   = 17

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

.bss
waited_seconds: .res 1            ; since `wait_begin`, up to 255
second_frames:  .res 1            ; left of the second that is running

.code

.proc main
  jsr protection_apply
  jsr progress_init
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
  jsr screen_switch
  jsr ppu_present
  jsr pad_read
  jsr flow_update
  jmp frame
.endproc

;; Says whether the screen will be on in the next frame.
;; Clobbers: A, X
.proc screen_switch
  ldx #MASK_SHOW_ALL
  lda scene_age
  sec
  sbc #AGE_OF_FETCH - 1
  cmp #OFF_FRAMES
  bcs :+
    ldx #0
: stx ppu_mask
  rts
.endproc

;; Clobbers: everything
.proc flow_update
  clear_events frame_events
  lda scene_age
  cmp #SCENE_CHANGE_FRAMES
  bcs :+
    inc scene_age
: cmp #AGE_OF_FETCH - 1           ; A is the age before that
  bne :+
  lda room_is_due
  beq :+
    jsr room_fetch
    jsr room_arrive
: dec second_frames
  bne update
    jsr second_begin
    inc waited_seconds
    bne update
    dec waited_seconds
update:
  ldx game_state
  jump_by_x updates_lo, updates_hi

.define FIXED_UPDATES title_update-1, play_update-1, game_over_update-1, ending_update-1
.define OTHER_UPDATES pause_update-1, entering_update-1, card_update-1, password_update-1, options_update-1, demo_update-1
.define LAST_UPDATES rooms_update-1, opening_update-1, credits_update-1
updates_lo: .lobytes FIXED_UPDATES, OTHER_UPDATES, LAST_UPDATES
updates_hi: .hibytes FIXED_UPDATES, OTHER_UPDATES, LAST_UPDATES
.assert updates_hi - updates_lo = STATE_COUNT, error, "an update for each state"
.endproc

;; Out: carry set once the scene has faded in
;; Clobbers: A
.proc scene_is_shown
  lda scene_age
  cmp #SCENE_CHANGE_FRAMES
  rts
.endproc

;; Goes to a state that has a new picture.
;; In: A = state
;; Clobbers: A, X
.proc scene_begin
  sta game_state
  tax
  lda state_scenes,x
  sta scene
  lda #0
  sta scene_age
  sta menu_cursor
  falls_into wait_begin
.endproc

;; Clobbers: A, X
.proc wait_begin
  lda #0
  sta waited_seconds
  falls_into second_begin
.endproc

;; Clobbers: A, X
.proc second_begin
  ldx region
  lda frames_a_second,x
  sta second_frames
  rts

frames_a_second: .byte 60, 50, 50
.endproc

.rodata
state_scenes:
  .byte SCENE_TITLE, SCENE_ROOM, SCENE_GAME_OVER, SCENE_ENDING
  .byte SCENE_ROOM, SCENE_ROOM, SCENE_WORLD, SCENE_MENU, SCENE_MENU, SCENE_ROOM
  .byte SCENE_MENU, SCENE_OPENING, SCENE_CREDITS
.assert * - state_scenes = STATE_COUNT, error, "a scene for each state"
