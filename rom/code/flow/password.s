; Passwords, and the screen that takes one. Each stands for a world and a mode,
; and for nothing else. Players keep them, so none may ever change.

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
PASSWORD_COUNT = WORLD_COUNT * MODE_COUNT
.assert * - passwords = PASSWORD_COUNT * PASSWORD_LENGTH, error, "a password for each world and mode"

.bss
password_typed:   .res PASSWORD_LENGTH ; indices into `password_letters`
password_refused: .res 1               ; 1 from a refusal until a letter changes

.code

;; Clobbers: A, X
.proc password_enter
  lda #0
  sta password_refused
  lda #STATE_PASSWORD
  jmp scene_begin
.endproc

;; `menu_cursor` is the place being set. A goes on to the next, and from the
;; last one tries the password, as Start does from any.
.proc password_update
  jsr scene_is_shown
  bcc done
  ldx menu_cursor
  lda new_buttons
  and #BUTTON_START
  bne password_try
  .assert BUTTON_A = $80 && BUTTON_B = $40, error, "BIT puts A in N, and B in V"
  bit new_buttons
  bvs leave
  bpl :+
    cpx #PASSWORD_LENGTH - 1
    beq password_try

: lda new_buttons
  and #BUTTONS_SIDEWAYS | BUTTON_A
  beq change_letter
  ldy #PASSWORD_LENGTH
  sty menu_count
  ldy menu_cursor
  and #BUTTON_LEFT                ; non-zero steps back
  jsr menu_step
  sty menu_cursor
  rts

change_letter:
  jsr menu_presses
  beq done
  ldy #PASSWORD_LETTERS
  sty menu_count
  ldy password_typed,x            ; X is still `menu_cursor`
  and #BUTTON_UP
  jsr menu_step
  tya
  sta password_typed,x
  lda #0
  sta password_refused
done:
  rts

leave:
  raise frame_events, EVENT_CHOICE
  jmp title_enter
.endproc

;; Resumes the password's world, if the cartridge has it.
;; Clobbers: everything
.proc password_try
  jsr password_find
  bmi refuse
  lsr                             ; the number is the world times 2, plus the mode
  tay
  lda #0
  rol
  tax                             ; the mode, from the carry
  lda world_first_room,y
  cmp #NO_ROOM
  beq refuse
  jsr run_begin
  raise frame_events, EVENT_CHOICE
  jmp card_enter

refuse:
  lda #1
  sta password_refused
  raise frame_events, EVENT_REFUSAL
  rts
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
