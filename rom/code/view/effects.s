; The sound of each event, in the format that sound.s plays.

DUTY_THIN   = %00000000
DUTY_REEDY  = %01000000
DUTY_HOLLOW = %10000000

;; A step on a pulse. A negative slide raises the pitch.
.macro tone frames, duty, volume, hertz, slide
  .byte frames, duty | VOLUME_HELD | volume
  .word 1789773 / (16 * hertz) - 1
  .byte <(slide)
.endmacro

;; A step on the noise. Its pitch runs from 0, a hiss, to 15, a rumble.
.macro noise frames, volume, pitch
  .byte frames, VOLUME_HELD | volume, pitch, 0, 0
.endmacro

.rodata

; In the order of the events.
.define EFFECTS effect_land, effect_jump, effect_slam, effect_coin, effect_heal, effect_respawn, effect_hurt, effect_down, effect_door, effect_game_over, effect_cursor, effect_choice
effects_lo: .lobytes EFFECTS
effects_hi: .hibytes EFFECTS
.assert effects_hi - effects_lo = EVENT_COUNT, error, "an effect for each event"

effect_land:
  .byte VOICE_NOISE
  noise 2, 5, 11
  noise 2, 2, 12
  .byte 0

effect_jump:
  .byte VOICE_PLAYER
  tone 4, DUTY_HOLLOW, 8, 294, -24
  tone 4, DUTY_HOLLOW, 5, 466, -14
  tone 2, DUTY_HOLLOW, 2, 622, -8
  .byte 0

effect_slam:
  .byte VOICE_NOISE
  noise 3, 11, 13
  noise 4, 7, 14
  noise 6, 3, 15
  .byte 0

effect_coin:
  .byte VOICE_WORLD
  tone 2, DUTY_REEDY, 8, 1175, 0
  tone 2, DUTY_REEDY, 8, 1480, 0
  tone 4, DUTY_REEDY, 7, 1760, 0
  tone 5, DUTY_REEDY, 3, 1760, 0
  .byte 0

effect_heal:
  .byte VOICE_WORLD
  tone 4, DUTY_HOLLOW, 8, 587, 0
  tone 4, DUTY_HOLLOW, 8, 740, 0
  tone 4, DUTY_HOLLOW, 8, 988, 0
  tone 8, DUTY_HOLLOW, 4, 1175, 0
  .byte 0

effect_respawn:
  .byte VOICE_WORLD
  tone 3, DUTY_THIN, 5, 440, -20
  tone 3, DUTY_THIN, 6, 659, -12
  tone 4, DUTY_THIN, 3, 988, -6
  .byte 0

effect_hurt:
  .byte VOICE_PLAYER
  tone 3, DUTY_THIN, 13, 622, 40
  tone 4, DUTY_THIN, 10, 392, 50
  tone 4, DUTY_THIN, 5, 262, 60
  .byte 0

effect_down:
  .byte VOICE_PLAYER
  tone 4, DUTY_REEDY, 13, 523, 30
  tone 4, DUTY_REEDY, 11, 370, 45
  tone 5, DUTY_REEDY, 8, 262, 60
  tone 6, DUTY_REEDY, 4, 175, 80
  .byte 0

effect_door:
  .byte VOICE_WORLD
  tone 4, DUTY_REEDY, 9, 587, 0
  tone 4, DUTY_REEDY, 9, 880, 0
  tone 4, DUTY_REEDY, 9, 784, 0
  tone 8, DUTY_REEDY, 9, 1175, 0
  tone 8, DUTY_REEDY, 3, 1175, 0
  .byte 0

effect_game_over:
  .byte VOICE_WORLD
  tone 12, DUTY_HOLLOW, 9, 440, 0
  tone 12, DUTY_HOLLOW, 8, 349, 0
  tone 12, DUTY_HOLLOW, 7, 330, 0
  tone 16, DUTY_HOLLOW, 6, 220, 0
  tone 8, DUTY_HOLLOW, 2, 220, 0
  .byte 0

effect_cursor:
  .byte VOICE_PLAYER
  tone 3, DUTY_HOLLOW, 6, 880, 0
  .byte 0

effect_choice:
  .byte VOICE_PLAYER
  tone 3, DUTY_HOLLOW, 8, 587, 0
  tone 5, DUTY_HOLLOW, 6, 1175, 0
  .byte 0
