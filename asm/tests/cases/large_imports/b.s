.export MASK = $80000001
.export SPEED = -6
