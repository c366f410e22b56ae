; What each boss does in each phase. A phase repeats until the boss is wounded,
; so none ends by waiting. One pass through it is a round.

; How a boss looks.
.enum
  MOOD_CALM
  MOOD_WARNING
  MOOD_ATTACKING
  MOOD_FADED
  MOOD_OPEN
  MOOD_REELING
.endenum

;; Calls `entry` with each move's name, routine and mood. From MOVE_DAZED on, the
;; boss's touch does not hurt.
.macro each_move entry
  entry MOVE_REST,        boss_wait,         MOOD_CALM
  entry MOVE_RAGE,        boss_rage,         MOOD_WARNING     ; comes before each attack with the body
  entry MOVE_CHARGE,      warden_charge,     MOOD_ATTACKING
  entry MOVE_SPIT,        warden_spit,       MOOD_ATTACKING
  entry MOVE_LEAP,        warden_leap,       MOOD_ATTACKING
  entry MOVE_FLUTTER,     moth_flutter,      MOOD_CALM
  entry MOVE_SWOOP,       boss_swoop,        MOOD_ATTACKING
  entry MOVE_HUNT,        piston_hunt,       MOOD_CALM
  entry MOVE_SLAM,        piston_slam,       MOOD_ATTACKING
  entry MOVE_AIM,         storm_aim,         MOOD_ATTACKING
  entry MOVE_BURST,       storm_burst,       MOOD_ATTACKING
  entry MOVE_BOLTS,       boss_bolts,        MOOD_ATTACKING
  entry MOVE_GEYSER,      boss_geyser,       MOOD_ATTACKING
  entry MOVE_HOUND,       eclipse_hound,     MOOD_ATTACKING
  entry MOVE_AGAIN,       boss_wait,         MOOD_CALM        ; takes no time
  entry MOVE_DAZED,       boss_wait,         MOOD_OPEN
  entry MOVE_RISE,        piston_rise,       MOOD_CALM
  entry MOVE_FADE_LEFT,   storm_fade_left,   MOOD_FADED
  entry MOVE_FADE_RIGHT,  storm_fade_right,  MOOD_FADED
  entry MOVE_FADE_MIDDLE, storm_fade_middle, MOOD_FADED
  entry MOVE_REEL,        boss_reel,         MOOD_REELING     ; just wounded
  entry MOVE_VANISH,      boss_vanish,       MOOD_REELING
.endmacro

; Entries for `each_move`. The first numbers the moves, and the others make a table each.
moves_named .set 0
.macro move_name name, routine, mood
  name = moves_named
  moves_named .set moves_named + 1
.endmacro
.macro move_routine_lo name, routine, mood
  .byte <(routine - 1)            ; less one, for `jump_by_x`
.endmacro
.macro move_routine_hi name, routine, mood
  .byte >(routine - 1)
.endmacro
.macro move_mood name, routine, mood
  .byte mood
.endmacro

.rodata

each_move move_name
move_routines_lo: each_move move_routine_lo
move_routines_hi: each_move move_routine_hi
move_moods:       each_move move_mood

BOSS_PHASES = 3
LEAP_TICKS  = 32

;; A step is a move and its length in ticks.
.macro step move, ticks
  .byte move
  .pushseg
  .segment "LENGTHS"
  .byte ticks
  .popseg
.endmacro

;; A boss's row of `boss_first_steps`.
.macro phases first, second, third
  .byte boss_script::first - boss_script, boss_script::second - boss_script
  .byte boss_script::third - boss_script, boss_script::beaten - boss_script
.endmacro

.segment "LENGTHS"
boss_lengths:
.rodata

.proc boss_script
  RAGE_TICKS = WARNING_TICKS + 10
  SPIT_TICKS = WARNING_TICKS + 24
  BOLT_TICKS = WARNING_TICKS + 40
  FADE_TICKS = WARNING_TICKS + 26  ; it has arrived, as a ghost, for a warning's length
  JET_TICKS  = WARNING_TICKS + 12
  WALL_TICKS = 30                  ; it stands there for longer than a jump or a dash can dodge
  UNTIL_DONE = 255                 ; the move ends its own step

  step MOVE_VANISH, 0              ; step 0: there is no boss

