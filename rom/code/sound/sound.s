; Music and effects. Like the view, this reads the game and never writes it.
;
; Each frame a channel sounds its effect if it has one, and else its voice of the
; tune. A voice goes on unheard under an effect, so it comes back in its place.

.enum
  VOICE_PULSE_1
  VOICE_PULSE_2
  VOICE_TRIANGLE
  VOICE_NOISE
  VOICE_COUNT
.endenum

SOUND_CADENCE_FRAMES = 5          ; at 50 Hz, these hold six ticks

.zeropage
sound_pointer: .res 2
sound_scratch: .res 3
sound_ticks:   .res 1             ; how far this frame moves an envelope, in units of STEP_TICK
sound_cadence: .res 1             ; frames until the next one of two ticks
vibrato_clock: .res 1             ; ticks, counting down

.include "envelopes.s"
.include "parts.s"
.include "tunes.s"
.include "effects.s"
.include "channels.s"

.code

;; Clobbers: A, X, Y
.proc sound_init
  lda #TUNE_NONE
  sta tune
  jmp channels_init
.endproc

;; Call once a frame.
;; Clobbers: A, X, Y
.proc sound_update
  jsr sound_count_ticks
  jsr effects_update
  lda game_state
  cmp #STATE_PAUSED
  beq paused
    jsr tune_update
    jmp channels_update

  ; Each voice is put on step 0, which is silence, and then back.
paused:
  ldx #VOICE_COUNT - 1
hush:
  lda voice_step,x
  pha
  lda #0
  sta voice_step,x
  dex
  bpl hush
  jsr channels_update
  ldx #0
restore:
  pla
  sta voice_step,x
  inx
  cpx #VOICE_COUNT
  bne restore
  rts
.endproc

;; Keeps envelopes and vibrato at 60 ticks a second in every region.
;; Clobbers: A, X
.proc sound_count_ticks
  lda #STEP_TICK
  ldx region
  .assert REGION_NTSC = 0, error, "the other regions are told by being non-zero"
  beq counted
  dec sound_cadence
  bpl counted
    ldx #SOUND_CADENCE_FRAMES - 1
    stx sound_cadence
    dec vibrato_clock             ; for the extra tick
    lda #2 * STEP_TICK
counted:
  sta sound_ticks
  dec vibrato_clock
  bpl done
    lda vibrato_clock             ; -1 or -2, so it is wrapped by adding
    clc
    adc #VIBRATO_TICKS
    sta vibrato_clock
done:
  rts
.endproc
