; What the ending reports of a run: its time, its deaths and whether it had help.
; The counts are kept as text, so that showing them costs no division.

TIME_LENGTH   = 5
DEATHS_LENGTH = 3

.zeropage
records:
run_time:   .res TIME_LENGTH      ; minutes, a colon and seconds
run_deaths: .res DEATHS_LENGTH
RECORDS_LENGTH = <(* - records)

.bss
run_ticks:     .res 1             ; played of the second that is running
deaths_before: .res DEATHS_LENGTH ; before the latest, since a count that has stopped at 999 must not go down
run_assisted:  .res 1             ; 1 once a tick has been played with an assist

.code

;; Clobbers: A, X
.proc records_clear
  ldx #RECORDS_LENGTH - 1
: lda lowest_records,x
  sta records,x
  dex
  bpl :-
  lda #0
  sta run_ticks
  sta run_assisted
  rts
.endproc

;; Clobbers: A, X, scratch
.proc records_count_death
  .repeat ::DEATHS_LENGTH, place
    lda run_deaths + place
    sta deaths_before + place
  .endrepeat
  lda #run_deaths - records
  ldx #run_deaths - records + DEATHS_LENGTH - 1
  bne record_raise                ; always
.endproc

;; Clobbers: A
.proc records_uncount_death
  .repeat ::DEATHS_LENGTH, place
    lda deaths_before + place
    sta run_deaths + place
  .endrepeat
  rts
.endproc

;; The time is in ticks, so a run takes the same time in every region.
;; Clobbers: A, X, scratch
.proc records_count_tick
  jsr par_count_tick
  lda option_slow
  ora option_protection
  beq :+
    lda #1
    sta run_assisted
: inc run_ticks
  lda run_ticks
  cmp #TICK_HZ
  beq :+
    rts
: lda #0
  sta run_ticks
  .assert run_time = records, error, "A is the offset of the time"
  ldx #TIME_LENGTH - 1
  falls_into record_raise
.endproc

;; Adds one to a count, unless it is at its highest.
;; In: A and X = the offsets in `records` of its first and last character
;; Clobbers: A, X, scratch
.proc record_raise
  first = scratch
  last = scratch + 1

  sta first
  stx last
find_digit:
  lda records,x
  cmp highest_records,x
  bcc raise_digit
  cpx first
  beq done
  dex
  bpl find_digit                  ; always

raise_digit:
  inc records,x
lower_the_rest:
  cpx last
  beq done
  inx
  lda lowest_records,x
  sta records,x
  bne lower_the_rest              ; always
done:
  rts
.endproc

.rodata
lowest_records:  .byte "00:00", "000"
highest_records: .byte "99:59", "999"
