; All the routines. Include this in a code segment, after durations.inc and
; state.inc. They use no RAM but that state and the stack, and no hardware.
;
; A routine's cycles are its worst case, with its `rts` and without the `jsr`.
; Add one for each branch that your linker lays across a page.

.include "tick.s"
.include "damage.s"
.include "stagger.s"
.include "jump.s"
.include "dash.s"
.include "nudge.s"
