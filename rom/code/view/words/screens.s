; What each state shows over its picture. A page is drawn when its scene begins,
; and again whenever a menu is worked.

.code

;; Clobbers: A, X, Y, view_pointer, view_scratch
.proc screen_begin_words
  ldx game_state
  lda quit_is_asked
  bne question
  cpx #STATE_PASSWORD
  bne :+
  lda password_is_code
  beq :+
    lda #<code_page
    ldy #>code_page
    jmp text_draw
: lda story_page
  sta story_shown
  lda pages_hi,x
  bne :+
    jmp hud_begin
: tay
  lda pages_lo,x
  jmp text_draw

question:
  lda #<pause_quit_page
  ldy #>pause_quit_page
  cpx #STATE_PAUSED
  beq :+
    lda #<game_over_quit_page
    ldy #>game_over_quit_page
: jmp text_draw

; Play's page is the HUD's to choose.
.define FIXED_PAGES title_page, 0, game_over_page, ending_page
.define OTHER_PAGES pause_page, 0, card_page, password_page, options_page, demo_page
.define LAST_PAGES rooms_page, opening_page, credits_page
pages_lo: .lobytes FIXED_PAGES, OTHER_PAGES, LAST_PAGES
pages_hi: .hibytes FIXED_PAGES, OTHER_PAGES, LAST_PAGES
.assert pages_hi - pages_lo = STATE_COUNT, error, "a page for each state"
.endproc

;; Clobbers: everything
.proc screen_draw
  jsr screen_update_words
  lda scene
  cmp #SCENE_ROOM
  beq :+
    jmp scene_sprites_draw
: jsr room_sprites_draw
  jsr props_draw
  jmp room_cells_draw
.endproc

;; Clobbers: A, X, Y, view_pointer, view_scratch
.proc screen_update_words
  test_event frame_events, EVENT_CURSOR
  bne begin
  test_event frame_events, EVENT_CHOICE
  bne begin
  test_event frame_events, EVENT_REFUSAL
  bne begin
  lda story_page
  cmp story_shown
  beq :+
begin:
    jmp screen_begin_words

: jsr text_continue
  bcs done
  lda game_state
  cmp #STATE_PLAYING
  bne done
  jmp hud_update
done:
  rts
.endproc
