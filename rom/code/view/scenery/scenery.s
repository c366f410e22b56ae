; The background: its colours, the screens' pictures and the rooms.

.include "palette.s"
.include "picture.s"
.include "looks.s"
.include "changes.s"
.include "props.s"
