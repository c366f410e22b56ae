; Music and effects. Like the view, this reads the game and never writes it.

.include "voices.s"
.include "effects.s"
