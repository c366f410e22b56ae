.macpack cpu
lax = 1
.pushcpu
.setcpu "6502x"
.byte .cpu = CPU_6502X  ; => 01
lax ($10), y  ; => B3 10
sax $10, y    ; => 97 10
dcp $10, y    ; => DB 10 00
axs #lax      ; => CB 01
nop $1234, x  ; => 1C 34 12
jam           ; => 02
.popcpu
.byte .cpu = CPU_6502  ; => 01
