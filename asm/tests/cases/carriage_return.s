nop ; in ca65 a lone carriage return does not end a commentbrk
rts
; => EA 60
