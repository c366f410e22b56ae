; Draws and sounds one frame. The view reads the block and flow's state, and
; writes neither.

; A change of scene, by `scene_age`: the old one fades out, the new one is drawn
; in the dark a row of cells a frame, then its words, and it fades in.
FADE_FRAMES    = 6
SCREEN_ROWS    = 15
AGE_OF_PICTURE = FADE_FRAMES
AGE_OF_WORDS   = AGE_OF_PICTURE + SCREEN_ROWS
.assert AGE_OF_WORDS + 1 + FADE_FRAMES <= SCENE_CHANGE_FRAMES, error, "play would start in the dark"
.assert AGE_OF_FETCH < AGE_OF_PICTURE && AGE_OF_FETCH + OFF_FRAMES = AGE_OF_WORDS + 1, error, "CHR is read while the screen is off"

.zeropage
view_pointer: .res 2
view_scratch: .res 4
view_clock:   .res 1              ; frames, for animation that outlives the room clock

.code

.proc view_init
  ldx #0
  jsr chr_select
  jsr palette_init
  jsr sprites_begin               ; a frame with nothing in it hides every sprite
  jsr sprites_end
  jmp sound_init
.endproc

;; Clobbers: everything
.proc view_update
  inc view_clock
  jsr sound_update
  jsr palette_update

  lda scene_age
  cmp #AGE_OF_PICTURE
  bcc done                        ; the old scene's sprites fade with it
  cmp #AGE_OF_WORDS
  bcc picture
  beq words

  jsr sprites_begin
  jsr screen_draw
  jmp sprites_end

picture:
  sec
  sbc #AGE_OF_PICTURE
  jmp picture_draw_row
words:
  ldx picture_bank
  jsr chr_select
  jsr sprites_enter_scene
  jmp screen_begin_words
done:
  rts
.endproc
