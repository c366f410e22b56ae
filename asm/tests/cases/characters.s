.charmap 'A', 1
.charmap 0, $FF
.byte "AB", 'A', .strat("A", 0)  ; => 01 42 01 01
.asciiz "A"                      ; => 01 00
; The character to be mapped is itself mapped.
.charmap 'A', 7
.byte "A"                        ; => 01
.byte .sprintf("%c", $41)        ; => 01
.byte .match('B', 66), .xmatch('B', 'B')  ; => 00 01
.byte "\n"                       ; => 5C 6E
.feature string_escapes
.byte "\n\x41\"\\\x00"           ; => 0A 01 22 5C FF
