; A symbol that is made from later ones takes its size from the addresses in it alone.
.zeropage
first: .res 1
.code
.byte near & $F0  ; => 30
.word far & $F00  ; => 00 0F
near = first + STEP
far = here - 16
STEP = 300
here: nop         ; => EA
