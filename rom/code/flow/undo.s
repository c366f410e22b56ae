; Select takes back the last jump or dash.
;
; Only a tick knows whether it takes off, so the block is copied before every
; one that might. Of two copies, one is the snapshot and the other is the spare
; that gets written; a takeoff swaps them.

UNDOS_PER_ROOM = 3
grace_duration REWIND_TICKS, REWIND_MS, 500
UNDO_COPY_SIZE = <(sim_end - sim_start)

.zeropage
undos_left: .res 1
undo_ready: .res 1                ; non-zero while there is a snapshot
undo_hold:  .res 1                ; ticks for which play waits after an undo
undo_spare: .res 1                ; offset of the spare in `undo_copies`

.bss
undo_copies: .res 2 * UNDO_COPY_SIZE

.code

;; After an undo the player needs a moment to see where things are. The wait
;; takes the place of ticks, so the block stays as it was restored. Any press
;; ends it, and acts.
;; In: sim_pad
;; Out: Z clear if this tick is not to be played
;; Clobbers: A, X
.proc undo_wait
  lda undo_hold
  beq done
  lda pad_held
  eor #$FF
  and sim_pad
  ora kept_presses                ; half speed leaves a press here
  bne pressed
  lda sim_pad
  jsr sim_keep_presses            ; so that a release is seen
  dec undo_hold
  lda #1
  rts
pressed:
  lda #0
  sta undo_hold
done:
  rts
.endproc

;; Copies the block if grace/ could let this tick jump or dash. That is seldom so
;; for both ticks of a frame.
;; In: sim_pad
;; Clobbers: A, X
.proc undo_before_tick
  lda freeze_timer
  bne done
  lda health                      ; a respawn gives footing and a dash
  beq copy

  lda pad_held
  eor #$FF
  and sim_pad
  ora kept_presses
  tax
  and #BUTTON_B
  beq jump
  lda dash_cooldown
  cmp #2                          ; the tick takes one off first
  bcc copy
jump:
  txa
  and #BUTTON_A
  ora jump_buffer
  beq done
  lda on_ground
  ora coyote_timer
  bne copy
done:
  rts

copy:
  ldx undo_spare
  .repeat ::UNDO_COPY_SIZE, offset ; unrolled, at 8 cycles a byte
    lda sim_start + offset
    sta undo_copies + offset,x
  .endrepeat
  rts
.endproc

;; Clobbers: A
.proc undo_refill
  lda #UNDOS_PER_ROOM
  sta undos_left
  lda #0
  sta undo_hold
  falls_into undo_discard
.endproc

;; Clobbers: A
.proc undo_discard
  lda #0
  sta undo_ready
  rts
.endproc

;; Select acts after its tick, which keeps it alike in every region. A tick that
;; leaves the room or the life comes first, and leaves nothing to undo.
;; Clobbers: A, X, Y, scratch
.proc undo_after_tick
  test_event sim_events, EVENT_DOWN
  bne undo_discard
  test_event sim_events, EVENT_DOOR
  bne undo_discard

  lda sim_presses
  and #BUTTON_SELECT
  beq watch_for_takeoff
  lda undo_ready
  beq watch_for_takeoff
  lda undos_left
  bne undo_now

watch_for_takeoff:
  test_event sim_events, EVENT_JUMP
  bne keep
  test_event sim_events, EVENT_DASH
  beq done
keep:
  sta undo_ready
  ; Protection does not come back with an undo, so a takeoff that only it made
  ; safe would come back as a hit.
  lda hurt_timer
  beq swap
  lda sim_spared
  bne undo_discard
swap:
  lda undo_spare
  eor #UNDO_COPY_SIZE
  sta undo_spare
done:
  rts
.endproc

;; Clobbers: A, X, Y, scratch
.proc undo_now
  dec undos_left
  jsr undo_discard
  lda #REWIND_TICKS
  sta undo_hold
  raise frame_events, EVENT_UNDO

  lda undo_spare
  eor #UNDO_COPY_SIZE
  clc
  adc #<undo_copies
  ldx #>undo_copies
  bcc :+
    inx
: jmp sim_restore
.endproc
