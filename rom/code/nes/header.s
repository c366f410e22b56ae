; The NES 2.0 header and the CPU's vectors.

.segment "HEADER"
  .byte "NES", $1A
  .byte 2                         ; PRG, in 16 KiB
  .byte 1                         ; CHR, in 8 KiB
  .byte %00000001                 ; mapper 0, vertical mirroring
  .byte %00001000                 ; NES 2.0
  .byte 0, 0, 0, 0                ; no submapper, no RAM on the board
  .byte 2                         ; multi-region
  .byte 0, 0
  .byte 1                         ; standard pads

.segment "VECTORS"
  .addr nmi, reset, irq
