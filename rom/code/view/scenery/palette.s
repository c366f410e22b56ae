; Fades, and the flash of the backdrop after a hit or a wound to the boss.

grace_duration FLASH_TICKS, FLASH_MS, 67
COLOR_FLASH = $05                 ; dark crimson, which is no world's backdrop
COLOR_WOUND = $11                 ; the blue of what helps, but darker, so that hearts show on it
DARKEST = $40                     ; a colour's brightness is its high nibble, 0 to 3

.zeropage
darkness:       .res 1            ; taken off every colour
backdrop:       .res 1            ; the scene's, or the flash; at full brightness
shown_darkness: .res 1            ; the two as the PPU has them
shown_backdrop: .res 1
palette_changed: .res 1           ; set it after a write to `palette`

.bss
palette: .res 32                  ; the colours at full brightness: the scenery's, then the sprites'

.code

.proc palette_init
  lda #DARKEST
  sta darkness
  rts
.endproc

;; Call it in the dark: the fade in uploads the colours.
;; In: Y = offset into `palettes`
;; Clobbers: A, X, Y
.proc palette_load_scenery
  ldx #0
: lda palettes,y
  sta palette,x
  iny
  inx
  cpx #16
  bne :-
  rts
.endproc

;; Queues the palette if it has changed.
;; Clobbers: A, X, Y
.proc palette_update
  jsr choose_darkness
  jsr choose_backdrop
  lda darkness
  cmp shown_darkness
  bne palette_upload
  cmp #DARKEST
  beq done                        ; nothing shows, and the picture needs the queue
  lda palette_changed
  bne palette_upload
  lda backdrop
  cmp shown_backdrop
  beq done

  sta shown_backdrop              ; only the flash has come or gone
  lda #1
  ldx #>PALETTE_RAM
  ldy #<PALETTE_RAM
  jsr queue_run
  lda backdrop
  sta queue,x
done:
  rts
.endproc

;; Clobbers: A, X, Y
.proc palette_upload
  lda #0
  sta palette_changed
  lda darkness
  sta shown_darkness
  lda #32
  ldx #>PALETTE_RAM
  ldy #<PALETTE_RAM
  jsr queue_run

  ldx queue_length                ; the run's end, as it is filled backwards
  ldy #31
  lda darkness
  bne faded
; This runs in play, so it is kept quick.
: lda palette,y
  sta queue-1,x
  dex
  dey
  bpl :-
  bmi backdrops                   ; always

faded:
  lda palette,y
  jsr darken
  sta queue-1,x
  dex
  dey
  bpl faded

; The PPU keeps one byte for the first colour of both halves.
backdrops:
  ldx queue_length
  lda backdrop
  sta shown_backdrop
  jsr darken
  sta queue-32,x
  sta queue-16,x
  rts

darken:
  sec
  sbc darkness
  bcc black
  cmp #$0D                        ; $1D and $2D fade through this, which upsets TVs
  bne :+
black:
  lda #COLOR_BLACK
: rts
.endproc

;; Clobbers: A, X
.proc choose_darkness
  lda ppu_mask                    ; a scene that begins now would show what is no tiles
  bne :+
    lda #DARKEST
    sta darkness
    rts
: lda scene_age
  cmp #AGE_OF_PICTURE
  bcc fading_out
  sbc #AGE_OF_WORDS + 1           ; carry is set; frames into the fade in
  bcc done                        ; the scene is still being drawn in the dark
  cmp #FADE_FRAMES
  bcs bright
  eor #$FF                        ; FADE_FRAMES - 1 - A
  adc #FADE_FRAMES                ; carry is clear
  tax
  lda fade_steps,x
  sta darkness
  rts
bright:
  lda #0
  sta darkness
  rts

; A scene that was cut short must not get brighter on its way out.
fading_out:
  tax
  lda fade_steps,x
  cmp darkness
  bcc done
  sta darkness
done:
  rts

fade_steps:
  .byte $10, $10, $20, $30, $30, DARKEST
  .assert * - fade_steps = FADE_FRAMES, error, "a step for each frame of a fade"
.endproc

;; The flash is read from `hurt_timer`, so it cannot drift from the protection.
;; Clobbers: A, X, Y
.proc choose_backdrop
  ldx palette                     ; the scene's own backdrop
  lda darkness                    ; no flash in a fade, or with reduced flashing
  ora option_steady
  bne store
  jsr play_is_held
  bne store
  jsr boss_move
  cmp #MOVE_REEL
  beq wound
  lda hurt_timer
  beq store
  lda protection_ticks
  sec
  sbc hurt_timer                  ; ticks since the protection began
  cmp #FLASH_TICKS
  bcs store
  ldx #COLOR_FLASH
store:
  stx backdrop
  rts

; The protection that a wound gives must not look like a hit.
wound:
  lda freeze_timer
  beq store
  lda #PHASE_TICKS
  sec
  sbc freeze_timer
  cmp #FLASH_TICKS
  bcs store
  ldx #COLOR_WOUND
  bne store                       ; always
.endproc
