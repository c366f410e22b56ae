; Coyote time forgives a press that is late, and the jump buffer one that is early.

;; Says whether the player jumps now. Call it once in each live tick, before the
;; player moves. Coyote time opens on the first tick that begins without ground.
;; In: A = non-zero if jump was pressed, X = non-zero if the player is on the ground
;; Out: carry set to jump
;; Clobbers: A, Y
;; Cycles: 59
.proc jump_update
  ldy jump_buffer
  beq aged
    dec jump_buffer
aged:
  tay
  beq find_footing
    lda #BUFFER_TICKS
    sta jump_buffer

find_footing:
  txa
  bne on_the_ground
  lda coyote_timer
  beq no_jump
  dec coyote_timer
  jmp may_jump
on_the_ground:
  lda #COYOTE_TICKS
  sta coyote_timer

may_jump:
  tya                             ; a press acts on its own tick even with no buffer
  ora jump_buffer
  beq no_jump
  lda #0                          ; a jump uses up both windows
  sta jump_buffer
  sta coyote_timer
  sec
  rts

no_jump:
  clc
  rts
.endproc
