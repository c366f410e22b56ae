.export ROM_SIZE = 18
.import __DATA_LOAD__, __DATA_RUN__, __ROM_FILEOFFS__, LAST
; => 11 11
.word __DATA_LOAD__, __DATA_RUN__      ; => 0C 80 18 02
.word __ROM_FILEOFFS__, LAST           ; => 02 00 10 80
.byte <.bank(moved)                    ; => 02 22 22 22
.data
moved: jmp moved                       ; => 4C 18 02
.res 1                                 ; => 22 22 22
