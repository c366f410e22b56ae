; Plays the effect of each event, on each channel that rom/music/effects.txt
; gives it. An effect takes a channel from another unless that one is louder,
; so a footfall never cuts an explosion short.

.assert EFFECT_COUNT = EVENT_COUNT, error, "the build has misread the list of events"

.zeropage
effect_step:   .res VOICE_COUNT   ; 0 while the tune has the channel
effect_hold:   .res VOICE_COUNT
effect_volume: .res VOICE_COUNT   ; in the last frame

.code

;; Clobbers: A, X, Y, sound_scratch
.proc effects_update
  ldx #VOICE_COUNT - 1
next_voice:
  lda effect_step,x
  beq idle
    envelope_age effect_step, effect_hold, effect_tones, effect_pitches
idle:
  dex
  bpl next_voice

  .repeat ::EVENT_BYTES, index
    lda frame_events + index
    beq :+
      ldy #index * 8
      jsr effects_start
  :
  .endrepeat
  rts
.endproc

;; In: A = a byte of events, not 0; Y = the number of its first
;; Clobbers: A, X, Y, sound_scratch
.proc effects_start
  events = sound_scratch

  dey
find:
  iny
  lsr                             ; Y keeps up as the number of the bit shifted out
  bcc find
  sta events                      ; those still to start
  .repeat ::VOICE_COUNT, voice
    ldx effect_starts + voice * EVENT_COUNT,y
    beq :+                        ; the event has no effect on this voice
    lda effect_tones,x
    and #STEP_VOLUME
    cmp effect_volume + voice
    bcc :+
      stx effect_step + voice
      lda effect_tones,x
      and #STEP_TICKS
      sta effect_hold + voice
  :
  .endrepeat
  lda events
  bne find                        ; Y is still this event's number
  rts
.endproc
