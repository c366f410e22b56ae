.macro load operand
  .if .match(.left(1, {operand}), #)
    lda #<(.right(.tcount({operand}) - 1, {operand}))
  .else
    lda operand
  .endif
.endmacro
load #$1234 + 1  ; => A9 35
load {$10, x}    ; => B5 10

.byte .mid(2, 3, {1, 2, 3, 4})          ; => 02 03
.byte .mid(101, 1, 7 8)                 ; => 07
.byte .left(-1, 5) .right(9, 6)         ; => 06
.byte .tcount({}), .tcount({(a), y})    ; => 00 05
.byte .match(p, q), .xmatch(p, q), .match(p, @p), .match({1 2}, 1)  ; => 01 00 00 00
.byte .match(&&, .and), .match(.word, .addr), .match([, ]), .xmatch(:+, :--)  ; => 01 00 00 01
.byte .match(x, y), .match(z:, a:), .match(., .)  ; => 00 00 01

.ifblank .left(0, 1)
  nop  ; => EA
.endif
