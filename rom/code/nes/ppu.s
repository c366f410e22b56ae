; The NMI handler, and the queue of writes that it uploads.
;
; The queue is a list of runs: a length, the PPU address (high byte first), and
; the bytes. All drawing goes through here, even while the screen is off.

; The upload costs 15 cycles a byte, headers included, and must fit into the
; shortest vblank beside the sprites' DMA and the handler's own work.
QUEUE_SIZE = 100
RUN_HEADER_SIZE = 3
.assert QUEUE_SIZE * 15 + 514 + 150 <= 2273, error, "a full queue outlasts NTSC's vblank"

.segment "OAM"
oam: .res 256
.assert <oam = 0, error, "DMA copies a whole page"

.zeropage
frame_ready:  .res 1              ; non-zero while `oam` and the queue wait for the NMI
queue_length: .res 1
ppu_mask:     .res 1              ; for the next picture; 0 turns the screen off

.bss
queue: .res QUEUE_SIZE

.code

;; Hands the frame to the NMI, and returns once that has uploaded it.
;; Clobbers: A
.proc ppu_present
  inc frame_ready
wait:
  lda frame_ready
  bne wait
  rts
.endproc

;; Adds a run to the queue. The caller stores its bytes from `queue,x` on.
;; In: A = length, X = high byte of the PPU address, Y = its low byte
;; Out: X = index of the run's first byte
;; Clobbers: A, Y
.proc queue_run
  pha
  txa
  ldx queue_length
  sta queue+1,x
  tya
  sta queue+2,x
  pla
  sta queue,x
  inx
  inx
  inx
  stx queue_length
  clc
  adc queue_length                ; A is still the run's length
  sta queue_length
  rts
.endproc

.proc nmi
  pha
  lda frame_ready
  beq done                        ; a late frame: show the last one again
  txa
  pha
  tya
  pha

  ; Sprites first: a PAL console takes them only early in vblank.
  ldx #0                          ; also where the queue's first run is
  stx OAMADDR
  lda #>oam
  sta OAMDMA

  bit PPUSTATUS                   ; so that PPUADDR takes a high byte next
  jmp check_for_run
next_run:
  ldy queue,x
  lda queue+1,x
  sta PPUADDR
  lda queue+2,x
  sta PPUADDR
  inx
  inx
  inx
next_byte:
  lda queue,x
  sta PPUDATA
  inx
  dey
  bne next_byte
check_for_run:
  cpx queue_length
  bcc next_run

  ; A write to PPUADDR spoils the scroll and the choice of nametable, so these come last.
  lda #CTRL_NMI | CTRL_TALL_SPRITES
  sta PPUCTRL
  lda ppu_mask
  sta PPUMASK
  lda #0
  sta PPUSCROLL
  sta PPUSCROLL
  sta queue_length
  sta frame_ready

  pla
  tay
  pla
  tax
done:
  inc nmi_count
  pla
  rti
.endproc
