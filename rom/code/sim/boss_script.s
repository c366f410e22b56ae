; What the boss does in each phase. A phase repeats until the boss is wounded, so
; none ends by waiting. Each ends in a charge at the wall, which opens its shell.

.enum
  MOVE_REST
  MOVE_RAGE                       ; the warning before a charge or a leap
  MOVE_CHARGE                     ; until the wall
  MOVE_SPIT
  MOVE_LEAP                       ; forwards, and it lands with a shot each way
  MOVE_AGAIN                      ; takes no time
  MOVE_DAZED                      ; from here on, its touch does not hurt
  MOVE_REEL                       ; just wounded
  MOVE_VANISH
.endenum

BOSS_PHASES = 3
LEAP_TICKS  = 32

;; A step is a move and its length in ticks.
.macro step move, ticks
  .byte move, ticks
.endmacro
BOSS_STEP_SIZE = 2

.rodata

.proc boss_script
  RAGE_TICKS = WARNING_TICKS + 10
  SPIT_TICKS = WARNING_TICKS + 24

  step MOVE_VANISH, 0              ; step 0: there is no boss

first:
  step MOVE_REST, 50
  step MOVE_RAGE, RAGE_TICKS
  step MOVE_CHARGE, 255
  step MOVE_DAZED, 150
  step MOVE_AGAIN, 0

  step MOVE_REEL, 40
second:
  step MOVE_REST, 30
  step MOVE_SPIT, SPIT_TICKS
  step MOVE_SPIT, SPIT_TICKS
  step MOVE_RAGE, RAGE_TICKS
  step MOVE_CHARGE, 255
  step MOVE_DAZED, 120
  step MOVE_AGAIN, 0

  step MOVE_REEL, 40
third:
  step MOVE_REST, 30
  step MOVE_RAGE, RAGE_TICKS
  step MOVE_LEAP, LEAP_TICKS
  step MOVE_REST, SPIT_TICKS
  step MOVE_SPIT, SPIT_TICKS
  step MOVE_RAGE, RAGE_TICKS
  step MOVE_CHARGE, 255
  step MOVE_DAZED, 100
  step MOVE_AGAIN, 0

  step MOVE_REEL, 70
last:
  step MOVE_VANISH, 1
.endproc

; By wounds. The step before each but the first is the reel that leads to it.
boss_first_steps:
  .byte boss_script::first - boss_script, boss_script::second - boss_script
  .byte boss_script::third - boss_script, boss_script::last - boss_script
.assert * - boss_first_steps = BOSS_PHASES + 1, error, "a first step for each count of wounds"

boss_charge_speeds: .byte 2, 3, 3 ; pixels a tick

; Pixels above the floor, by `boss_timer`.
leap_heights:
  .repeat LEAP_TICKS + 1, tick
    .byte tick * (LEAP_TICKS - tick) / 8
  .endrepeat
