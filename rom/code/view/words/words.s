; What is written on the background: the HUD and the screens' words.

.include "text.s"
.include "fields.s"
.include "screens.s"
.include "pages.s"
.include "progress.s"
.include "story.s"
.include "hud.s"
.include "practice.s"
