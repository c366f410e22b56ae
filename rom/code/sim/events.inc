; What a tick can report, as bit numbers. Each has an effect in music/effects.txt.
; The effects of one frame's events are started in this order.

.enum
  EVENT_SKID
  EVENT_NUDGE
  EVENT_BUMP
  EVENT_LAND
  EVENT_JUMP
  EVENT_CRUMBLE                   ; a ledge has begun to
  EVENT_SPRING
  EVENT_WARNING
  EVENT_SHOT
  EVENT_DASH
  EVENT_SLAM
  EVENT_SWITCH
  EVENT_COIN
  EVENT_HEAL
  EVENT_CHECKPOINT
  EVENT_RESPAWN
  EVENT_WOUND                     ; of the boss
  EVENT_VICTORY
  EVENT_HURT
  EVENT_DOWN
  EVENT_DOOR
  EVENT_GAME_OVER
  EVENT_UNDO                      ; these come from flow
  EVENT_CURSOR
  EVENT_CHOICE
  EVENT_REFUSAL                   ; of a password
  EVENT_MEDAL
  EVENT_GEM                       ; and these from the sim again
  EVENT_BREAK                     ; of a cracked block
  EVENT_POP                       ; of a wisp
  EVENT_KEY
  EVENT_COUNT
.endenum
EVENT_BYTES = (EVENT_COUNT + 7) / 8

;; Sets an event's bit in `events`. Clobbers: A
.macro raise events, event
  lda events + event / 8
  ora #1 << (event & 7)
  sta events + event / 8
.endmacro

;; Clears an event's bit in `events`. Clobbers: A
.macro cancel_event events, event
  lda events + event / 8
  and #<~(1 << (event & 7))
  sta events + event / 8
.endmacro

;; Clears Z if an event's bit is set in `events`. Clobbers: A
.macro test_event events, event
  lda events + event / 8
  and #1 << (event & 7)
.endmacro

;; Clobbers: A
.macro clear_events events
  lda #0
  .repeat ::EVENT_BYTES, index
    sta events + index
  .endrepeat
.endmacro
