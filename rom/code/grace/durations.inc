; The sizes of the windows. Each is written once, in milliseconds; define its
; name before this file, or with -D, to change it.

;; Gives `name` a value unless it has one already.
.macro grace_setting name, default
  .ifndef name
    name = default
  .endif
.endmacro

;; Defines `ticks` as the whole number of ticks nearest to the setting `ms`.
.macro grace_duration ticks, ms, default
  grace_setting ms, default
  .if ms < 0 || ms > (256 * 1000 - 501) / TICK_HZ
    .error .concat(.string(ms), " must come to between 0 and 255 ticks, to fit its byte")
    ticks = 0
  .else
    ticks = (ms * TICK_HZ + 500) / 1000
  .endif
.endmacro

.ifndef TICK_HZ
  TICK_HZ = 60
.endif

grace_duration PROTECT_TICKS, PROTECT_MS, 1000
grace_duration DOWN_TICKS, DOWN_MS, 200
grace_duration HITSTOP_TICKS, HITSTOP_MS, 67
grace_duration KNOCKBACK_TICKS, KNOCKBACK_MS, 200
grace_duration COYOTE_TICKS, COYOTE_MS, 100
grace_duration BUFFER_TICKS, BUFFER_MS, 100
grace_duration DASH_TICKS, DASH_MS, 200
grace_duration COOLDOWN_TICKS, COOLDOWN_MS, 600
.if COOLDOWN_TICKS < DASH_TICKS
  .error "COOLDOWN_MS counts from the start of a dash, so it must be at least DASH_MS"
.endif

grace_setting NUDGE_PIXELS, 4
.ifndef NUDGE_GRID
  NUDGE_GRID = 16                 ; pixels to a side of the game's solid cells
.endif
.if NUDGE_PIXELS < 0 || NUDGE_PIXELS * 2 > NUDGE_GRID
  .error "NUDGE_PIXELS must be between 0 and half a cell"
.endif

; The player is hidden while this bit of `hurt_timer` is set.
FLICKER_BIT = %00000100
