; All that moves.

.include "sheets.inc"
.include "oam.s"
.include "things.s"
.include "hero.s"
.include "hazards.s"
.include "furniture.s"
.include "boss.s"
.include "blasts.s"
.include "puffs.s"
.include "scenes.s"
