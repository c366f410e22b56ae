; Ledges. A crumbling one shakes once it is trodden on, falls away, and comes back.

.assert CRUMBLE_TICKS + CRUMBLED_TICKS < 255, error, "a crumbling ledge's timer is a byte"

.code

;; Puts a foot on a cell from above.
;; In: A = the cell
;; Out: carry set if it is a ledge that bears the foot
;; Clobbers: A, X
.proc ledge_tread
  eor #CELL_CRUMBLING
  cmp #CELL_LEDGE - CELL_CRUMBLING
  beq done                        ; carry is set
  bcs no_ledge
  tax
  lda crumble_timer,x
  bne :+
    inc crumble_timer,x
    raise sim_events, EVENT_CRUMBLE
: lda #CRUMBLE_TICKS
  cmp crumble_timer,x
done:
  rts
no_ledge:
  clc
  rts
.endproc

;; Clobbers: A, X
.proc ledges_update
  ldx crumble_count
  beq done
next_ledge:
  lda crumble_timer-1,x
  beq skip
  inc crumble_timer-1,x
  cmp #CRUMBLE_TICKS + CRUMBLED_TICKS
  bcc skip
    lda #0
    sta crumble_timer-1,x
skip:
  dex
  bne next_ledge
done:
  rts
.endproc

;; Clobbers: A, X
.proc ledges_mend
  lda #0
  ldx #MAX_CRUMBLES
next_ledge:
  sta crumble_timer-1,x
  dex
  bne next_ledge
  rts
.endproc
