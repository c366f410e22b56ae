; What is written on the background: the HUD and the screens' words.

.include "text.s"
.include "screens.s"
.include "hud.s"
