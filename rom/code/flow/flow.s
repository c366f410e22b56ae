; All that happens between ticks: the main loop, menus, options and undo.

.include "main.s"
.include "options.s"
.include "records.s"
.include "run.s"
.include "play.s"
.include "last_footing.s"
.include "undo.s"
.include "takeback.s"
.include "menus.s"
.include "quit.s"
.include "password.s"
.include "demo.s"
