; Explosions: those that run over a wounded boss, and the burst that ends one.

BURST_FRAMES = 48
BURST_BLASTS = 8

.bss
burst_frames: .res 1              ; left of it

.code

;; One blast after another, all over the boss. None shares a line with the hero,
;; since the three would be too many sprites.
;; Clobbers: A, X, Y, sprite_x, sprite_y
.proc blasts_draw
  lda view_clock
  lsr
  lsr
  lsr
  and #7                          ; a new place every eight frames
  tax
  lda boss_x
  clc
  adc across,x
  sta sprite_x
  lda boss_y
  clc
  adc down,x
  sta sprite_y
  unless_overlapping player_y, PLAYER_HEIGHT + SCARF_HANG, 0, 16 + 2, draw
  rts
draw:
  lda view_clock
  and #%110                       ; in which four pictures pass, of two pieces each
  clc
  adc #PIECE_BLAST
  tay
  jmp sprite_draw_wide

across: .byte 8, 0, 14, 4, 16, 8, 1, 12
down:   .byte 0, 10, 4, 16, 14, 2, 5, 12
.endproc

;; Clobbers: A
.proc burst_update
  lda burst_frames
  beq :+
    dec burst_frames
: test_event frame_events, EVENT_VICTORY
  beq done
    lda #BURST_FRAMES
    sta burst_frames
done:
  rts
.endproc

;; A ring of blasts that widens from where the boss was.
;; Clobbers: A, X, Y, view_scratch, sprite_x, sprite_y
.proc burst_draw
  blast = view_scratch
  radius = view_scratch + 1
  slant = view_scratch + 2        ; how far the ones on a diagonal are along each axis
  .assert slant = radius + 1, error, "the two are indexed"
  ; A way along an axis: on by `radius` or by `slant`, neither, or back by either.
  ON = 0
  STILL = 2
  BACK = 3

  lda burst_frames
  beq done
  lda #BURST_FRAMES + 1
  sec
  sbc burst_frames
  sta slant                       ; for now, its age in frames
  asl
  sta radius
  lsr
  lsr
  clc
  adc slant                       ; 3/4 of the radius, which is near the sine of 45 degrees
  sta slant

  ldy #BURST_BLASTS - 1
next_blast:
  sty blast
  lda boss_x
  ldx ways+2,y
  jsr move_out
  bcs skip
  cmp #256 - 16                   ; or its right half could wrap round the screen
  bcs skip
  sta sprite_x
  lda boss_y
  ldx ways,y
  jsr move_out
  bcs skip
  cmp #32                         ; clear of the HUD
  bcc skip
  sta sprite_y
  ; The sheet's last three pictures, for 16 frames each.
  lda #BURST_FRAMES
  sec
  sbc burst_frames
  .repeat 4
    lsr
  .endrepeat
  asl
  adc #PIECE_BLAST + 2            ; carry is clear
  tay
  jsr sprite_draw_wide
skip:
  ldy blast
  dey
  bpl next_blast
done:
  rts

; In: A = the boss's x or y, X = a way
; Out: A = the blast's, with carry set if it is off the screen
move_out:
  clc
  adc #(BOSS_SIZE - 16) / 2
  cpx #STILL
  beq moved
  bcs back
  adc radius,x                    ; carry is clear
  rts
back:
  sbc radius-BACK,x               ; carry is set
  bcs moved
  sec                             ; it borrowed, so it is off the screen
  rts
moved:
  clc
  rts

; A sine, by eighths of a turn. Two entries on, it is the cosine.
ways: .byte STILL, ON + 1, ON, ON + 1, STILL, BACK + 1, BACK, BACK + 1, STILL, ON + 1
.endproc
