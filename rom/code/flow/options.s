; The options, and the screen that sets them. Zero is each one's default.

; The screen's items. The options lie in RAM in this order.
.enum
  OPTION_SLOW
  OPTION_PROTECTION
  OPTION_STEADY
  OPTION_PRACTICE
  OPTIONS_BACK
.endenum

.zeropage
options:
option_slow:       .res 1         ; 1 for half speed
option_protection: .res 1         ; index into `protection_choices`
option_steady:     .res 1         ; 1 for a steady tint in place of flicker and flash
option_practice:   .res 1         ; 1 to show the windows as bars
.assert * - options = OPTIONS_BACK, error, "a byte for each option"

protection_ticks:  .res 1         ; what `hurt_timer` holds on the first tick of a protection

.bss
options_caller: .res 1            ; the state to go back to

.code

;; Clobbers: A, X
.proc options_enter
  lda game_state
  sta options_caller
  lda #STATE_OPTIONS
  jmp scene_begin
.endproc

;; Left and Right change an option, and so does A. B and Start leave.
.proc options_update
  jsr scene_is_shown
  bcc done
  lda #OPTIONS_BACK + 1
  jsr menu_move
  ldx menu_cursor
  lda new_buttons
  and #BUTTON_B | BUTTON_START
  bne leave
  cpx #OPTIONS_BACK
  bne change
  .assert BUTTON_A = $80, error, "A is told by the sign"
  bit new_buttons
  bpl done
leave:
  raise frame_events, EVENT_CHOICE
  jsr protection_apply
  jsr sim_limit_protection
  lda options_caller
  jmp scene_begin

change:
  lda new_buttons
  and #BUTTON_LEFT | BUTTON_RIGHT | BUTTON_A
  beq done
  and #BUTTON_LEFT
  ldy choice_counts,x
  sty z:menu_count
  ldy options,x
  jsr menu_step
  sty options,x
done:
  rts

choice_counts: .byte 2, PROTECTION_CHOICES, 2, 2
.endproc

;; Out: A = protection_ticks, as the option has it
;; Clobbers: X
.proc protection_apply
  ldx option_protection
  lda protection_choices,x
  sta protection_ticks
  rts
.endproc

.rodata
; An assist never shortens a window that a build has made longer.
protection_choices:
  .byte PROTECT_TICKS, .max(PROTECT_TICKS, 2 * TICK_HZ), .max(PROTECT_TICKS, 3 * TICK_HZ)
PROTECTION_CHOICES = <(* - protection_choices)
