; Plays one voice's part of a tune. rom/src/music/pack.rs writes the bytes:
;
;   %CCCCCLLL                 lasts note_lengths[L] rows. C is the interval from
;                             the last note plus WIDEST_INTERVAL, or on the
;                             noise a drum; or CODE_REST, or CODE_TIE.
;   COMMAND_LEAP, N           adds N to the next interval
;   COMMAND_INSTRUMENT, N     for the notes to come
;   COMMAND_REPLAY + N, D     plays N notes from 256 - D bytes before its end
;   COMMAND_LOOP, KEY, WORD   goes WORD bytes on, as if the last note were KEY
;   COMMAND_END

.zeropage
voice_step: .res VOICE_COUNT
voice_hold: .res VOICE_COUNT

.bss
voice_place_lo:   .res VOICE_COUNT ; the next byte to read
voice_place_hi:   .res VOICE_COUNT
voice_return_lo:  .res VOICE_COUNT ; the byte after a replay
voice_return_hi:  .res VOICE_COUNT
voice_replays:    .res VOICE_COUNT ; notes left of it
voice_coming:     .res VOICE_COUNT ; the next note's byte, read ahead
voice_from:       .res VOICE_COUNT ; the key that its interval counts from
voice_instrument: .res VOICE_COUNT ; and its instrument
voice_rows:       .res VOICE_COUNT ; until it starts
voice_key:        .res VOICE_COUNT ; of the note that sounds
voice_release:    .res VOICE_COUNT ; the step that a rest starts

.code

;; Reads the voice's next note, if the next row starts it.
;; In: X = voice, which is kept
;; Clobbers: A, Y, sound_pointer
.proc voice_read_ahead
  ldy voice_rows,x
  dey                             ; if this goes on, Y is 0, to index the first byte
  bne done
  lda voice_place_lo,x
  sta sound_pointer
  lda voice_place_hi,x
  sta sound_pointer+1
next_byte:
  lda (sound_pointer),y
  iny
  cmp #COMMAND_LEAP
  bcs command

  sta voice_coming,x
  lda voice_replays,x
  beq advance
  dec voice_replays,x
  bne advance
    lda voice_return_lo,x         ; that was the replay's last note
    sta voice_place_lo,x
    lda voice_return_hi,x
    sta voice_place_hi,x
    rts
advance:
  tya
  adc sound_pointer               ; carry is clear from the comparison
  sta voice_place_lo,x
  lda sound_pointer+1
  adc #0
  sta voice_place_hi,x
done:
  rts

command:
  beq leap                        ; the flags are from the comparison with COMMAND_LEAP
  cmp #COMMAND_REPLAY
  bcs replay
  cmp #COMMAND_LOOP
  beq loop
  bcs end
  .assert COMMAND_INSTRUMENT < COMMAND_LOOP && COMMAND_LOOP < COMMAND_END, error, "the commands are told by their order"
  lda (sound_pointer),y
  sta voice_instrument,x
  iny
  bne next_byte                   ; always

leap:
  lda (sound_pointer),y
  clc
  adc voice_from,x
  sta voice_from,x
  iny
  bne next_byte                   ; always

  ; This and a loop never follow a leap or an instrument, so Y is 1.
replay:
  sbc #COMMAND_REPLAY             ; carry is set
  sta voice_replays,x
  lda sound_pointer
  adc #2 - 1                      ; carry is set
  sta voice_return_lo,x
  lda sound_pointer+1
  adc #0
  sta voice_return_hi,x
  lda (sound_pointer),y
  adc voice_return_lo,x           ; carry is clear
  sta sound_pointer
  lda voice_return_hi,x
  adc #$FF                        ; the high byte of D - 256
moved:
  sta sound_pointer+1
  ldy #0
  beq next_byte                   ; always

loop:
  lda (sound_pointer),y
  sta voice_from,x
  iny
  lda (sound_pointer),y
  clc
  adc sound_pointer
  pha
  iny
  lda (sound_pointer),y
  adc sound_pointer+1
  tay
  pla
  sta sound_pointer
  tya
  jmp moved

end:
  sta tune_is_over                ; A is COMMAND_END, which is not 0
  lda #CODE_REST << 3 | 7         ; the longest rest; the place stays, so the end is read again
  sta voice_coming,x
  rts
.endproc

;; Starts the notes that fall on this row, and ages the others.
;; Clobbers: A, X, Y
.proc voices_play_row
  ldx #VOICE_COUNT - 1
next_voice:
  dec voice_rows,x
  bne held
  lda voice_coming,x
  and #%111
  tay
  lda note_lengths,y
  sta voice_rows,x
  lda voice_coming,x
  lsr
  lsr
  lsr
  cmp #CODE_REST
  bcs no_note
  cpx #VOICE_NOISE
  beq strike                      ; a drum's code is its number as an instrument
    adc voice_from,x              ; carry is clear, as the noise is the last voice
    sbc #WIDEST_INTERVAL - 1      ; carry is clear, as keys are small
    sta voice_from,x
    sta voice_key,x
    lda voice_instrument,x
strike:
  tay
  lda instrument_releases,y
  sta voice_release,x
  lda instrument_attacks,y
  tay
begin:
  sty voice_step,x
  lda instrument_tones,y
  and #STEP_TICKS
  sta voice_hold,x
  dex
  bpl next_voice
  rts

no_note:
  .assert CODE_TIE > CODE_REST, error, "a tie is told from a rest by being greater"
  bne held                        ; the flags are from the comparison with CODE_REST
  ldy voice_release,x
  lda #0
  sta voice_release,x             ; a second rest must not sound it again
  beq begin                       ; always

held:
  envelope_age voice_step, voice_hold, instrument_tones, instrument_pitches
  dex
  bpl next_voice
  rts
.endproc

;; For a frame with no row.
;; Clobbers: A, X, Y
.proc voices_age
  ldx #VOICE_COUNT - 1
next_voice:
  envelope_age voice_step, voice_hold, instrument_tones, instrument_pitches
  dex
  bpl next_voice
  rts
.endproc
