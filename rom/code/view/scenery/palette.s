; Fades, and the flash of the backdrop after a hit.

grace_duration FLASH_TICKS, FLASH_MS, 67
COLOR_FLASH = $06                 ; dark red
DARKEST = $40                     ; a colour's brightness is its high nibble, 0 to 3

.zeropage
darkness:       .res 1            ; taken off every colour
backdrop:       .res 1
shown_darkness: .res 1            ; the two as the PPU has them
shown_backdrop: .res 1
palette_changed: .res 1           ; set it after a write to `palette`

.bss
palette: .res 32                  ; the colours at full brightness: the scenery's, then the sprites'

.code

.proc palette_init
  lda #DARKEST
  sta darkness
  ldx #31
: lda palettes,x
  sta palette,x
  dex
  bpl :-
  rts
.endproc

;; Queues the palette if it has changed.
;; Clobbers: A, X, Y
.proc palette_update
  jsr choose_darkness
  jsr choose_backdrop
  lda darkness
  cmp shown_darkness
  bne upload
  lda backdrop
  cmp shown_backdrop
  bne upload
  lda palette_changed
  bne upload
  rts

upload:
  lda #0
  sta palette_changed
  lda darkness
  sta shown_darkness
  lda backdrop
  sta shown_backdrop
  lda #32
  ldx #>PALETTE_RAM
  ldy #<PALETTE_RAM
  jsr queue_run
  ldy #0
next_color:
  tya
  and #3
  bne :+
    lda backdrop
    bne store                     ; always
: lda palette,y
  sec
  sbc darkness
  bcc black
  cmp #$0D                        ; $1D and $2D fade through this, which upsets TVs
  bne store
black:
  lda #COLOR_BLACK
store:
  sta queue,x
  inx
  iny
  cpy #32
  bne next_color
  rts
.endproc

;; Clobbers: A, X
.proc choose_darkness
  lda scene_age
  cmp #AGE_OF_PICTURE
  bcc fading_out
  sbc #AGE_OF_WORDS + 1
  bcc done
  cmp #FADE_FRAMES
  bcs bright
  eor #$FF                        ; FADE_FRAMES - 1 - A
  adc #FADE_FRAMES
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
  .byte $10, $10, $20, $20, $30, DARKEST
  .assert * - fade_steps = FADE_FRAMES, error, "a step for each frame of a fade"
.endproc

;; The flash is read from `hurt_timer`, so it cannot drift from the protection.
;; Clobbers: A, X
.proc choose_backdrop
  ldx #COLOR_BLACK
  lda darkness
  bne store
  lda game_state
  cmp #STATE_PLAYING
  bne store
  lda hurt_timer
  cmp #.max(PROTECT_TICKS - FLASH_TICKS, 0) + 1
  bcc store
  ldx #COLOR_FLASH
store:
  stx backdrop
  rts
.endproc