warden_0:
  step MOVE_REST, 50
  step MOVE_RAGE, RAGE_TICKS
  step MOVE_CHARGE, UNTIL_DONE
  step MOVE_REST, WALL_TICKS
  step MOVE_DAZED, 150
  step MOVE_AGAIN, 0
  step MOVE_REEL, 40
warden_1:
  step MOVE_REST, 30
  step MOVE_SPIT, SPIT_TICKS
  step MOVE_SPIT, SPIT_TICKS
  step MOVE_RAGE, RAGE_TICKS
  step MOVE_CHARGE, UNTIL_DONE
  step MOVE_REST, WALL_TICKS
  step MOVE_DAZED, 120
  step MOVE_AGAIN, 0
  step MOVE_REEL, 40
warden_2:
  step MOVE_REST, 30
  step MOVE_RAGE, RAGE_TICKS
  step MOVE_LEAP, LEAP_TICKS
  step MOVE_REST, SPIT_TICKS
  step MOVE_SPIT, SPIT_TICKS
  step MOVE_RAGE, RAGE_TICKS
  step MOVE_CHARGE, UNTIL_DONE
  step MOVE_REST, WALL_TICKS
  step MOVE_DAZED, 100
  step MOVE_AGAIN, 0

moth_0:
  step MOVE_REST, 50
  step MOVE_FLUTTER, UNTIL_DONE
  step MOVE_GEYSER, JET_TICKS
  step MOVE_RAGE, RAGE_TICKS
  step MOVE_SWOOP, UNTIL_DONE
  step MOVE_DAZED, 220
  step MOVE_AGAIN, 0
  step MOVE_REEL, 40
moth_1:
  step MOVE_REST, 30
  step MOVE_GEYSER, JET_TICKS
  step MOVE_FLUTTER, UNTIL_DONE
  step MOVE_RAGE, RAGE_TICKS
  step MOVE_SWOOP, UNTIL_DONE
  step MOVE_FLUTTER, UNTIL_DONE
  step MOVE_DAZED, 190
  step MOVE_AGAIN, 0
  step MOVE_REEL, 40
moth_2:
  step MOVE_REST, 30
  step MOVE_GEYSER, JET_TICKS
  step MOVE_RAGE, RAGE_TICKS
  step MOVE_SWOOP, UNTIL_DONE
  step MOVE_FLUTTER, UNTIL_DONE
  step MOVE_BURST, SPIT_TICKS
  step MOVE_RAGE, RAGE_TICKS
  step MOVE_SWOOP, UNTIL_DONE
  step MOVE_DAZED, 160
  step MOVE_AGAIN, 0

; A slam that jams goes on to the next MOVE_DAZED.
piston_0:
  step MOVE_RISE, UNTIL_DONE
  step MOVE_REST, 50
  step MOVE_GEYSER, JET_TICKS
  step MOVE_HUNT, 130
  step MOVE_RAGE, RAGE_TICKS
  step MOVE_SLAM, UNTIL_DONE
  step MOVE_REST, 30
  step MOVE_AGAIN, 0
  step MOVE_DAZED, 180
  step MOVE_AGAIN, 0
  step MOVE_REEL, 40
piston_1:
  step MOVE_RISE, UNTIL_DONE
  step MOVE_GEYSER, JET_TICKS
  step MOVE_HUNT, 80
  step MOVE_RAGE, RAGE_TICKS
  step MOVE_SLAM, UNTIL_DONE
  step MOVE_REST, 40
  step MOVE_AGAIN, 0
  step MOVE_DAZED, 140
  step MOVE_AGAIN, 0
  step MOVE_REEL, 40
piston_2:
  step MOVE_RISE, UNTIL_DONE
  step MOVE_BOLTS, BOLT_TICKS
  step MOVE_GEYSER, JET_TICKS
  step MOVE_HUNT, 50
  step MOVE_RAGE, RAGE_TICKS
  step MOVE_SLAM, UNTIL_DONE
  step MOVE_REST, 40
  step MOVE_AGAIN, 0
  step MOVE_DAZED, 110
  step MOVE_AGAIN, 0

