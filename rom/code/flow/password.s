; Passwords, and the screen that takes one. Each stands for a world and a mode,
; and for nothing else. Players keep them, so none may ever change. The same
; screen takes a medal code.

PASSWORD_LENGTH = 5

.rodata
; No two of these look alike, and none looks like a digit.
password_letters: .byte "ACEKLMRTUY"
PASSWORD_LETTERS = <(* - password_letters)

; A world to a line, Normal first. Any two differ in at least three places.
passwords:
  .byte "CREAK", "ALERT"
  .byte "MURKY", "EARLY"
  .byte "METAL", "CRUEL"
  .byte "ULTRA", "REALM"
  .byte "TRULY", "KARMA"
PASSWORD_COUNT = WORLD_COUNT * MODE_COUNT
.assert * - passwords = PASSWORD_COUNT * PASSWORD_LENGTH, error, "a password for each world and mode"

.bss
password_typed:   .res PASSWORD_LENGTH ; indices into `password_letters`
password_refused: .res 1               ; 1 from a refusal until a letter changes
password_is_code: .res 1               ; 1 while the screen takes a medal code
code_is_accepted: .res 1               ; 1 for a frame: to check, read and write a code takes more than one
held_frames:      .res 1               ; until Up or Down, if it stays held, acts again

.code

;; Clobbers: A, X, Y, scratch
.proc password_enter
  jsr code_write                  ; a code that is typed over this one has less to change
  lda #0
  falls_into password_show
.endproc

;; In: A = 1 for the medal code, or 0
;; Clobbers: A, X
.proc password_show
  sta password_is_code
  lda #0
  sta password_refused
  lda #STATE_PASSWORD
  jmp scene_begin
.endproc

;; `menu_cursor` is the place being set. A goes on to the next, and from the
;; last one tries the password, as Start does from any.
.proc password_update
  lsr code_is_accepted
  bcs accept
  jsr scene_is_shown
  bcc done
  ldx password_is_code
  lda new_buttons
  and #BUTTON_SELECT
  bne other_kind
  lda new_buttons
  and #BUTTON_START
  bne try
  ldy lengths,x
  sty menu_count
  .assert BUTTON_A = $80 && BUTTON_B = $40, error, "BIT puts A in N, and B in V"
  bit new_buttons
  bvs leave
  bpl :+
    dey
    cpy menu_cursor
    beq try

: lda new_buttons
  and #BUTTONS_SIDEWAYS | BUTTON_A
  beq password_change_letter
  ldy menu_cursor
  and #BUTTON_LEFT                ; non-zero steps back
  jsr menu_step
  sty menu_cursor
done:
  rts

other_kind:
  raise frame_events, EVENT_CHOICE
  txa
  eor #1
  jmp password_show
leave:
  raise frame_events, EVENT_CHOICE
  jmp title_enter
try:
  txa
  beq password_try
  jsr code_check
  bne password_refuse
  inc code_is_accepted
  rts
accept:
  jsr code_read
  raise frame_events, EVENT_CHOICE
  jmp rooms_enter

lengths: .byte PASSWORD_LENGTH, CODE_LENGTH
.endproc

;; Up and Down repeat while they are held, since a code has 32 letters to go through.
;; In: X = password_is_code
;; Clobbers: A, X, Y, scratch
.proc password_change_letter
  FIRST_REPEAT  = 20              ; frames
  REPEAT_FRAMES = 5

  lda letter_counts,x
  sta menu_count
  lda typed_offsets,x
  clc
  adc menu_cursor
  tax
  jsr menu_presses
  bne pressed
  lda buttons
  and #BUTTON_UP | BUTTON_DOWN | BUTTONS_SIDEWAYS
  cmp #BUTTON_UP
  beq held
  cmp #BUTTON_DOWN
  beq held
  rts
held:
  dec held_frames
  bne done
  ldy #REPEAT_FRAMES
  bne change                      ; always
pressed:
  ldy #FIRST_REPEAT
change:
  sty held_frames
  ldy password_typed,x
  and #BUTTON_UP
  jsr menu_step
  tya
  sta password_typed,x
  lda #0
  sta password_refused
done:
  rts

letter_counts: .byte PASSWORD_LETTERS, CODE_LETTERS
typed_offsets: .byte 0, medal_code - password_typed
.endproc

;; Clobbers: A
.proc password_refuse
  lda #1
  sta password_refused
  raise frame_events, EVENT_REFUSAL
  rts
.endproc

;; Resumes the password's world, if the cartridge has it.
;; Clobbers: everything
.proc password_try
  jsr password_find
  bmi password_refuse
  lsr                             ; the number is the world times 2, plus the mode
  tay
  lda #0
  rol
  tax                             ; the mode, from the carry
  lda world_first_room,y
  cmp #NO_ROOM
  beq password_refuse
  jsr run_begin
  raise frame_events, EVENT_CHOICE
  jmp card_enter
.endproc

;; Out: A = the number of the password that is typed, with N set if it is none
;; Clobbers: X, Y, scratch
.proc password_find
  number = scratch
  last = scratch + 1              ; offset in `passwords` of its last letter
  place = scratch + 2

  lda #PASSWORD_COUNT - 1
  sta number
  lda #PASSWORD_COUNT * PASSWORD_LENGTH - 1
next_password:
  sta last
  tax
  lda #PASSWORD_LENGTH - 1
  sta place
next_letter:
  ldy place
  lda password_typed,y
  tay
  lda password_letters,y
  cmp passwords,x
  bne differs
  dex
  dec place
  bpl next_letter
  bmi done                        ; always

differs:
  lda last
  sec
  sbc #PASSWORD_LENGTH
  dec number
  bpl next_password               ; with the new `last` in A
done:
  lda number                      ; -1 if every one differed
  rts
.endproc
