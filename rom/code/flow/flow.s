; All that happens between ticks: the main loop, menus, options and undo.

.include "main.s"
.include "options.s"
.include "records.s"
.include "run.s"
.include "play.s"
.include "undo.s"
.include "menus.s"
.include "password.s"
.include "demo.s"