storm_0:
  step MOVE_REST, 50
  step MOVE_AIM, SPIT_TICKS
  step MOVE_FADE_LEFT, FADE_TICKS
  step MOVE_BOLTS, BOLT_TICKS
  step MOVE_FADE_RIGHT, FADE_TICKS
  step MOVE_BOLTS, BOLT_TICKS
  step MOVE_GEYSER, JET_TICKS
  step MOVE_FADE_MIDDLE, FADE_TICKS
  step MOVE_DAZED, 250
  step MOVE_AGAIN, 0
  step MOVE_REEL, 40
storm_1:
  step MOVE_FADE_LEFT, FADE_TICKS
  step MOVE_BOLTS, BOLT_TICKS
  step MOVE_AIM, SPIT_TICKS
  step MOVE_FADE_RIGHT, FADE_TICKS
  step MOVE_BOLTS, BOLT_TICKS
  step MOVE_AIM, SPIT_TICKS
  step MOVE_GEYSER, JET_TICKS
  step MOVE_FADE_MIDDLE, FADE_TICKS
  step MOVE_DAZED, 220
  step MOVE_AGAIN, 0
  step MOVE_REEL, 40
storm_2:
  step MOVE_FADE_LEFT, FADE_TICKS
  step MOVE_BURST, SPIT_TICKS
  step MOVE_RAGE, RAGE_TICKS
  step MOVE_SWOOP, UNTIL_DONE
  step MOVE_BOLTS, BOLT_TICKS
  step MOVE_RAGE, RAGE_TICKS
  step MOVE_SWOOP, UNTIL_DONE
  step MOVE_GEYSER, JET_TICKS
  step MOVE_FADE_MIDDLE, FADE_TICKS
  step MOVE_BURST, SPIT_TICKS
  step MOVE_DAZED, 200
  step MOVE_AGAIN, 0

eclipse_0:
  step MOVE_REST, 50
  step MOVE_HOUND, 48
  step MOVE_FADE_LEFT, FADE_TICKS
  step MOVE_RAGE, RAGE_TICKS
  step MOVE_SWOOP, UNTIL_DONE
  step MOVE_AIM, SPIT_TICKS
  step MOVE_FADE_MIDDLE, FADE_TICKS
  step MOVE_DAZED, 220
  step MOVE_AGAIN, 0
  step MOVE_REEL, 40
eclipse_1:
  step MOVE_FADE_RIGHT, FADE_TICKS
  step MOVE_FLUTTER, UNTIL_DONE
  step MOVE_HOUND, 64
  step MOVE_RAGE, RAGE_TICKS
  step MOVE_SWOOP, UNTIL_DONE
  step MOVE_BOLTS, BOLT_TICKS
  step MOVE_FADE_MIDDLE, FADE_TICKS
  step MOVE_BURST, SPIT_TICKS
  step MOVE_DAZED, 200
  step MOVE_AGAIN, 0
  step MOVE_REEL, 40
eclipse_2:
  step MOVE_FADE_LEFT, FADE_TICKS
  step MOVE_HOUND, 48
  step MOVE_RAGE, RAGE_TICKS
  step MOVE_SWOOP, UNTIL_DONE
  step MOVE_BURST, SPIT_TICKS
  step MOVE_RAGE, RAGE_TICKS
  step MOVE_SWOOP, UNTIL_DONE
  step MOVE_BOLTS, BOLT_TICKS
  step MOVE_FADE_MIDDLE, FADE_TICKS
  step MOVE_HOUND, 80
  step MOVE_DAZED, 180
  step MOVE_AGAIN, 0

  step MOVE_REEL, 70              ; every boss's last wound leads here
beaten:
  step MOVE_VANISH, 1
  .assert * - boss_script <= 256, error, "a step is told by a byte"
.endproc

; By boss and wounds. The step before each but a boss's first is the reel that leads to it.
boss_first_steps:
  phases warden_0, warden_1, warden_2
  phases moth_0, moth_1, moth_2
  phases piston_0, piston_1, piston_2
  phases storm_0, storm_1, storm_2
  phases eclipse_0, eclipse_1, eclipse_2
.assert * - boss_first_steps = BOSS_COUNT * (BOSS_PHASES + 1), error, "a row for each boss"
