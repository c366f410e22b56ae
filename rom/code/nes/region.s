; Tells the three consoles apart by the CPU cycles between two NMIs.

.enum
  REGION_NTSC
  REGION_PAL
  REGION_DENDY
.endenum

NTSC_FRAME_CYCLES  = 29780
PAL_FRAME_CYCLES   = 33247
DENDY_FRAME_CYCLES = 35464

.zeropage
region:    .res 1
nmi_count: .res 1                 ; goes up by one at the end of each NMI

.code

;; Turns the NMI on and sets `region`. Takes two frames.
;; Clobbers: A, X, Y
.proc region_detect
  ; One lap is 256 turns of the counting loop. The three frames end well inside
  ; three different laps, which leaves slack for an emulator's errors.
  LAP_CYCLES = 256 * 11 + 1       ; 11 cycles a turn, and one more for the turn with `iny`
  NTSC_LAPS = NTSC_FRAME_CYCLES / LAP_CYCLES
  .assert PAL_FRAME_CYCLES / LAP_CYCLES = NTSC_LAPS + REGION_PAL, error, "PAL is not one lap longer"
  .assert DENDY_FRAME_CYCLES / LAP_CYCLES = NTSC_LAPS + REGION_DENDY, error, "Dendy is not two laps longer"

  lda #CTRL_NMI
  sta PPUCTRL
  lda nmi_count
align:
  cmp nmi_count                   ; the count must start just after an NMI
  beq align

  lda nmi_count
  ldx #0
  ldy #<-NTSC_LAPS                ; so that the laps end as a REGION_
count:
  inx
  bne :+
    iny
: cmp nmi_count
  beq count
  same_page_as count

  ; An overclocked console is none of the three; it most likely shows 60 Hz.
  cpy #REGION_DENDY + 1
  bcc :+
    ldy #REGION_NTSC
: sty region
  rts
.endproc
