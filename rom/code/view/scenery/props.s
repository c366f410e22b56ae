; The things that stand still: gems, springs, switches, flags, cracked blocks, the
; heart and the door. They are cells of the background, so they crowd out no sprite.

PROPS_A_FRAME = 3
SPRING_FRAMES = 16                ; of a bounce
; The 3 are the heart and the door's two cells.
MAX_PROPS = MAX_GEMS + MAX_SPRINGS + MAX_SWITCHES + MAX_FLAGS + MAX_CRACKS + 3

.segment "LOW"
prop_place: .res MAX_PROPS        ; the gems come first, so a gem's index is its number
prop_shown: .res MAX_PROPS        ; a metatile each

.bss
prop_count:    .res 1
spring_frames: .res 1             ; left of the bounce
sprung_place:  .res 1             ; which spring it is

.code

;; Lists the room's props as `look_choose_cell` draws them.
;; Clobbers: A, X, Y, view_scratch
.proc props_list
  left = view_scratch
  entry = view_scratch + 1

  lda #0
  sta prop_count
  sta spring_frames
  ldy #<(gem_count - room_things)
  jsr add_table
  ldy #<(spring_count - room_things)
  jsr add_table
  ldy #<(switch_count - room_things)
  jsr add_table
  ldy #<(flag_count - room_things)
  jsr add_table
  ldy #<(crack_count - room_things)
  jsr add_table
  lda heart_place
  beq :+
    jsr add
: lda door_place
  jsr add
  lda door_place
  sec
  sbc #16
; In: A = a place
add:
  ldx prop_count
  inc prop_count
  sta prop_place,x
  tay
  lda room_looks,y
  tay
  lda look_metatiles,y
  sta prop_shown,x
done:
  rts

; In: Y = offset in `room_things` of a count, which its places follow
add_table:
  lda room_things,y
  sta left
  sty entry
next_place:
  dec left
  bmi done
  inc entry
  ldy entry
  lda room_things,y
  jsr add
  jmp next_place
.endproc

;; Queues the props whose picture has changed, as far as the queue has room.
;; Clobbers: A, X, Y, view_scratch
.proc props_draw
  left = view_scratch + 1
  index = view_scratch + 2

  lda #PROPS_A_FRAME
  sta left
  ldx prop_count
next_prop:
  dex
  bmi done
  jsr prop_picture
  cmp prop_shown,x
  beq next_prop

  ldy queue_length
  cpy #QUEUE_SIZE - 2 * HALF_CELL_BYTES + 1
  bcs done
  sta prop_shown,x
  tay
  lda prop_place,x
  stx index
  jsr queue_cell
  ldx index
  dec left
  bne next_prop
done:
  rts
.endproc

;; In: X = prop, which is kept
;; Out: A = the metatile that shows how it is
;; Clobbers: Y
.proc prop_picture
  ldy prop_place,x
  lda room_looks,y
  .assert LOOK_DOOR < LOOK_SPRING && LOOK_SPRING + 1 = LOOK_SWITCH, error, "these are told by their order"
  cmp #LOOK_SPRING
  bcc door
  beq spring
  .assert LOOK_SWITCH + 1 = LOOK_HEART, error, "and so are these"
  cmp #LOOK_HEART
  bcc switch
  beq heart
  .assert LOOK_FLAG + 1 = LOOK_GEM && LOOK_GEM + 1 = LOOK_CRACKED_BLOCK, error, "and these"
  cmp #LOOK_GEM
  bcc flag
  beq gem

  lda room_cells,y
  jsr cell_is_solid
  cmp #1                          ; carry set if it is whole
  lda #METATILE_CRACKED + 1
  bcc done
  lda #METATILE_CRACKED
done:
  rts

gem:
  lda bit_masks,x
  and gems_taken
  cmp #1
  lda #METATILE_GEM
  adc #0
  rts

heart:
  lda heart_taken
  clc
  adc #METATILE_HEART
  rts

switch:
  lda solid_mask
  .assert SECOND_SOLID < FIRST_SOLID, error, "the masks are told by size"
  cmp #FIRST_SOLID
  lda #METATILE_SWITCH
  bcs done
  lda #METATILE_SWITCH + 1
  rts

; The one that the player will come back to is raised, and waves.
flag:
  lda #METATILE_FLAG
  cpy respawn_place
  bne done
  lda room_clock
  and #8                          ; the other waving picture, every eight ticks
  cmp #1
  lda #METATILE_FLAG + 1
  adc #0
  rts

spring:
  lda #METATILE_SPRING
  cpy sprung_place
  bne done
  lda spring_frames
  lsr
  tay
  lda bounce,y
  rts

; shut-door.png has the barred door on the left, and the locked one on the right.
door:
  sbc #LOOK_DOOR_TOP - 1          ; carry is clear; 0 for the top, and 1 for the bottom
  tay
  lda boss_step
  bne barred
  jsr key_is_wanted
  bne locked
  tya
  clc
  adc #METATILE_DOOR
  rts
barred:
  tya
  asl
  adc #METATILE_SHUT_DOOR         ; carry is clear
  rts
locked:
  tya
  asl
  adc #METATILE_SHUT_DOOR + 1     ; likewise
  rts

; From its end to its start, two frames to each.
AT_REST = METATILE_SPRING
PRESSED = METATILE_SPRING + 1
STRETCHED = METATILE_SPRING + 2
bounce:
  .byte AT_REST, PRESSED, AT_REST, STRETCHED, AT_REST, PRESSED, STRETCHED, STRETCHED
  .assert (* - bounce) * 2 = SPRING_FRAMES, error, "a picture for each frame of a bounce"
.endproc

;; Starts the bounce of the spring that has just thrown the player.
;; Clobbers: A, Y
.proc springs_update
  RISEN = 16                      ; more pixels than the player can rise in the frame of a throw

  lda spring_frames
  beq :+
    dec spring_frames
: test_event frame_events, EVENT_SPRING
  beq done
  ; The event does not say which spring it was, so find the one that the player is at.
  ldy spring_count
next_spring:
  dey
  bmi done
  lda spring_place,y
  and #$F0
  unless_overlapping player_y, PLAYER_HEIGHT + RISEN, 0, CELL_SIZE, next_spring
  lda spring_place,y
  .repeat 4
    asl
  .endrepeat
  unless_overlapping player_x, PLAYER_WIDTH, 0, CELL_SIZE, next_spring
  lda spring_place,y
  sta sprung_place
  lda #SPRING_FRAMES - 1
  sta spring_frames
done:
  rts
.endproc
