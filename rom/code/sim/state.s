; Everything that `sim_tick` reads or writes in RAM.

; The block: all of play that changes. Copy it and you have copied the game.
.segment "SIM": zeropage
sim_start:

.include "../grace/state.inc"

lives:          .res 1
coins:          .res 1            ; in the whole run
room:           .res 1            ; from 0
coins_taken:    .res 1            ; a bit for each of the room's coins
heart_taken:    .res 1            ; 0 or 1
dash_buffer:    .res 1            ; ticks for which a press of B will still wait for its dash

room_state:                       ; from here on, zero when a room is begun
room_clock:     .res 1            ; live ticks, modulo CLOCK_PERIOD
respawn_place:  .res 1            ; the start, or the checkpoint last touched

player_x:       .res 1            ; left of the box, pixels
player_y:       .res 1            ; top of the box, pixels
player_x_sub:   .res 1            ; subpixels, 0 to 15
player_y_sub:   .res 1
player_speed_x: .res 1            ; signed subpixels a tick; right is positive
player_speed_y: .res 1            ; down is positive
player_facing:  .res 1            ; bit 7 set for left
is_sprung:      .res 1            ; bit 7 set from a spring until the fall is stopped
lift_ridden:    .res 1            ; the lift underfoot, from 1; 0 for none
ridden_x:       .res 1            ; where that lift was on the last tick
on_ground:      .res 1            ; 0 or 1

; The library's `dash_timer` and `dash_cooldown` are those of a dash's protection.
dash_motion:    .res 1            ; ticks left of the dash itself
dash_wait:      .res 1            ; ticks until the next is ready
dash_is_upward: .res 1            ; non-zero while this one is

chord_dash:     .res 1            ; ticks in which a dash will join the jump just made
chord_jump:     .res 1            ; ticks in which a jump will join the dash just begun
guard_floor:    .res 1            ; y of the floor that the edge guard keeps to; 0 if it is off
guard_is_new:   .res 1            ; 1 until the guard's first live tick

solid_mask:     .res 1            ; the cell bits that stop things: FIRST_SOLID or SECOND_SOLID
switch_timer:   .res 1            ; ticks until a switch can be thrown again
crumble_timer:  .res MAX_CRUMBLES ; 0 whole; up to CRUMBLE_TICKS shaking; past that, gone

; From here to the shots, zero when a life begins.
life_state:
key_taken:      .res 1            ; 0 or 1
cracks_broken:  .res 1            ; a bit for each cracked block
calm_state:                       ; and from here, after a return to safe footing
gems_taken:     .res 1            ; a bit for each gem
wisps_popped:   .res 1            ; a bit for each hazard
wisp_timer:     .res 1            ; ticks until they are back
shade_across:   .res 1            ; signed pixels from its home
shade_down:     .res 1
shade_timer:    .res 1            ; ticks for which it has been awake, up to WARNING_TICKS
life_state_end:

; A slot that holds no shot is all zeros. A shot's y is never 0.
shot_speed:     .res MAX_SHOTS    ; signed pixels a tick; right is positive
shot_fall:      .res MAX_SHOTS    ; down is positive
shot_x:         .res MAX_SHOTS    ; corner of its 8 by 8 picture, pixels
shot_y:         .res MAX_SHOTS
shot_warning:   .res MAX_SHOTS    ; ticks for which it stays put, and cannot hurt

boss_wounds:    .res 1
boss_step:      .res 1            ; index into `boss_script`; 0 if there is no boss
boss_timer:     .res 1            ; which tick of the step this is, from 1
boss_x:         .res 1            ; corner of its 32 by 32 picture, pixels
boss_y:         .res 1
boss_facing:    .res 1            ; bit 7 set for left
boss_has_hit:   .res 1            ; non-zero once the player is hit in this round of its pattern

sim_end:
.assert sim_end - sim_start <= 128, error, "the block has outgrown 128 bytes"

; These carry nothing from one tick to the next.
.zeropage
sim_pad:     .res 1               ; in: the buttons that are down
sim_presses: .res 1               ; out: the presses that this tick acted on
sim_spared:  .res 1               ; out: non-zero if a hit was offered and ignored
sim_removed: .res 1               ; out: the health that a hit took, if one landed
sim_events:  .res EVENT_BYTES     ; out: what happened on it
old_presses: .res 1               ; those of `sim_presses` that were made before this tick
column_left: .res 1               ; for `column_is_safe`, whose callers are using `scratch`
floor_limit: .res 1
floor_found: .res 1
held_y:      .res 1               ; for `cell_is_solid`, likewise
located_x:   .res 1               ; the corner of a picture, from the `_locate` routines
located_y:   .res 1
scratch:     .res 6
scratch_end:

