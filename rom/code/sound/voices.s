; Plays sound effects: one at a time on each of the two pulses and the noise.
;
; An effect is its voice and then steps of five bytes: frames, the volume
; register, the period (two bytes), and a signed slide added to the period each
; frame. A step of 0 frames ends it, and silences the voice.

.enum
  VOICE_PLAYER                    ; pulse 1
  VOICE_WORLD                     ; pulse 2
  VOICE_NOISE
  VOICE_COUNT
.endenum

STEP_SIZE = 5
VOLUME_HELD = %00110000           ; a constant volume, and no length counter

.bss
voice_next_lo:   .res VOICE_COUNT ; the step to come
voice_next_hi:   .res VOICE_COUNT
voice_frames:    .res VOICE_COUNT ; left of this step; 0 while silent
voice_period_lo: .res VOICE_COUNT
voice_period_hi: .res VOICE_COUNT
voice_slide:     .res VOICE_COUNT

.code

.proc sound_init
  lda #%00001011                  ; both pulses and the noise
  sta APU_ENABLE
  lda #%00001000                  ; a sweep that never mutes low notes
  sta APU_SWEEP + APU_PULSE_1
  sta APU_SWEEP + APU_PULSE_2
  lda #VOLUME_HELD
  sta APU_VOLUME + APU_PULSE_1
  sta APU_VOLUME + APU_PULSE_2
  sta APU_VOLUME + APU_NOISE
  rts
.endproc

;; Clobbers: A, X, Y, view_pointer, view_scratch
.proc sound_update
  jsr start_effects
  ldx #VOICE_COUNT - 1
next_voice:
  lda voice_frames,x
  beq :+
    jsr voice_update
: dex
  bpl next_voice
  rts
.endproc

;; Starts the effect of each event of this frame.
.proc start_effects
  event = view_scratch
  bits = view_scratch + 1

  .repeat ::EVENT_BYTES, index
    lda frame_events + index
    beq :+
      ldx #index * 8
      jsr start_byte
  :
  .endrepeat
  rts

start_byte:
  sta bits
  stx event
next_event:
  lsr bits
  bcc skip
    ldx event
    lda effects_lo,x
    sta view_pointer
    lda effects_hi,x
    sta view_pointer+1
    ldy #0
    lda (view_pointer),y
    tax
    lda #1
    sta voice_frames,x            ; so the first step starts on this frame
    jsr voice_advance
skip:
  inc event
  lda bits
  bne next_event
  rts
.endproc

;; In: X = voice, which is kept
.proc voice_update
  dec voice_frames,x
  beq voice_start_step

  ldy #0
  lda voice_slide,x
  bpl :+
    dey
: clc
  adc voice_period_lo,x
  sta voice_period_lo,x
  tya
  adc voice_period_hi,x
  ldy voice_registers,x
  cmp voice_period_hi,x
  beq :+                          ; writing the high byte clicks, so only if it changed
    sta voice_period_hi,x
    sta APU_PERIOD_HI,y
: lda voice_period_lo,x
  sta APU_PERIOD_LO,y
  rts
.endproc

;; In: X = voice, which is kept
.proc voice_start_step
  lda voice_next_lo,x
  sta view_pointer
  lda voice_next_hi,x
  sta view_pointer+1
  ldy #0
  lda (view_pointer),y
  sta voice_frames,x
  bne sounding
    ldy voice_registers,x
    lda #VOLUME_HELD
    sta APU_VOLUME,y
    rts

sounding:
  ldy #4
  lda (view_pointer),y
  sta voice_slide,x
  dey
  lda (view_pointer),y
  sta voice_period_hi,x
  dey
  lda (view_pointer),y
  sta voice_period_lo,x
  dey
  lda (view_pointer),y
  ldy voice_registers,x
  sta APU_VOLUME,y
  lda voice_period_lo,x
  sta APU_PERIOD_LO,y
  lda voice_period_hi,x
  sta APU_PERIOD_HI,y
  lda #STEP_SIZE
  falls_into voice_advance
.endproc

;; Makes the voice's next step the one A bytes past view_pointer.
;; In: X = voice, which is kept
.proc voice_advance
  clc
  adc view_pointer
  sta voice_next_lo,x
  lda view_pointer+1
  adc #0
  sta voice_next_hi,x
  rts
.endproc

.rodata
voice_registers: .byte APU_PULSE_1, APU_PULSE_2, APU_NOISE
