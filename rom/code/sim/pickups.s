; What the player gets by touch: coins, the heart, checkpoints, springs, switches and the door.
; None of them asks whether the player is protected.

.code

;; Touches the cells at the player's head and feet.
;; Clobbers: A, X, Y, scratch
.proc pickups_update
  INSET = 2                       ; pixels
  column = scratch

  lda player_x
  clc
  adc #PLAYER_WIDTH / 2
  column_of_x
  sta column
  lda player_y
  clc
  adc #INSET
  tax
  and #CELL_SIZE - 1
  ; Sets the carry if the feet are in the cell under the head's.
  cmp #CELL_SIZE - (PLAYER_HEIGHT - 1 - 2 * INSET)
  txa
  bcc touch                       ; both are in one cell
  jsr touch                       ; the head; the feet then fall into the same code
  lda player_y
  clc
  adc #PLAYER_HEIGHT - 1 - INSET
touch:
  and #$F0
  ora column
  tax
  lda room_cells,x
  beq done
  cmp #CELL_CRUMBLING
  bcs done                        ; ledges, blocks and walls
  cmp #CELL_COIN
  bcs take_coin
  cmp #CELL_HEART
  beq take_heart
  cmp #CELL_FLAG
  beq take_flag
  cmp #CELL_SPRING
  beq spring
  cmp #CELL_SWITCH
  beq switch
  cmp #CELL_DOOR
  bne done
  lda boss_step                   ; barred while a boss is in the room
  bne done
  jsr key_is_wanted
  bne done
    raise sim_events, EVENT_DOOR
done:
  rts
spring:
  jmp spring_touch
switch:
  jmp switch_touch
.endproc

;; In: A = the coin's cell
;; Clobbers: A, X
.proc take_coin
  and #7                          ; the coin's number
  tax
  lda bit_masks,x
  bit coins_taken                 ; keeps the mask in A
  bne done
    ora coins_taken
    sta coins_taken
    inc coins
    raise sim_events, EVENT_COIN
done:
  rts
.endproc

;; A heart that would heal nothing stays for later.
;; Clobbers: A, Y
.proc take_heart
  lda heart_taken
  bne done
  lda #HEART_HEALING
  jsr heal
  beq done
    inc heart_taken
    raise sim_events, EVENT_HEAL
done:
  rts
.endproc

;; In: X = the place touched, which is the flag's or one above it
;; Clobbers: A, X, Y
.proc take_flag
  txa
  ldy room_cells+16,x
  bmi :+                          ; a wall is under it, so this is the flag's own place
    clc
    adc #16
    tax
    bne take_flag                 ; always
: cmp respawn_place
  beq done
    sta respawn_place
    raise sim_events, EVENT_CHECKPOINT
done:
  rts
.endproc

.rodata
bit_masks: .byte 1, 2, 4, 8, 16, 32, 64, 128
