; ld65 reads an exported constant as an unsigned number, even a negative one.
.import MASK, SPEED
lda #<(MASK / $1000000)     ; => A9 80
lda #<(MASK .mod 7)         ; => A9 03
.dword MASK                 ; => 01 00 00 80
.byte MASK > 0              ; => 01
.dword SPEED                ; => FA FF FF FF
.byte <SPEED, <(SPEED / 3)  ; => FA 53
