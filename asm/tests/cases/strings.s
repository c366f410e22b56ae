.byte .sprintf("%d%%", -5)             ; => 2D 35 25
.byte .sprintf("%04X|%x", $AB, $C)     ; => 30 30 41 42 7C 63
; ca65 pads a string on the other side from C.
.byte .sprintf("%-3s|%2.1s", "a", "bc") ; => 20 20 61 7C 62 20
.byte .sprintf("%+.2i%#x%#o", 1, 0, 8) ; => 2B 30 31 30 78 30 30 31 30
.byte .sprintf("%2.0c%c", 65, 66)      ; => 20 20 42
.byte .sprintf("%x", -10)              ; => 2D 61
.byte .string(::p::q), .string(2 * 6)  ; => 3A 3A 70 3A 3A 71 31 32
.ident(.sprintf("n%02u", 7)) = 9
.byte n07                              ; => 09

; ca65 numbers the last local name first.
.macro show
  .local first, second
  .byte .strlen(.string(first)), .strat(.string(first), 22)
.endmacro
show  ; => 17 31
show  ; => 17 33
