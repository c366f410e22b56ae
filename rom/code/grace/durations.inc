; The sizes of the windows. Each is written once, in milliseconds; define its
; name before this file, or with -D, to change it.

;; Gives `name` a value unless it has one already.
.macro setting name, default
  .ifndef name
    name = default
  .endif
.endmacro

;; Defines `ticks` as the whole number of ticks nearest to the setting `ms`.
.macro duration ticks, ms, default
  setting ms, default
  ticks = (ms * TICK_HZ + 500) / 1000
  .if ms < 0 || ticks > 255
    .error .concat(.string(ms), " must come to between 0 and 255 ticks, to fit its byte")
  .endif
.endmacro

.ifndef TICK_HZ
  TICK_HZ = 60
.endif

duration PROTECT_TICKS, PROTECT_MS, 1000
