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
.define PLAYER_EFFECTS effect_skid, effect_nudge, effect_bump, effect_land, effect_jump, effect_land, effect_jump
.define WORLD_EFFECTS effect_warning, effect_shot, effect_dash, effect_slam, effect_cursor, effect_coin, effect_heal, effect_checkpoint
.define FATE_EFFECTS effect_respawn, effect_wound, effect_victory, effect_hurt, effect_down, effect_door, effect_game_over
.define FLOW_EFFECTS effect_undo, effect_cursor, effect_choice, effect_bump
.define EFFECTS PLAYER_EFFECTS, WORLD_EFFECTS, FATE_EFFECTS, FLOW_EFFECTS
effects_lo: .lobytes EFFECTS
effects_hi: .hibytes EFFECTS
.assert effects_hi - effects_lo = EVENT_COUNT, error, "an effect for each event"

effect_skid:
  .byte VOICE_NOISE
  noise 4, 3, 4
  .byte 0

effect_nudge:
  .byte VOICE_NOISE
  noise 2, 4, 6
  .byte 0

effect_bump:
  .byte VOICE_PLAYER
  tone 3, DUTY_HOLLOW, 8, 147, 60
  .byte 0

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

effect_warning:
  .byte VOICE_WORLD
  tone 8, DUTY_THIN, 4, 196, -14
  tone 8, DUTY_THIN, 5, 247, -12
  tone 8, DUTY_THIN, 6, 311, -10
  .byte 0

effect_shot:
  .byte VOICE_NOISE
  noise 2, 7, 8
  noise 4, 3, 10
  .byte 0

effect_dash:
  .byte VOICE_NOISE
  noise 2, 6, 7
  noise 4, 9, 5
  noise 3, 5, 3
  noise 3, 2, 2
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

effect_checkpoint:
  .byte VOICE_WORLD
  tone 4, DUTY_HOLLOW, 8, 784, 0
  tone 2, DUTY_HOLLOW, 2, 784, 0
  tone 8, DUTY_HOLLOW, 8, 1175, 0
  tone 6, DUTY_HOLLOW, 3, 1175, 0
  .byte 0

effect_respawn:
  .byte VOICE_WORLD
  tone 3, DUTY_THIN, 5, 440, -20
  tone 3, DUTY_THIN, 6, 659, -12
  tone 4, DUTY_THIN, 3, 988, -6
  .byte 0

effect_wound:
  .byte VOICE_NOISE
  noise 3, 15, 6
  noise 6, 12, 11
  noise 8, 8, 13
  noise 10, 4, 14
  .byte 0

effect_victory:
  .byte VOICE_WORLD
  tone 5, DUTY_REEDY, 10, 440, 0
  tone 5, DUTY_REEDY, 10, 587, 0
  tone 5, DUTY_REEDY, 10, 740, 0
  tone 8, DUTY_REEDY, 10, 880, 0
  tone 6, DUTY_REEDY, 4, 880, 0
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

effect_undo:
  .byte VOICE_PLAYER
  tone 2, DUTY_HOLLOW, 4, 880, 8
  tone 4, DUTY_HOLLOW, 6, 622, 14
  tone 4, DUTY_HOLLOW, 9, 466, 24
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
