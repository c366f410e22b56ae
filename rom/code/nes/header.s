; The NES 2.0 header and the CPU's vectors.

.segment "HEADER"
  .byte "NES", $1A
  .byte 2                         ; PRG, in 16 KiB
  .byte CHR_BANKS                 ; CHR, in 8 KiB
  .byte %00110001                 ; mapper 3, vertical mirroring
  .byte %00001000                 ; NES 2.0
  .byte $20                       ; submapper 2: the board has bus conflicts
  .byte 0, 0, 0                   ; and no RAM
  .byte 2                         ; multi-region
  .byte 0, 0
  .byte 1                         ; standard pads

.segment "VECTORS"
  .addr nmi, reset, irq
