.macpack generic
.macpack longbranch
near: add #1   ; => 18 69 01
  sub $10, x   ; => 38 F5 10
  ble near     ; => F0 F8 90 F6
  bgt near     ; => F0 02 B0 F2
  jeq near     ; => F0 F0
  jcs below    ; => 90 03 4C 15 80
below:
  jmi $1234    ; => 10 03 4C 34 12
  .zeropage
other: .res 1
  .code
  jvc other    ; => 70 03 4C 10 00

; The short form reaches back 125 bytes, though a branch could go one further.
.org $100
far:
.org $100 + 125
  jne far      ; => D0 81
.org $100 + 126
  jne far      ; => F0 03 4C 00 01
