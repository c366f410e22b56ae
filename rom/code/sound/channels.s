; The only code that writes the sound registers.

APU_TRIANGLE  = 8
VOLUME_HELD   = %00110000         ; a constant volume, and no length counter
TRIANGLE_HELD = %10000000         ; sounds while the bits below are not all 0
SWEEP_OFF     = %00001000         ; and it never mutes low notes
VIBRATO_TICKS = 10

.assert KEY_COUNT = 64, error, "a key is masked out of a step's pitch"

.bss
channel_period_hi: .res VOICE_NOISE ; as last written
channel_periods:   .res 1         ; where this region's begin in `periods`

.code

;; Clobbers: A, X, Y
.proc channels_init
  lda #(1 << VOICE_COUNT) - 1     ; every channel but the DMC
  sta APU_ENABLE
  ldx #VOICE_COUNT - 1
next_channel:
  ldy channel_registers,x
  lda channel_held_bits,x
  sta APU_VOLUME,y
  lda #SWEEP_OFF
  sta APU_SWEEP,y
  lda #0
  sta APU_PERIOD_HI,y             ; loads the length counter, without which nothing sounds
  dex
  bpl next_channel

  ldx region
  lda region_periods,x
  sta channel_periods
  rts

region_periods: .byte REGION_NTSC * KEY_COUNT, REGION_PAL * KEY_COUNT, REGION_DENDY * KEY_COUNT
.endproc

;; Sounds each channel's effect, or else its voice.
;; Clobbers: A, X, Y, sound_scratch
.proc channels_update
  pitch = sound_scratch
  period_lo = sound_scratch + 1
  period_hi = sound_scratch + 2

  ldy effect_step + VOICE_NOISE
  beq drum
    ldx effect_pitches,y
    lda effect_tones,y
    and #STEP_VOLUME
    sta effect_volume + VOICE_NOISE
    bpl noise                     ; always
drum:
  sty effect_volume + VOICE_NOISE ; Y is 0, so any effect may take the channel
  ldy voice_step + VOICE_NOISE
  ldx instrument_pitches,y
  lda instrument_tones,y
noise:
  ora #VOLUME_HELD
  sta APU_VOLUME + APU_NOISE
  stx APU_PERIOD_LO + APU_NOISE

  ldx #VOICE_TRIANGLE
next_channel:
  ldy effect_step,x
  bne borrowed
  sty effect_volume,x             ; Y is 0, as for the noise
  ldy voice_step,x
  lda instrument_pitches,y
  clc
  adc voice_key,x
  sta pitch
  lda instrument_tones,y
volume:
  and channel_tone_bits,x
  ora channel_held_bits,x
  ldy channel_registers,x
  sta APU_VOLUME,y
  and #STEP_VOLUME
  beq done                        ; silent, so its period does not matter

  lda pitch
  and #KEY_COUNT - 1              ; the sum wraps, which is how a step goes below its note
  ora channel_periods             ; a multiple of KEY_COUNT, so this adds
  tay
  lda periods_hi,y
  sta period_hi
  lda periods_lo,y
  bit pitch                       ; bit 7 asks for vibrato
  bmi waver
tuned:
  ldy channel_registers,x
  sta APU_PERIOD_LO,y
  lda period_hi
  cmp channel_period_hi,x
  beq done                        ; a write restarts a pulse's wave, which clicks
    sta channel_period_hi,x
    sta APU_PERIOD_HI,y
done:
  dex
  bpl next_channel
  rts

borrowed:
  lda effect_pitches,y
  sta pitch
  lda effect_tones,y
  and #STEP_VOLUME
  sta effect_volume,x
  lda effect_tones,y
  bne volume                      ; always, as a step is no jump

  ; By a 128th of the period, about 13 cents, but never into another high byte.
waver:
  sta period_lo
  ldy vibrato_clock
  lda swings,y
  beq steady
  lda period_lo
  asl
  sta pitch                       ; free by now, so it keeps the bits shifted off
  lda period_hi
  rol                             ; the high byte of twice the period is a 128th of it
  asl pitch
  adc #0                          ; to the nearest
  cpy #VIBRATO_TICKS / 2          ; sharp for half of the cycle, and flat for the other
  bcc flatten
    eor #$FF                      ; carry is set, so this subtracts the swing
    adc period_lo
    bcs tuned
steady:
  lda period_lo
  jmp tuned
flatten:
  adc period_lo                   ; carry is clear
  bcc tuned
  bcs steady                      ; always

swings: .byte 0, 1, 1, 1, 0, 0, 1, 1, 1, 0
.assert * - swings = VIBRATO_TICKS, error, "a swing or none for each tick"
.endproc

.rodata
channel_registers: .byte APU_PULSE_1, APU_PULSE_2, APU_TRIANGLE, APU_NOISE
; A pulse's VOLUME_HELD covers a step's ticks. The triangle takes only the volume, as on or off.
channel_tone_bits: .byte $FF, $FF, STEP_VOLUME
channel_held_bits: .byte VOLUME_HELD, VOLUME_HELD, TRIANGLE_HELD, VOLUME_HELD
