; The medal code: a password of 20 characters that keeps the medals and the rooms
; reached. Players keep these, so the format may never change.
;
; Each character is five bits, highest first. The 100 bits are the par medal and the
; coin medal of each of CODE_ROOMS rooms, six bits of progress, and a CRC of ten.
; The progress is `rooms_open` plus `game_is_won`.

CODE_LENGTH = 20
CODE_ROOMS  = 42
PROGRESS_BITS  = 6
CHARACTER_BITS = 5
CRC_BITS       = 10
CRC_POLYNOMIAL = $233
.assert 2 * CODE_ROOMS + PROGRESS_BITS + CRC_BITS = CODE_LENGTH * CHARACTER_BITS, error, "the bits fill the code"

; The game's rooms that the code keeps.
KEPT_ROOMS = .min(ROOM_COUNT, CODE_ROOMS)

.rodata
; No I, L, O or U, which are easily taken for others.
code_letters: .byte "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
CODE_LETTERS = <(* - code_letters)

.bss
medal_code: .res CODE_LENGTH      ; indices into `code_letters`

; While a code is written or read.
code_place = scratch              ; the character in hand
code_bits  = scratch + 1          ; its bits that have been dealt with
code_crc   = scratch + 2          ; two bytes, with the ten bits at the top
code_value = scratch + 4

.code

;; Sets `medal_code` from the progress.
;; Clobbers: A, X, Y, scratch
.proc code_write
  jsr code_begin
next_room:
  lda #0
  cpy #KEPT_ROOMS
  bcs :+
    lda room_records,y
: .assert MEDAL_PAR = $80 && MEDAL_COINS = $40, error, "the medals are the top two bits"
  sta code_value
  jsr put_bit
  jsr put_bit
  iny
  cpy #CODE_ROOMS
  bne next_room

  lda rooms_open
  clc
  adc game_is_won
  cmp #1 << PROGRESS_BITS
  bcc :+
    lda #(1 << PROGRESS_BITS) - 1
: asl
  asl
  sta code_value
  ldy #PROGRESS_BITS
: jsr put_bit
  dey
  bne :-

  ; A CRC that takes in its own top bit only shifts.
  ldy #CRC_BITS
: lda code_crc+1
  sta code_value
  jsr put_bit
  dey
  bne :-
  rts

; Shifts the top bit of `code_value` into the code.
put_bit:
  ldx code_place
  asl code_value
  php
  lda medal_code,x
  rol
  and #CODE_LETTERS - 1
  sta medal_code,x
  plp
  jmp code_take_in
.endproc

;; Out: Z set if `medal_code` is a code
;; Clobbers: A, X, Y, scratch
.proc code_check
  jsr code_begin
  ldy #CODE_LENGTH * CHARACTER_BITS
: jsr code_get_bit
  dey
  bne :-
  lda code_crc
  ora code_crc+1
  rts
.endproc

;; Adds what a checked `medal_code` holds to the progress, so that no medal is lost to an older code.
;; Clobbers: A, X, Y, scratch
.proc code_read
  jsr code_begin
next_room:
  jsr code_get_bit
  jsr code_get_bit
  cpy #KEPT_ROOMS
  bcs skip
  lda room_records,y
  lsr code_value
  bcc :+
    and #MEDAL_PAR
    ora #MEDAL_COINS
    ora room_coins,y
: lsr code_value
  bcc :+
    ora #MEDAL_PAR
: sta room_records,y
skip:
  iny
  cpy #CODE_ROOMS
  bne next_room

  lda #0
  sta code_value
  ldy #PROGRESS_BITS
: jsr code_get_bit
  dey
  bne :-
  ldx code_value
  cpx #FIRST_LOCKED_ROOM + 1
  bcc :+
    dex
    lda #1
    sta game_is_won
: cpx #ROOM_COUNT
  bcc :+
    ldx #ROOM_COUNT
: cpx rooms_open
  bcc :+
    stx rooms_open
: jmp progress_tally
.endproc

;; Out: Y = 0
;; Clobbers: A
.proc code_begin
  lda #$FF                        ; not zeros, or twenty zeros would be a code
  sta code_crc+1
  lda #%11000000
  sta code_crc
  ldy #0
  sty code_place
  sty code_bits
  rts
.endproc

;; Shifts the code's next bit into `code_value`, from below.
;; Clobbers: A, X
.proc code_get_bit
  ldx code_place
  lda medal_code,x
  ldx code_bits
  and masks,x
  cmp #1
  php
  rol code_value
  plp
  jmp code_take_in

masks: .byte 16, 8, 4, 2, 1
.endproc

;; Adds a bit to the CRC, and moves on to the next.
;; In: carry = the bit
;; Clobbers: A
.proc code_take_in
  AT_THE_TOP = CRC_POLYNOMIAL << (16 - CRC_BITS)

  lda #0
  ror
  eor code_crc+1
  asl code_crc
  rol
  sta code_crc+1
  bcc :+
    eor #>AT_THE_TOP
    sta code_crc+1
    lda code_crc
    eor #<AT_THE_TOP
    sta code_crc
: inc code_bits
  lda code_bits
  eor #CHARACTER_BITS
  bne done
    sta code_bits
    inc code_place
done:
  rts
.endproc
