; The numbers that decide how Dash plays. Speeds are in subpixels a tick, and
; changes of speed in subpixels a tick a tick.

SUBPIXELS = 16                    ; to the pixel
CELL_SIZE = 16                    ; pixels

NORMAL_HEALTH = 6
ARCADE_HEALTH = 1
START_LIVES   = 3
HIT_DAMAGE    = 1
HEART_HEALING = 2

grace_duration WARNING_TICKS, WARNING_MS, 500
grace_duration PHASE_TICKS, PHASE_MS, 500     ; the freeze when a boss is wounded
grace_duration DASH_BUFFER_TICKS, DASH_BUFFER_MS, 100
grace_duration CHORD_TICKS, CHORD_MS, 50      ; the most by which A and B may miss each other
; From the start of one dash to the next. COOLDOWN_MS is from one that protects to the next that does.
USUAL_READY_MS = .max(DASH_MS, .min(250, COOLDOWN_MS))
grace_duration READY_TICKS, READY_MS, USUAL_READY_MS

CRUMBLE_TICKS  = 30               ; a ledge bears the player for this long
CRUMBLED_TICKS = 120              ; and is then gone for this long

; The player's box, in pixels. It is smaller than the 16 by 16 picture.
PLAYER_WIDTH  = 10
PLAYER_HEIGHT = 14
.assert PLAYER_WIDTH <= CELL_SIZE && PLAYER_HEIGHT <= CELL_SIZE, error, "collision tests only the ends of each edge"

RUN_SPEED        = 24
RUN_ACCELERATION = 4
RUN_BRAKING      = 4
RUN_TURNING      = 8

JUMP_SPEED       = 72
RISE_GRAVITY     = 4
RELEASED_GRAVITY = 9              ; on the way up, once A is let go
HANG_GRAVITY     = 2              ; with A held, while slower than HANG_SPEED either way
HANG_SPEED       = 12
FALL_GRAVITY     = 7
MAX_FALL_SPEED   = 80

DASH_SPEED   = 56
CLIMB_SPEED  = 80                 ; upwards, for the first half of an upward dash
CLIMB_TICKS  = DASH_TICKS / 2
DRIFT_SPEED  = 12                 ; upwards, at the least, after that half

; What a dash's speed loses while the pad still points its way.
CARRY_RISING  = 1
CARRY_FALLING = 2
CARRY_RUNNING = 4

SPRING_SPEED = 106                ; upwards: 85 pixels, which clears five cells
BOUNCE_SPEED = 56                 ; upwards, off a boss's weak point
POP_SPEED    = 60                 ; upwards, off a wisp

; Knockback is added to the player's own speed. It fades by 2 a tick.
PUSH_FIRST = 40
PUSH_LAST  = 18

PIT_Y = 228                       ; the player's top is out of sight on most TVs

; Timed hazards are functions of `room_clock`, so this many phases are all there are.
CLOCK_PERIOD = 256                ; ticks: the clock is one byte, and wraps
.assert CLOCK_PERIOD <= 512, error, "too many phases to check every one"
