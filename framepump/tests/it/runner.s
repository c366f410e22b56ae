; A game for searching: run along a line of 41 places, and jump the pit at 20 to 23.

.segment "HEADER"
  .byte "NES", $1A, 2, 0

.zeropage
pad:     .res 1
state:
place:   .res 1
air:     .res 1                   ; ticks left of a jump
held:    .res 1                   ; A, as the last tick saw it
state_end:
work:    .res 1
work_end:
score:   .res 1

.code
.proc tick
  lda pad
  and #$80
  sta work
  ldx air
  beq standing
    dec air
    jmp run
standing:
  cmp held
  beq run
  bcc run
    ldx #JUMP_TICKS
    stx air
run:
  sta held
  lda pad
  and #3
  ldx place
  cmp #1
  bne left
    cpx #40
    beq done
    inc place
    rts
left:
  cmp #2
  bne done
    txa
    beq done
    dec place
done:
  rts
.endproc

; Each of these goes wrong on the third place.
.macro faulty name
name:
  jsr tick
  lda place
  cmp #3
  beq :+
  rts
:
.endmacro

  faulty reads_the_ppu
  lda $2002
  rts
  faulty keeps_score
  inc score
  rts
  faulty keeps_a_byte_under_the_stack
  inc $0100
  rts
  faulty hangs
spin: jmp spin

; Would move ever further, if scratch were carried from tick to tick.
leans_on_scratch:
  inc work
  lda work
  sta place
  rts

changes_what_it_pushed:
  pha
  tsx
  lda #9
  sta $0101,x
  pla
  sta place
  rts
