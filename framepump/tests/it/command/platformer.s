;; A platformer to measure, which goes inside `faultless.s`. A test sets any of these first.
;;
;;   start
;;   ########
;;
;;   ~~~                ^^^^^     to the start
;;   ############################

.macro default name, value
  .ifndef name
    name = value
  .endif
.endmacro

;; The order of a frame's work.
JUMP_WALK_FALL = 0
WALK_FALL_JUMP = 1
JUMP_FALL_WALK = 2

default ORDER, JUMP_WALK_FALL
default PROTECT, 45
default LAVA_PROTECT, PROTECT
default COYOTE, 5
default BUFFER, 7
default LAG, 0                ; frames that the pad waits in a queue
default JUMP_BUTTON, $80
default AIR_JUMPS, 0
default JUMPS_WHILE_HELD, 0
default RELEASE_CANCELS, 0    ; letting go empties the buffer
default KNOCKBACK, 0          ; pixels
default DRAIN, 1              ; frames over which a hit takes health
default FULL_HEALTH, 9
default STEP, 1               ; frames from one step of the game to the next: 1 or 2
default REFILLS_AT_ONCE, 0    ; the last health comes back in the frame that takes it
default HAS_LEDGE, 1
default HAS_HARM, 1
default HAS_CONTROL, 1        ; without it, a demo plays for ever

LEDGE_X = 96
LEDGE_Y = 60
FLOOR_Y = 180
LAVA_END = 40
SPIKES_X = 150
SPIKES_END = 200
EXIT_X = 232
GRAVITY = $30                 ; so Y first changes in a fall's third frame
JUMP_SPEED = 3

.segment "ZEROPAGE"
hero_x:     .res 1
y_fraction: .res 1
player_y:   .res 1
altitude:   .res 2            ; the same Y, upward and in sixteenths of a pixel
speed:      .res 2
on_ground:  .res 1
coyote:     .res 1
buffer:     .res 1
air_jumps:  .res 1
health:     .res 1
draining:   .res 1
held:       .res 1
pressed:    .res 1
queue:      .res LAG + 1
unused:     .res 1

.segment "CODE"
.proc platformer
  lda nmis
  and #STEP - 1
  beq :+
    rts
:
  lda health
  bne :+
    lda #FULL_HEALTH
    sta health
    jsr go_to_start
: jsr take_input
  .if ::ORDER = ::JUMP_WALK_FALL
    jsr jump
    jsr walk
    jsr fall
  .elseif ::ORDER = ::WALK_FALL_JUMP
    jsr walk
    jsr fall
    jsr jump
  .else
    jsr jump
    jsr fall
    jsr walk
  .endif
  .if ::HAS_HARM
    jsr harm
  .endif
  jmp draw
.endproc

.proc go_to_start
  lda #LEDGE_X / 2
  sta hero_x
  lda #LEDGE_Y * HAS_LEDGE + FLOOR_Y * (1 - HAS_LEDGE)
  sta player_y
  rts
.endproc

.proc take_input
  .repeat ::LAG, index
    lda queue+index+1
    sta queue+index
  .endrepeat
  .if ::HAS_CONTROL
    lda pad
  .else
    lda nmis
    and #$80
    ora #1
  .endif
  sta queue+LAG
  lda held
  eor #$FF
  and queue
  sta pressed
  lda queue
  sta held
  rts
.endproc

.proc walk
  lda held
  lsr a
  bcc :+
    inc hero_x
: lsr a
  bcc :+
  lda hero_x
  beq :+
    dec hero_x
: lda hero_x
  cmp #EXIT_X
  bcc :+
    jmp go_to_start
: rts
.endproc

.proc jump
  lda buffer
  beq :+
    dec buffer
:
  .if ::RELEASE_CANCELS
    lda held
    and #JUMP_BUTTON
    bne :+
      sta buffer
    :
  .endif
  .if ::JUMPS_WHILE_HELD
    lda held
  .else
    lda pressed
  .endif
  and #JUMP_BUTTON
  beq :+
    lda #BUFFER
    sta buffer
:
  lda on_ground
  beq in_the_air
    lda #COYOTE
    sta coyote
    lda #AIR_JUMPS
    sta air_jumps
    jmp may_jump
in_the_air:
  lda coyote
  beq past_coyote_time
    dec coyote
    jmp may_jump
past_coyote_time:
  lda buffer
  beq done
  lda air_jumps
  beq done
  dec air_jumps
may_jump:
  lda buffer
  beq done
  lda #0
  sta buffer
  sta coyote
  sta on_ground
  sta speed
  lda #<-JUMP_SPEED
  sta speed+1
done:
  rts
.endproc

.proc fall
  ldx #FLOOR_Y                ; the ground that is below
  lda hero_x
  cmp #LEDGE_X
  bcs :+
  lda player_y
  cmp #LEDGE_Y + 1
  bcs :+
    ldx #LEDGE_Y
: stx result
  lda speed
  clc
  adc #GRAVITY
  sta speed
  bcc :+
    inc speed+1
: clc
  adc y_fraction
  sta y_fraction
  lda speed+1
  adc player_y
  sta player_y
  lda #0
  ldx player_y
  cpx result
  bcc :+
    sta speed
    sta speed+1
    sta y_fraction
    lda result
    sta player_y
    lda #1
: sta on_ground
  rts
.endproc

.proc harm
  lda timer
  beq :+
    dec timer
: lda timer
  bne drain
  lda player_y
  cmp #FLOOR_Y
  bcc drain
  ldx #LAVA_PROTECT
  lda hero_x
  cmp #LAVA_END
  bcc hit
  cmp #SPIKES_X
  bcc drain
  cmp #SPIKES_END
  bcs drain
  sbc #<(KNOCKBACK - 1)       ; the clear carry takes one more
  sta hero_x
  ldx #PROTECT
hit:
  stx timer
  lda #DRAIN
  sta draining
drain:
  lda draining
  beq :+
    dec draining
    dec health
    .if ::REFILLS_AT_ONCE
      bne :+
      lda #FULL_HEALTH
      sta health
    .endif
: rts
.endproc

.proc draw
  lda hero_x
  sta OAM+3
  lda #1
  sta OAM+1
  lda player_y
  sta OAM
  eor #$FF
  sta altitude
  lda #0
  .repeat 4
    asl altitude
    rol a
  .endrepeat
  sta altitude+1
  rts
.endproc
