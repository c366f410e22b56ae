; Chooses the tune, and keeps its time.
;
; A tune moves in rows, each as long as the shortest step between its notes and
; at least three frames. So that no frame costs much, one starts a row's notes
; and the next two read ahead, two voices each.

TUNE_NONE = $FF
READING_FRAMES = VOICE_COUNT / 2

; The tune that the title plays, for hearing one while writing it.
grace_setting TITLE_TUNE, TUNE_TITLE
.if TITLE_TUNE < 0 || TITLE_TUNE >= TUNE_COUNT
  .error "TITLE_TUNE must be 0 (title), 1 to 4 (a world), 5 (boss), 6 (ending), 7 (game over), 8 (victory), 9 (world 5) or 10 (last boss)"
.endif

.bss
tune:         .res 1
tune_is_over: .res 1              ; non-zero from the last row of a tune that ends
tune_speed:   .res 2              ; rows a frame, in 0.16 fixed point
tune_clock:   .res 2              ; the part of this row that has passed, likewise
tune_reading: .res 1              ; frames of reading ahead still to do

.code

;; Clobbers: A, X, Y, sound_pointer
.proc tune_update
  jsr tune_wanted
  cmp tune
  bne tune_begin

  clc
  lda tune_clock
  adc tune_speed
  sta tune_clock
  lda tune_clock+1
  adc tune_speed+1
  sta tune_clock+1
  bcc between_rows                ; the clock overflows once a row
    lda #READING_FRAMES
    sta tune_reading
    jmp voices_play_row

between_rows:
  ldx tune_reading
  beq age
    dex                           ; voices 1 and 3 in one frame, then 0 and 2
    stx tune_reading
    jsr voice_read_ahead
    inx
    inx
    jsr voice_read_ahead
age:
  jmp voices_age
.endproc

;; In: A = tune
;; Clobbers: A, X, Y
.proc tune_begin
  sta tune
  ldx region
  clc
  adc region_speeds,x
  tay
  lda tune_speeds_lo,y
  sta tune_speed
  lda tune_speeds_hi,y
  sta tune_speed+1
  lda #READING_FRAMES
  sta tune_reading

  lda tune
  .assert VOICE_COUNT = 4, error, "a tune's parts are found by two shifts"
  asl
  asl
  ora #VOICE_COUNT - 1            ; its last part, as the loop counts down
  tay
  ldx #VOICE_COUNT - 1
next_voice:
  lda tune_part_lo,y
  sta voice_place_lo,x
  lda tune_part_hi,y
  sta voice_place_hi,x
  lda #1                          ; so that the first note is read ahead, for the first row
  sta voice_rows,x
  lda #0
  sta voice_replays,x
  sta voice_from,x
  sta voice_release,x
  sta voice_step,x
  dey
  dex
  bpl next_voice
  sta tune_clock                  ; A is still 0
  sta tune_clock+1
  sta tune_is_over
  rts

region_speeds: .byte REGION_NTSC * TUNE_COUNT, REGION_PAL * TUNE_COUNT, REGION_DENDY * TUNE_COUNT
.endproc

;; Out: A = the tune that should be playing
;; Clobbers: X
.proc tune_wanted
  ldx game_state
  cpx #STATE_DEMO
  beq title                       ; or its first bars would be all that is ever heard
  ldx scene
  cpx #SCENE_ROOM
  bne no_room
  lda room_is_due                 ; until it comes, nothing is known of its boss
  beq :+
  lda tune
  bpl done                        ; unless it is TUNE_NONE
: ldx boss_step                   ; non-zero while a boss lives
  bne boss
  test_event frame_events, EVENT_VICTORY
  beq world
    lda #TUNE_VICTORY
    rts

; The bosses from the Storm on each guard an ending.
boss:
  lda #TUNE_BOSS
  ldx boss_kind
  cpx #BOSS_STORM
  bcc done
  lda #TUNE_LAST_BOSS
  rts

no_room:
  cpx #SCENE_WORLD
  beq world
  lda #TUNE_GAME_OVER
  cpx #SCENE_GAME_OVER
  beq done
  lda #TUNE_ENDING
  cpx #SCENE_ENDING
  beq done
  cpx #SCENE_CREDITS
  beq done
title:
  lda #TITLE_TUNE
  rts

  ; The fanfare plays out, even through the door.
world:
  lda tune
  cmp #TUNE_VICTORY
  bne :+
  ldx tune_is_over
  beq done                        ; A is still TUNE_VICTORY
: ldx room_world_now
  lda world_tunes,x
done:
  rts

world_tunes: .byte TUNE_WORLD_1, TUNE_WORLD_2, TUNE_WORLD_3, TUNE_WORLD_4, TUNE_WORLD_5
.assert * - world_tunes = WORLD_COUNT, error, "a tune for each world"
.endproc
