; Everything that `sim_tick` reads or writes in RAM.

; The block: all of play that changes. Copy it and you have copied the game.
.segment "SIM": zeropage
sim_start:

.include "../grace/state.inc"

lives:          .res 1
coins:          .res 1            ; in the whole run
room:           .res 1            ; from 0

room_state:                       ; from here on, zero when a room is entered
pad_held:       .res 1            ; `sim_pad` as the last tick saw it
pad_pressed:    .res 1            ; the buttons that this tick found newly down
freeze_timer:   .res 1            ; ticks for which the world stands still
room_clock:     .res 1            ; live ticks, modulo CLOCK_PERIOD
coins_taken:    .res 1            ; a bit for each of the room's coins
heart_taken:    .res 1            ; 0 or 1

player_x:       .res 1            ; left of the box, pixels
player_y:       .res 1            ; top of the box, pixels
player_x_sub:   .res 1            ; subpixels, 0 to 15
player_y_sub:   .res 1
player_speed_x: .res 1            ; signed subpixels a tick; right is positive
player_speed_y: .res 1            ; down is positive
player_facing:  .res 1            ; bit 7 set for left
on_ground:      .res 1            ; 0 or 1

sim_end:
.assert sim_end - sim_start <= 128, error, "the block has outgrown 128 bytes"

; These carry nothing from one tick to the next.
.zeropage
sim_pad:    .res 1                ; in: the buttons that are down
sim_events: .res EVENT_BYTES      ; out: what happened on this tick
scratch:    .res 6

; The room, as `room_unpack` derives it from `room`. The sim only reads it.
CELL_EMPTY  = $00
CELL_SPIKES = $01
CELL_DOOR   = $02
CELL_HEART  = $03
CELL_COIN   = $08                 ; plus the coin's number
CELL_SOLID  = $80

.enum
  HAZARD_PATROL
  HAZARD_CRUSHER
.endenum

.segment "ROOM"
; A place is a cell's index here: its row times 16, plus its column.
room_cells:   .res 256
start_place:  .res 1
heart_place:  .res 1              ; 0 if the room has none
coin_count:   .res 1
coin_place:   .res MAX_COINS
hazard_count: .res 1
hazard_kind:  .res MAX_HAZARDS
hazard_x:     .res MAX_HAZARDS    ; its home, pixels
hazard_y:     .res MAX_HAZARDS
hazard_reach: .res MAX_HAZARDS    ; how far it goes from there, pixels
hazard_phase: .res MAX_HAZARDS    ; added to `room_clock`
.assert <room_cells = 0, error, "cell lookups should not cross a page"
.assert MAX_COINS <= 8, error, "`coins_taken` has a bit for each coin"
