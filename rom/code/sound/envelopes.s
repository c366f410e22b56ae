; An instrument, a drum or an effect is a run of steps in two tables.
;
;   tone   %DDTTVVVV  duty, ticks less one, volume. STEP_JUMP is no step: its
;                     pitch is the step to go on from.
;   pitch  %F.KKKKKK  a key, which an instrument adds to its note; or the period
;                     of the noise. F is vibrato, or the noise's short sequence.
;
; Step 0 is silence, and jumps to itself.

STEP_JUMP   = 0
STEP_TICKS  = %00110000
STEP_TICK   = %00010000
STEP_VOLUME = %00001111

;; Moves an envelope on by `sound_ticks`. `holds` has the ticks that a step has
;; left after this one.
;; In: X = voice, which is kept
;; Clobbers: A, Y
.macro envelope_age steps, holds, tones, pitches
  .local next_step, found, aged
  lda holds,x
  sec
  sbc sound_ticks
  bcs aged
    ldy steps,x
next_step:
    sta holds,x                   ; negative: what the last step was overrun by
    iny
    lda tones,y
    .assert STEP_JUMP = 0, error, "a jump is told by being zero"
    bne found
      lda pitches,y
      tay
      lda tones,y
found:
    and #STEP_TICKS
    adc #STEP_TICK                ; carry is clear, both ways here
    adc holds,x
    bcc next_step                 ; still negative: a frame of two ticks skips this step
    sty steps,x
aged:
  sta holds,x
.endmacro