; The room, as `room_unpack` derives it from `room`. The sim only reads it.
CELL_EMPTY          = $00
CELL_SPIKES         = $01
CELL_DOOR           = $02
CELL_HEART          = $03
CELL_FLAG           = $04         ; a checkpoint, and the air above it
CELL_HANGING_SPIKES = $05
CELL_SPRING         = $06
CELL_SWITCH         = $07
CELL_COIN           = $08         ; plus the coin's number
CELL_CRUMBLING      = $10         ; plus its number; every kind of ledge has this bit
CELL_LEDGE          = $1F
CELL_SECOND_BLOCK   = $20
CELL_FIRST_BLOCK    = $40
CELL_CRACKED        = $60         ; plus its block's number; solid under either mask
CELL_SOLID          = $80

FIRST_SOLID  = CELL_SOLID | CELL_FIRST_BLOCK
SECOND_SOLID = CELL_SOLID | CELL_SECOND_BLOCK

.enum
  HAZARD_PATROL
  HAZARD_CRUSHER
  HAZARD_BAT
  HAZARD_SPINNER
  HAZARD_LEAPER
  HAZARD_WISP
  HAZARD_SHADE
  HAZARD_KINDS
.endenum

; In the low bit of a reach.
TRACK_UPRIGHT = 1                 ; a bat, a wisp or a lift goes up and down, not across
ANTICLOCKWISE = 1                 ; a spinner

.enum
  BOSS_WARDEN
  BOSS_MOTH
  BOSS_PISTON
  BOSS_STORM
  BOSS_ECLIPSE
  BOSS_COUNT
.endenum

.segment "ROOM"
; A place is a cell's index here: its row times 16, plus its column.
room_cells:   .res 256

; Zero for whatever the room lacks. Each count comes just before its first table.
room_things:
start_place:  .res 1
door_place:   .res 1
heart_place:  .res 1
key_place:    .res 1
coin_count:   .res 1
coin_place:   .res MAX_COINS
flag_count:   .res 1
flag_place:   .res MAX_FLAGS

spring_count:  .res 1
spring_place:  .res MAX_SPRINGS
switch_count:  .res 1
switch_place:  .res MAX_SWITCHES
block_count:   .res 1
block_place:   .res MAX_BLOCKS
crumble_count: .res 1
crumble_place: .res MAX_CRUMBLES
gem_count:     .res 1
gem_place:     .res MAX_GEMS
crack_count:   .res 1
crack_place:   .res MAX_CRACKS
crack_block:   .res MAX_CRACKS    ; cells that touch are one block, and have one number

lift_count:   .res 1
lift_x:       .res MAX_LIFTS      ; as for a hazard
lift_y:       .res MAX_LIFTS
lift_reach:   .res MAX_LIFTS
lift_phase:   .res MAX_LIFTS

hazard_count: .res 1
hazard_kind:  .res MAX_HAZARDS
hazard_x:     .res MAX_HAZARDS    ; its home, pixels
hazard_y:     .res MAX_HAZARDS
hazard_reach: .res MAX_HAZARDS    ; how far it goes from there: cells, in the high nibble
hazard_phase: .res MAX_HAZARDS    ; added to `room_clock`

turret_count: .res 1              ; each has the shot slot of its own number
turret_x:     .res MAX_SHOTS      ; where its shot appears, pixels
turret_y:     .res MAX_SHOTS
turret_side:  .res MAX_SHOTS      ; bit 7 set for left

boss_kind:    .res 1
boss_home:    .res 1              ; `boss_x` at the start, and at the two ends of its lane
boss_left:    .res 1
boss_right:   .res 1
boss_top:     .res 1              ; `boss_y` in its lane, and on the floor under that
boss_bottom:  .res 1
room_things_end:

.assert <room_cells = 0, error, "cell lookups should not cross a page"
.assert MAX_COINS <= 8, error, "`coins_taken` has a bit for each coin"
.assert MAX_GEMS <= 8 && MAX_HAZARDS <= 8, error, "a gem and a wisp each have a bit"
.assert CELL_CRUMBLING + MAX_CRUMBLES <= CELL_LEDGE, error, "a crumbling ledge's number is part of its cell"
.assert room_things_end - room_things < 256, error, "a table's offset is a byte"
