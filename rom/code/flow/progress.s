; What outlasts a run: the rooms that have been reached, and each one's medals.
;
; A room has two medals: one for leaving it with all its coins, and one for leaving
; it within its par time. The last world is locked until the game before it is won,
; and the best visits to its rooms add up to LOCK_COINS coins.

; The bits of a room's record.
MEDAL_PAR   = %10000000
MEDAL_COINS = %01000000
BEST_COINS  = %00001111           ; the most that one visit has brought out

MEDAL_NEWS_TICKS = 2 * TICK_HZ

.zeropage
par_left: .res 1                  ; seconds, rounded up; 0 once the par time is past

.segment "LOW"
room_records: .res ROOM_COUNT

.bss
par_ticks:   .res 1               ; played of the second that is running
medals_new:  .res 1               ; those that the last door gave for the first time
medal_timer: .res 1               ; ticks for which they are still news
rooms_open:  .res 1               ; how many can be chosen, from the first
game_is_won: .res 1               ; 1 once the way to the locked world has been played
treasure:    .res 1               ; the sum of the rooms' BEST_COINS

.code

;; Clobbers: A
.proc progress_init
  lda #1
  sta rooms_open
  rts
.endproc

;; Lets `room` be chosen from now on, and those before it.
;; Clobbers: A, X
.proc progress_reach
  ldx room
  cpx rooms_open
  bcc done
  cpx #FIRST_LOCKED_ROOM
  bcc :+
    lda #1
    sta game_is_won
: inx
  stx rooms_open
done:
  rts
.endproc

;; Clobbers: A, X
.proc progress_win
  lda #1
  sta game_is_won
  falls_into progress_tally
.endproc

;; Adds up the treasure, and opens the locked world if that is enough.
;; Clobbers: A, X
.proc progress_tally
  lda #0
  sta treasure
  ldx #ROOM_COUNT
next_room:
  lda room_records-1,x
  and #BEST_COINS
  clc
  adc treasure
  sta treasure
  dex
  bne next_room

  cmp #LOCK_COINS
  bcc done
  lda game_is_won
  beq done
  lda rooms_open
  cmp #FIRST_LOCKED_ROOM
  bne done
  cmp #ROOM_COUNT
  bcs done                        ; the cartridge has no such world
  inc rooms_open
done:
  rts
.endproc

;; Clobbers: A, X
.proc par_restart
  ldx room
  lda room_par,x
  sta par_left
  lda #0
  sta par_ticks
  rts
.endproc

;; Call it before each tick. The tick that ends the last second is still in time.
;; Clobbers: A
.proc par_count_tick
  lda medal_timer
  beq :+
    dec medal_timer
: lda par_ticks
  cmp #TICK_HZ
  bcc count
  lda #0
  sta par_ticks
  lda par_left
  beq count
  dec par_left
count:
  inc par_ticks
  rts
.endproc

;; Records a visit that has reached the door.
;; Clobbers: A, X, Y, scratch
.proc medals_award
  taken = scratch
  record = scratch + 1

  ldy #0
  lda coins_taken
count_coins:
  lsr
  bcc :+
    iny
: cmp #0
  bne count_coins
  sty taken

  ldx room
  lda room_records,x
  and #BEST_COINS
  cmp taken
  bcs :+
    tya
: cpy coin_count
  bne :+
    ora #MEDAL_COINS
: ldy par_left
  beq :+
    ora #MEDAL_PAR
: sta record
  lda room_records,x
  and #MEDAL_PAR | MEDAL_COINS
  ora record
  tay
  eor room_records,x
  and #MEDAL_PAR | MEDAL_COINS
  sta medals_new
  beq :+
    raise frame_events, EVENT_MEDAL
    lda #MEDAL_NEWS_TICKS
: sta medal_timer
  tya
  sta room_records,x
  jmp progress_tally
.endproc
