; All that moves.

.include "oam.s"
.include "hero.s"
.include "things.s"
.include "boss.s"
.include "puffs.s"
.include "scenes.s"
