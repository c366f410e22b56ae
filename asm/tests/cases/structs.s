.struct Point
  across .word
  down   .byte
.endstruct
.byte Point::down, .sizeof(Point), .sizeof(Point::across)  ; => 02 03 02

.struct Actor
  .byte 2
  path .tag Point 3
  .union
    speed .dword
    .struct
      low  .addr
      high .faraddr
    .endstruct
  .endunion
  .struct Inner
    first .res 4
  .endstruct
  last .dbyt
.endstruct
.byte Actor::path, .sizeof(Actor::path)      ; => 02 09
.byte Actor::speed, Actor::low, Actor::high  ; => 0B 0B 0D
.byte Actor::Inner::first, Actor::last       ; => 00 14

; One with no name has its members outside, and `.org` moves them.
.macro member name
  name .byte
.endmacro
.struct
  .org $2000
  control .byte
  .if 0
    skipped .word
  .endif
  member mask
.endstruct
sta mask  ; => 8D 01 20

points: .tag Point, 2  ; => EE EE EE EE EE EE
.byte .sizeof(points)  ; => 06

.macro two_more
  second
  third
.endmacro
.enum Order
  first = 5
  two_more
.endenum
.byte Order::third  ; => 07
