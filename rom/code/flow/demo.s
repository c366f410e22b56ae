; The idle title's demo: the sim plays the routes that rom/src/demo.rs packs,
; with no assist, no undo and no records.
;
; A step is a byte: the buttons in their own bits, and in the other three how
; many pairs of ticks it lasts. A zero ends the route.

DEMO_BUTTONS = BUTTON_A | BUTTON_B | BUTTON_UP | BUTTON_LEFT | BUTTON_RIGHT
.assert DEMO_BUTTONS = %11001011, error, "a step's length lies between its buttons"

.bss
demo_number: .res 1               ; index into `demo_rooms`
demo_step:   .res 1               ; index into `demo_steps` of the step to come
demo_ticks:  .res 1               ; left of the step that is running
demo_pad:    .res 1

.code

;; With no route to play, it goes back to the title.
;; Clobbers: everything
.proc demo_begin
  ldx #<-1                        ; `demo_next_room` begins by adding one
  stx demo_number
  falls_into demo_next_room
.endproc

;; Clobbers: everything
.proc demo_next_room
  inc demo_number
  ldx demo_number
  cpx #DEMO_COUNT
  bcs demo_end
  lda demo_rooms,x
  cmp #NO_ROOM
  beq demo_next_room

  pha                             ; the room, for `room_enter`
  lda demo_first_steps,x
  sta demo_step
  lda #PROTECT_TICKS
  sta protection_ticks
  lda #NORMAL_HEALTH
  jsr sim_new_game
  lda #0
  sta demo_ticks
  jsr sim_ignore_presses
  pla
  jsr room_enter
  lda #STATE_DEMO
  jmp scene_begin
.endproc

;; The title sees only later presses, so the one that ends the demo does no more.
.proc demo_end
  jmp title_enter
.endproc

.proc demo_update
  lda new_buttons
  bne demo_end
  jsr scene_is_shown
  bcc done
  jsr demo_tick
  bne demo_next_room
  ; At 50 Hz, one frame in five has a second tick.
  jsr cadence_update
  bcc done
  jsr demo_tick
  bne demo_next_room
done:
  rts
.endproc

;; A route that its room has outgrown is shown only as far as its first hit.
;; Out: Z clear if the room's demo is over
;; Clobbers: A, X, Y, scratch
.proc demo_tick
  lda demo_ticks
  bne play
  ldx demo_step
  lda demo_steps,x
  beq over
  inc demo_step
  and #<~DEMO_BUTTONS
  ; The pairs' lowest bit is bit 2, and the others are bits 4 and 5. Adding 4 to an odd number
  ; of pairs closes that gap.
  clc
  adc #%100
  and #<~%100
  lsr
  lsr                             ; which leaves ticks
  sta demo_ticks
  lda demo_steps,x
  and #DEMO_BUTTONS
  sta demo_pad

play:
  dec demo_ticks
  lda demo_pad
  sta sim_pad
  jsr sim_tick
  jsr events_gather
  lda health
  cmp #NORMAL_HEALTH
  bne over
  test_event sim_events, EVENT_DOOR
  rts

over:
  lda #1
  rts
.endproc
