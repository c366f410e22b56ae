; In a room with a key, the door is locked until the player has it. A death puts
; the key back, or dying would be the quick way to the door.

.code

;; Clobbers: A, X
.proc key_update
  lda key_taken
  bne done
  lda key_place
  jsr player_touches_place
  bcc done
    inc key_taken
    raise sim_events, EVENT_KEY
done:
  rts
.endproc

;; Out: Z clear if the room has a key, and the player has not
;; Clobbers: A
.proc key_is_wanted
  lda key_taken
  eor #1
  beq done
  lda key_place
done:
  rts
.endproc
