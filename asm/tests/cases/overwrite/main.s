.byte 1, 2, 3, 4, 5
.data
.byte $A, $B
.rodata
.word *
; => 01 01 80 0B 05
