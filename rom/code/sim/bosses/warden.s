; The Warden keeps to its floor. It opens soon after its charge ends at the wall.

LEAP_SPEED = 2                    ; pixels a tick

.code

;; Once it is wounded, its crash throws a shot back at a player who follows.
.proc warden_charge
  ldx boss_wounds
  lda speeds,x
  jsr boss_advance
  bcc done
  raise sim_events, EVENT_SLAM
  jsr boss_next_step
  lda boss_wounds
  beq done
  ldx #3                          ; a slot that its spits do not use
  lda boss_facing
  eor #$80                        ; behind it, as it still faces the wall
  jmp boss_fire
done:
  rts

speeds: .byte 2, 3, 3             ; pixels a tick, by wounds
.endproc

;; Two spits in a row are on steps whose bit 0 differs, so they get slots 0 and 1.
.proc warden_spit
  lda boss_timer
  cmp #1
  bne done
  lda boss_step
  and #1
  tax
  lda boss_facing
  jmp boss_fire
done:
  rts
.endproc

.proc warden_leap
  lda #LEAP_SPEED
  jsr boss_advance
  ldy boss_timer
  lda boss_top
  sec
  sbc heights,y
  sta boss_y
  cpy #LEAP_TICKS
  bne done
  raise sim_events, EVENT_SLAM
  jmp boss_fire_both_ways
done:
  rts

; Pixels above the floor, by `boss_timer`.
heights:
  .repeat ::LEAP_TICKS + 1, tick
    ; A parabola, 32 pixels high.
    .byte tick * (LEAP_TICKS - tick) / 8
  .endrepeat
.endproc
