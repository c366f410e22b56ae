label:
.faraddr $123456, label              ; => 56 34 12 00 80 00
.bankbytes $123456                   ; => 12
.word .hiword($12345678), .loword(-1)  ; => 34 12 FF FF
.byte <.bank(label + 1)              ; => 03
.byte 1 << 64, 1 << -1               ; => 00 00
; The linker uses six bits of a count, and swaps two bytes whatever lies above them.
.word label >> 65                    ; => 00 40
.dbyt label * 3                      ; => 80 00
; After a branch, parentheses only group.
bne (label + 1)                      ; => D0 ED
.proc short: zeropage
.endproc
.byte .blank({}) + 0ABh              ; => AC
